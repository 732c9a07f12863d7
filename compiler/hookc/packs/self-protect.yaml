x-about: Asks before the agent changes its own rules.

rules:
  files:
    description: Changing hooks.yaml, the settings files or hookc's folders.
    event: PreToolUse
    match:
      writes:
        - "{,~/.claude/}hooks.yaml"
        - hooks.local.yaml
        - "{,**/,~/}.claude/{settings.json,settings.local.json,hooks/hookc,hooks/hookc-local}"
        - ~/.local/state/hookc
    ask: "{{ file }} decides what the agent may do. Describe the change, and let the user decide."
    examples:
      hits: [hooks.yaml, .claude/settings.json, .claude/hooks/hookc/rules.json, rm -r .claude]
      misses: [CLAUDE.md, .claude/commands/review.md, cat hooks.yaml]

  commands:
    description: Running a hookc command that changes the rules.
    event: PreToolUse
    match:
      command: {program: hookc apply|remove|import|add|init}
    unless:
      command: {program: hookc, flags: --help|-h|--list}
    ask: This changes the hooks in force. Show the user `hookc plan`, and let them decide.
    examples:
      hits: [hookc apply, uv run hookc -C api remove]
      misses: [hookc plan, hookc add --list]
