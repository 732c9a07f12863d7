x-about: Approves what only reads inside the project, and never a secret file.

x-outside: &outside ["//", "!/"]
x-secret: &secret "{{ files_not_to_read_unasked }}"

rules:
  tools:
    description: Read, Glob and Grep.
    event: PreToolUse
    match: {tool: [Read, Glob, Grep]}
    unless: [{touches: *outside}, {reads: *secret}]
    allow: It only reads inside the project.
    examples:
      hits: [{reads: src/app.py}, {tool: Glob, tool_input: {pattern: "**/*.py"}}]
      misses: [{reads: .env}, {reads: ../other/a.py}, {tool: Glob, tool_input: {pattern: "/etc/*"}}]

  shell:
    description: Read-only programs, less the options that write or execute.
    event: PreToolUse
    match:
      command:
        - program:
            - ls|tree|stat|file|du|df|pwd|cd|realpath|readlink|basename|dirname|find|fd
            - cat|head|tail|wc|nl|tac|rev|cut|tr|paste|comm|column|fold|sort|uniq|diff|cmp
            - grep|egrep|fgrep|rg|jq|awk|od|hexdump|xxd|strings|md5sum|sha1sum|sha256sum|shasum
            - echo|printf|true|false|test|[|seq|which|type|whoami|id|uname|nproc
        - program:
            - Get-Content|Get-ChildItem|Get-Item|Get-Location|Get-FileHash|Get-Date|Test-Path|Resolve-Path
            - Select-String|Select-Object|Sort-Object|Measure-Object|Format-Table|Format-List|Out-String
            - ConvertFrom-Json|Write-Output|Write-Host|Set-Location|Push-Location
        - command -v *
        - /^date( -[uR])?\Z/
        - {program: date, operand: +*}
        - /^(node|npm|python3?|pip3?|ruby|rustc|cargo|git|gcc|make|docker|uv) (--version|-V)\Z/
        - /^((node|npm|ruby|php) -v|go version|java --?version)\Z/
        # sed, with a script that only prints, deletes or substitutes
        - regex: >-
            (?x) ^sed (\ -[nErsu]+)* \x20
            ( ( (\d+ | \$ | /([^/\\\[\n] | \\. | \[\^?[\w\ .-]+\])*/) (,\+?)? )* !? [pdq=] ;?
            | s (/ ([^/\\\[\n] | \\. | \[\^?[\w\ .-]+\])*){2} / [gpiI\d]* ;?
            ){1,20} (\ [\w.*/][\w.*/-]*)* \Z
        - program: sed
          values:
            -e|--expression:
              regex: >-
                (?x) \A
                ( ( (\d+ | \$ | /([^/\\\[\n] | \\. | \[\^?[\w\ .-]+\])*/) (,\+?)? ){0,2} !? [pdq=] (;|\Z)
                | s (/ ([^/\\\[\n] | \\. | \[\^?[\w\ .-]+\])*){2} / [gpiI\d]* (;|\Z)
                ){1,20} \Z
    unless:
      - touches: *outside
      - reads: *secret
      - writes: "//"
      - {command: {program: file}, touches: *secret}
      - command: # An option that the tables do not vouch for is never approved, and is not listed.
          - /^find .*-(exec|ok|delete|fprint|fls)/s
          - {program: strings, operand: "@*"} # a file of further arguments
          - {program: "printf|test|[", flags: -v|-R}
          - /^printf .*%[^a-zA-Z%]*n/s
          - /^jq .*\b(env|ENV|import|include|modulemeta)\b/s
          - /^awk .*(system|getline|ENVIRON|ARG[CV]|SYMTAB|[|@]|print.*>| -[^Fv])/s
          - {program: sed, flags: -f|--file}
          - {program: sed, operand: '/[\/pdq=;]\w*\s[^\/]*\Z/'}
    allow: It only reads inside the project.
    examples:
      hits: [ls -la, "grep -rn TODO src | wc -l", "sed -n 1,40p src/app.py", "awk '{print $1}' a.txt"]
      misses: [cat .env, ls /etc, echo hi > a.txt, sort -o a a, find . -delete, "sed 's/a/b/e' a", sudo ls]

  git:
    description: git commands that only read.
    event: PreToolUse
    match:
      command:
        - program:
            - git status|diff|log|show|blame|grep|shortlog|describe|ls-files|ls-tree|cat-file
            - git rev-parse|rev-list|merge-base|show-ref|for-each-ref|name-rev|check-ignore
            - git diff-tree|diff-files|diff-index|range-diff|cherry|show-branch|count-objects
            - git submodule status
            - git stash list|show
            - git worktree list
            - git reflog show
        - /^rtk git (status|diff|log|show)( |\Z)/ # which only shortens the output
        - /^git reflog( -n ?\d+| -\d+)?\Z/
        - /^git symbolic-ref( --short| -q)* HEAD\Z/
        - /^git remote( -v| show| get-url [\w-]+)?\Z/
        - /^git config (--get )?(user\.(name|email)|core\.\w+|remote\.\w+\.url|init\.\w+)\Z/
        - /^git branch( -[arv]+| --(all|remotes|verbose|show-current|no-color|(sort|format)=\S+))*( (--list|--contains|--merged|--no-merged)( [^-\s]\S*)?)?\Z/
        - /^git tag( -n\d*| --sort=\S+)*( (-l|--list|--contains|--points-at)( [^-\s]\S*)?)?\Z/
    unless:
      - touches: *outside
      - touches: *secret
      - writes: "//"
    allow: It only reads the repository.
    examples:
      hits: [git status, git -C api log --oneline -5, git diff HEAD~1 -- src, git branch -a]
      misses: [git branch topic, git diff --output=x, git -c core.pager=x log, "git show HEAD:.env"]
