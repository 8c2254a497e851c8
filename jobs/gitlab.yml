# Replays the committed suite in each pipeline. The runner's image must have semipure on its PATH.
semipure:
  script:
    - semipure check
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
