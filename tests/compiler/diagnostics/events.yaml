rules:
  misspelt: {event: PreToolUs, deny: No.}
  cannot-block: {event: SessionStart, deny: No.}
  no-tool: {event: Stop, match: {command: ls}, warn: Hi.}
  no-field: {event: Stop, match: {prompt: "*a*"}, warn: Hi.}
  replaces-git: {event: WorktreeCreate, run: "true"}
  watches-nothing: {event: FileChanged, run: "true"}
