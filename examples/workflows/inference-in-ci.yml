# The job runs inference. Each run on main publishes the baseline that pull requests are compared with.
name: measure

on:
  push:
    branches: [main]
  pull_request:
  merge_group:
  # Artifacts expire, so a quiet repository renews its baseline.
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
      # Your own command. In a fresh directory, no output of an earlier run can be scored by mistake.
      - run: ./infer.sh "$RUNNER_TEMP/inference"
      - uses: OWNER/speech-measure@COMMIT
        # If inference fails, the comment says so.
        if: ${{ !cancelled() }}
        id: measure
        with:
          inference-dir: ${{ runner.temp }}/inference
          max-regression: WER=0.1
      - run: jq . "$METRICS"
        env:
          METRICS: ${{ steps.measure.outputs.metrics-path }}
