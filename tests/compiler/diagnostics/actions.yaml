rules:
  none: {event: Stop}
  two: {event: Stop, warn: A., deny: B.}
  everything: {event: PreToolUse, allow: Yes.}
  sources: {event: SessionStart, context: {text: A., command: ls}}
  no-command: {event: Stop, require: {attempts: 0, timeout: soon}}
  matched: {event: Stop, match: {branch: main}, native: {command: ls}}
  key: {event: PreToolUse, judge: {question: Safe?, api_key_env: sk-123}}
  hook: {event: Stop, notify: {via: webhook}}
  script: {event: Stop, script: hooks/gone.sh}
