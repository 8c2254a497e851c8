# Replays the committed suite: in a pull request what it changed, and otherwise all.
# The runner must have semipure on its PATH.
name: semipure
on: [push, pull_request]

jobs:
  check:
    runs-on: self-hosted
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
        with:
          # The history has the source that the tests last held on.
          fetch-depth: 0
      - run: semipure check ${BASE:+--since "$BASE"}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
      - if: always()
        run: cat semipure-out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: semipure-out/findings.sarif
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: semipure-report
          path: semipure-out/report
