# yaml-language-server: $schema=pipeline.schema.json
# semipure's settings for this checkout: `semipure run` here tests the example plant and nothing else.
# Every key is optional, and paths are relative to this file. `semipure init` writes such a file for your own project.

# The folders and files to test.
sources: [example]

# Globs of files that get no tests. Names still resolve in them.
exclude: [example/scripts/tests]

# Other project roots to resolve names in, such as a framework that is installed elsewhere.
libraries: []

# Where the suite, the tests and the reports go.
out: semipure-out

# A missed gate gives exit status 1.
gates:
  branch_coverage: 90
