name: hookc
description: Checks that the generated hooks are up to date, and puts the plan in the job summary.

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

runs:
  using: composite
  steps:
    - name: Install hookc
      shell: bash
      run: |
        python3 -m venv "$RUNNER_TEMP/hookc"
        "$RUNNER_TEMP/hookc/bin/pip" install -q "$GITHUB_ACTION_PATH"
    - name: Plan and check
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        BASE: ${{ inputs.base }}
        STRICT: ${{ inputs.strict }}
      run: |
        PATH=$RUNNER_TEMP/hookc/bin:$PATH
        if [ -n "$BASE" ] && ! git cat-file -e --end-of-options "$BASE" 2>/dev/null; then
          git fetch -q --depth=1 -- origin "$BASE"
          BASE=FETCH_HEAD
        fi
        hookc plan --format markdown ${BASE:+"--base=$BASE"} >>"$GITHUB_STEP_SUMMARY"
        if [ "$STRICT" = true ]; then hookc check --strict; else hookc check; fi
