name: measure
on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 1 * *" # renews the baseline before it expires
  workflow_dispatch:
permissions:
  contents: read # the base commit
  actions: read # the baseline's artifact
  pull-requests: write # the comment and the label
jobs:
  measure:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      # Your command. It writes the hypotheses to that file, such as an id and its text on each line.
      - run: ./infer.sh "$RUNNER_TEMP/hyp.txt"
      - uses: OWNER/speech-measure@COMMIT
        if: ${{ !cancelled() }} # if inference fails, the comment says so
        with:
          ref: data/ref.txt
          hyp: ${{ runner.temp }}/hyp.txt
          max-regression: WER=0.1
