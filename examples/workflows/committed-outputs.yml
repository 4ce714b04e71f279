# The hypotheses are committed. Each pull request is compared with the files at its base commit.
# In every example, replace OWNER/speech-measure@COMMIT by the repository and the commit that you take the Action from.
name: measure

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group:
  # The history is in an artifact, and artifacts expire.
  schedule:
    - cron: "17 3 1 * *"
  workflow_dispatch:

permissions:
  contents: read
  actions: read
  pull-requests: write

jobs:
  measure:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/speech-measure@COMMIT
        with:
          working-directory: recipe
          max-regression: WER=0.1
