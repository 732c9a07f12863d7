x-about: Keeps a journal of what each call changes, with copies for `hookc undo`.

x-kept: &kept ["//", "!//{dev,proc,sys,tmp,var/tmp,private/tmp,var/folders,private/var/folders}", "~", /]

rules:
  save:
    description: Every change in the project, and what a line deletes or overwrites outside it.
    event: PreToolUse
    match:
      - {tool: [Bash, PowerShell, Write, apply_patch, Delete], writes: *kept}
      - command:
          - {program: git reset, flags: --hard|--merge}
          - {program: git checkout|switch|checkout-index, flags: -f|--force|--discard-changes}
          - {program: git read-tree, flags: --reset}
          - {program: git clean}
          - {program: rm|unlink, from: "*"}
          - {program: fd|fdfind, flags: -x|-X|--exec|--exec-batch}
    unless:
      command: {program: mkdir|touch}
    save: true
    examples:
      hits: [rm -r notes, grep -l old * | xargs rm, git reset --hard, {writes: notes.md}]
      misses: [cat notes.md, git reset HEAD~1, rm /tmp/a]
