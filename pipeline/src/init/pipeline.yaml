# semipure's settings. Every key is optional, and paths are relative to this file.
# `semipure schema` prints a JSON Schema of all the keys, for editors.

# The folders and files to test.
sources:{sources}

# Globs of files that get no tests, such as tests. Names still resolve in them.
exclude:{exclude}

# Other project roots to resolve names in, such as a framework that is installed elsewhere.
libraries:{libraries}

# Where the suite, the tests and the reports go. By default, semipure-out in the current folder.
# out: semipure-out

# oatest writes test classes. plain writes functions, for versions of WinCC OA before 3.19.
style: {style}

# Mocks, factories, seeds and parameterised tests. The file has an example of each.
guidance: [{guidance}]

# Scales the work spent on each function.
# effort: 1

# A missed gate gives exit status 1.
# gates:
#   branch_coverage: 40
#   new_findings: 0
#   known_findings: known-findings.sarif

# Tests that score less are marked as doubtful.
# confidence:
#   doubtful_below: 0.5
