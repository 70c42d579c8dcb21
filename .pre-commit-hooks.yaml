# These two build kg with cargo. `kg init --with pre-commit` writes a hook that installs the wheel instead.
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
# These two run the kg that is on PATH.
- id: kg-drift-system
  name: kg drift
  description: Report the drift that a push would add. Never blocks, unless given the argument --enforce.
  entry: kg hook run
  language: system
  stages: [pre-push]
  pass_filenames: false
  always_run: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"
- id: kg-check-system
  name: kg check
  description: Stop a commit whose agent instructions have an error.
  entry: kg check
  language: system
  stages: [pre-commit]
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: "3.2.0"
