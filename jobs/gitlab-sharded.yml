# Generates the suite on eight runners. Their image must have semipure on its PATH.
stages: [explore, merge]

explore:
  stage: explore
  parallel: 8
  script:
    # A shard starts from the committed suite, so that it keeps its tests.
    - mkdir -p shards
    - if [ -d semipure-out ]; then cp -R semipure-out "shards/$CI_NODE_INDEX"; fi
    # Status 1 means that a test fails, which the merge reports.
    - semipure run --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX" || [ $? -eq 1 ]
  artifacts:
    paths: [shards/]
    expire_in: 1 day

merge:
  stage: merge
  script:
    - semipure merge shards/* --source . --out semipure-out
  artifacts:
    when: always
    paths: [semipure-out/]
    reports:
      junit: semipure-out/junit.xml
      coverage_report:
        coverage_format: cobertura
        path: semipure-out/coverage.xml
