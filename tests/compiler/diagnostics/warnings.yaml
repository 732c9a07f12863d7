rules:
  tool: {event: PreToolUse, match: {tool: Bsah}, warn: Hi.}
  text: {event: UserPromptSubmit, match: {prompt: deploy}, warn: Hi.}
  no-git: {event: PreToolUse, match: {command: git *}, deny: No.}
  beaten: {event: PreToolUse, match: {command: git status}, allow: Fine.}
  late: {event: PermissionRequest, match: {command: ls}, allow: Fine.}
  newer: {event: BrandNew, native: {command: ls}}
