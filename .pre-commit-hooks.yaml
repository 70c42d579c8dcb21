- id: kg-drift
  name: kg drift
  description: Report the drift that a push would add. Never blocks, unless given the argument --enforce.
  entry: kg hook run
  language: rust
  stages: [pre-push]
  pass_filenames: false
  always_run: true
  # pre-commit hides what a passing hook prints.
  verbose: true
  minimum_pre_commit_version: "3.2.0"
- id: kg-check
  name: kg check
  description: Stop a commit whose agent instructions have an error.
  entry: kg check
  language: rust
  stages: [pre-commit]
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: "3.2.0"
