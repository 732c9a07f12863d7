rulez: {}
options: {on_eror: deny}
rules:
  a:
    event: PreToolUse
    matcher: Bash
    deny: {message: No.}
  b:
    event: PreToolUse
    match: {comand: ls, command: {progam: git}}
    deny: No.
