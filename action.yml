name: hookc
description: Checks that the generated hooks are up to date and that the branch keeps the rules, and puts the plan in the job summary.

inputs:
  directory:
    description: The folder that holds hooks.yaml.
    default: .
  base:
    description: The branch or commit to compare the rules with. By default, the pull request's base.
    default: ${{ github.event.pull_request.base.sha }}
  strict:
    description: With true, a warning fails the check.
    default: "false"
  verify:
    description: With false, the base's Stop rules are not tried on the branch.
    default: "true"
  run:
    description: With true, they may run commands. Those run the branch's code.
    default: "false"

runs:
  using: composite
  steps:
    - name: Install hookc
      shell: bash
      run: |
        if [ "$RUNNER_OS" = Windows ]; then python=python bin=Scripts; else python=python3 bin=bin; fi
        "$python" -m venv "$RUNNER_TEMP/hookc"
        "$RUNNER_TEMP/hookc/$bin/python" -m pip install -q "$GITHUB_ACTION_PATH"
    - name: Plan and check
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        BASE: ${{ inputs.base }}
        STRICT: ${{ inputs.strict }}
        VERIFY: ${{ inputs.verify }}
        RUN: ${{ inputs.run }}
        PYTHONUTF8: "1"
      run: |
        # A Windows folder has a colon in its name, which PATH cannot hold. `pwd` gives it without.
        if [ "$RUNNER_OS" = Windows ]; then bin=Scripts; else bin=bin; fi
        PATH=$(cd "$RUNNER_TEMP" && pwd)/hookc/$bin:$PATH
        if [ -n "$BASE" ] && ! git cat-file -e --end-of-options "$BASE" 2>/dev/null; then
          git fetch -q --depth=1 -- origin "$BASE"
          BASE=FETCH_HEAD
        fi
        hookc plan --format markdown ${BASE:+"--base=$BASE"} >>"$GITHUB_STEP_SUMMARY"
        status=0
        if [ -n "$BASE" ] && [ "$VERIFY" != false ]; then
          if [ "$RUN" = true ]; then set -- --run; fi
          hookc verify --format github "--base=$BASE" "$@" || status=$?
        fi
        if [ "$STRICT" = true ]; then hookc check --strict; else hookc check; fi
        exit "$status"
