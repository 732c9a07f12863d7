rules:
  unknown:
    event: PostToolUse
    run: ruff format {{ fiel }}
  no-file:
    event: Stop
    run: ruff format {{ file }}
  as-code:
    event: PostToolUse
    run: sh -c 'cat {{ file }}'
  unclosed:
    event: PostToolUse
    run: echo 'a
