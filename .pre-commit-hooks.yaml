# They run on every commit: a `use`d file, a script or a folder's hooks.yaml may have changed.
- id: hookc-check
  name: hookc check
  description: Fails if hooks.yaml is invalid, or the commit lacks its generated files.
  entry: hookc check --staged
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
  always_run: true
  pass_filenames: false
- id: hookc-apply
  name: hookc apply
  description: Regenerates the hooks, and fails until the result is staged.
  entry: hookc apply --scope project --staged
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
  always_run: true
  pass_filenames: false
- id: hookc-verify
  name: hookc verify
  description: Fails if the commit breaks one of the Stop rules.
  entry: hookc verify --staged
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
  always_run: true
  pass_filenames: false
