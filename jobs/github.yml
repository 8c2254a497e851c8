# Replays the committed suite. The runner must have semipure on its PATH.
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
      - run: semipure check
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
