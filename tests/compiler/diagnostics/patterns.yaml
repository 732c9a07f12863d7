rules:
  regex: {event: PreToolUse, match: {command: /(a/}, deny: No.}
  flags: {event: PreToolUse, match: {command: {program: rm, flags: rf}}, deny: No.}
  above: {event: PreToolUse, match: {writes: ../x}, deny: No.}
  exceptions: {event: PreToolUse, match: {writes: "!*.md"}, deny: No.}
  group: {event: PreToolUse, rewrite: {replace: a, with: '\2'}}
