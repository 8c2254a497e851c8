# Replays the committed suite: in a merge request what it changed, and otherwise all.
# The runner's image must have semipure on its PATH.
semipure:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    # The history has the source that the tests last held on.
    GIT_DEPTH: "0"
  script:
    - semipure check ${CI_MERGE_REQUEST_DIFF_BASE_SHA:+--since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"}
  after_script:
    - cat semipure-out/summary.md
  artifacts:
    when: always
    expose_as: semipure
    paths: [semipure-out/report/]
    reports:
      junit: semipure-out/junit.xml
      coverage_report:
        coverage_format: cobertura
        path: semipure-out/coverage.xml
