name: hookc
description: Checks that the generated hooks are up to date and that the branch keeps the rules, and puts the plan in the job summary.

inputs:
  directory:
    description: The folder that holds hooks.yaml.
    default: .
  base:
    description: The branch or commit to compare the rules with. By default, the pull request's base.
    default: ${{ github.event.pull_request.base.ref }}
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
        if [ -n "$BASE" ]; then
          # An event's base.sha may be older than the merge that GitHub has checked out.
          if [[ $BASE =~ ^[0-9a-f]{40,}$ && -n ${GITHUB_BASE_REF-} ]]; then BASE=$GITHUB_BASE_REF; fi
          is_shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
          wanted=${BASE#origin/} depth=
          if is_shallow; then depth=--depth=50; fi
          if [[ $BASE != HEAD* ]] && git fetch -q --no-tags ${depth:+"$depth"} -- origin "$wanted"; then
            BASE=$(git rev-parse FETCH_HEAD)
          else
            wanted=$(git rev-parse HEAD)
          fi
          for depth in --deepen=50 --deepen=1000 --unshallow; do
            if ! is_shallow || git merge-base --end-of-options "$BASE" HEAD >/dev/null 2>&1; then break; fi
            git fetch -q --no-tags "$depth" -- origin "$wanted" "$(git rev-parse HEAD)" || break
          done
        fi
        hookc plan --format markdown ${BASE:+"--base=$BASE"} >>"$GITHUB_STEP_SUMMARY"
        status=0
        if [ -n "$BASE" ] && [ "$VERIFY" != false ]; then
          if [ "$RUN" = true ]; then set -- --run; fi
          labels='import json, sys
        for label in json.load(open(sys.argv[1])).get("pull_request", {}).get("labels", []):
            print(json.dumps(label["name"])[1:-1])'
          while IFS= read -r label; do
            if [[ $label == hookc-allow:* ]]; then set -- "$@" "--allow=${label#hookc-allow:}"; fi
          done < <([ -z "${GITHUB_EVENT_PATH-}" ] || python -c "$labels" "$GITHUB_EVENT_PATH" | tr -d '\r')
          hookc verify --format github "--base=$BASE" "$@" || status=$?
        fi
        if [ "$STRICT" = true ]; then hookc check --strict; else hookc check; fi
        exit "$status"
