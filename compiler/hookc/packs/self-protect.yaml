x-about: Asks before the agent changes its own rules.

rules:
  files:
    description: Changing hooks.yaml, any agent's settings or hookc's folders.
    event: PreToolUse
    match:
      writes:
        - "{,~/.claude/}hooks.{yaml,lock,packs}"
        - hooks.local.yaml
        - "{,**/,~/}.claude/{settings.json,settings.local.json,hooks/hookc,hooks/hookc-local,skills/hookc-mask*}"
        - "{,**/,~/}{.codex/{hooks.json,config.toml},.gemini/settings.json,.cursor/hooks.json}"
        - /{.hookc,.github/hooks,.github/copilot/settings*.json}
        - ~/{.copilot/{hooks,config.json,settings.json},.gemini/trustedFolders.json}
        - "{{,**/}.opencode,~/.config/opencode}/{plugins,plugin,opencode.json,opencode.jsonc}"
        - opencode.{json,jsonc}
        - ~/.local/state/hookc
    ask: "{{ file }} decides what the agent may do. Describe the change, and let the user decide."
    examples:
      hits:
        - hooks.yaml
        - .claude/settings.json
        - .claude/hooks/hookc/rules.json
        - .claude/skills/hookc-mask/hooks/register.js
        - rm -r .claude
        - .codex/hooks.json
        - ~/.codex/config.toml
        - .gemini/settings.json
        - .cursor/hooks.json
        - .github/hooks/hookc.json
        - ~/.copilot/hooks/a.json
        - .hookc/hook.sh
        - .opencode/plugins/hookc.js
      misses: [.github/workflows/ci.yml, CLAUDE.md, .claude/commands/review.md, cat hooks.yaml]

  commands:
    description: Running a hookc command that changes the rules.
    event: PreToolUse
    match:
      command: {program: hookc apply|remove|import|add|init|update}
    unless:
      - command: {program: hookc, flags: --help|-h|--list}
      # The way out of a conflict in the generated files
      - {command: hookc apply, exists: [.git/MERGE_HEAD, .git/rebase-merge, .git/CHERRY_PICK_HEAD]}
    ask: This changes the hooks in force. Show the user `hookc plan`, and let them decide.
    examples:
      hits: [hookc apply, uv run hookc -C api remove]
      misses: [hookc plan, hookc add --list]
