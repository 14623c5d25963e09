# pre-commit passes no deleted file, so a hook that took file names would miss a deleted sidecar.
# -P keeps the repository being judged off the import path.
- id: raven-gate
  name: raven-gate
  description: Fetches every Source of the changed reports, and applies the merge rules.
  entry: python -P -m raven_gate.cli.hook
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: raven-gate-draft
  name: raven-gate (draft, offline)
  description: Fetches nothing, and lets unfinished work be committed.
  entry: python -P -m raven_gate.cli.hook --draft --offline
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
