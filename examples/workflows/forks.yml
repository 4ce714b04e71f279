# Goes beside one of the other workflows, and comments for the pull requests whose own token cannot: those of forks.
# It checks nothing out. Give it the same name input, or the same working-directory and configs.
name: measure-comment

on:
  workflow_run:
    workflows: [measure]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

jobs:
  comment:
    if: ${{ github.event.workflow_run.event == 'pull_request' }}
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/speech-measure@COMMIT
        with:
          mode: comment
