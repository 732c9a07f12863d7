name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: node:20-bookworm # .ci/run installs Debian's packages, as root
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - run: bash .ci/run

  # From the README's run command to a denial by the generated hook.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: |
          python -m pip install -q .
          mkdir "$RUNNER_TEMP/demo" && cd "$RUNNER_TEMP/demo" && git init -q
          hookc init && hookc apply && hookc check && hookc doctor
          echo '{"tool_name": "Bash", "tool_input": {"command": "cat .ENV"}}' |
            sh .claude/hooks/hookc/hook.sh "$PWD/.claude/hooks/hookc" claude PreToolUse | grep '"deny"'
