# Each job of a matrix measures a part of the test sets, and a last job gives the one verdict. Require that job's check.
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

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - run: ./infer.sh "$RUNNER_TEMP/inference" --shard ${{ matrix.shard }} --shards ${{ strategy.job-total }}
      - uses: OWNER/speech-measure@COMMIT
        with:
          inference-dir: ${{ runner.temp }}/inference
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}

  measure:
    needs: shard
    # GitHub counts a skipped job as passed, so this one runs, and fails, when a shard is missing.
    if: ${{ always() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/speech-measure@COMMIT
        with:
          mode: merge
          max-regression: WER=0.1
