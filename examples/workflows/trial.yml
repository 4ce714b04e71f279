# A trial: pull requests get the comment, and the check stays green. Once the tolerance raises no false alarms,
# remove continue-on-error. The baseline and its history carry over.
name: measure

on:
  push:
    branches: [main]
  pull_request:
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
      - run: ./infer.sh "$RUNNER_TEMP/hyp.txt"
      - uses: OWNER/speech-measure@COMMIT
        id: measure
        continue-on-error: true
        with:
          ref: data/ref.txt
          hyp: ${{ runner.temp }}/hyp.txt
          max-regression: WER=0.1
      - run: echo "The verdict would have been $VERDICT."
        env:
          VERDICT: ${{ steps.measure.outputs.verdict }}
