# Inference has a job of its own. To accept a change, add the label and choose "Re-run failed jobs": only the
# measuring is repeated. Whoever can read the repository can download the transcripts that pass between the jobs.
name: measure

on:
  push:
    branches: [main]
  pull_request:
  merge_group:
  schedule:
    - cron: "17 3 1 * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  infer:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      # Your command. It writes <test set>/ref.scp and <test set>/hyp.scp into that folder.
      - run: ./infer.sh "$RUNNER_TEMP/inference"
      - uses: actions/upload-artifact@v4
        with:
          name: inference
          path: ${{ runner.temp }}/inference
          if-no-files-found: error
          overwrite: true
          retention-days: 7

  measure:
    needs: infer
    # GitHub counts a skipped job as passed, so this one runs, and fails, when inference has failed.
    if: ${{ always() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: inference
          path: ${{ runner.temp }}/inference
      - uses: OWNER/speech-measure@COMMIT
        if: ${{ !cancelled() }}
        with:
          inference-dir: ${{ runner.temp }}/inference
          job-status: ${{ needs.infer.result == 'success' && job.status || 'failure' }}
          max-regression: WER=0.1
