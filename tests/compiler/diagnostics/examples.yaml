rules:
  push:
    event: PreToolUse
    match: {command: git push -f}
    deny: No.
    examples:
      hits: [git push -f, git push --force]
      misses: [sudo git push -f]
  main:
    event: PreToolUse
    match: {command: git push, branch: main}
    deny: No.
    examples: {hits: [git push]}
