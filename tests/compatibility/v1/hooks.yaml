version: 1
rules:
  guard: {event: PreToolUse, match: {command: touch marker}, deny: No.}
  adopted: {event: Stop, native: echo adopted}
  own: {event: Stop, native: echo own}
