x-about: Stops git commands that lose work or skip checks.

rules:
  force-push:
    description: A force push without a lease, or deleting the remote's main branch.
    event: PreToolUse
    deep: true
    match:
      command:
        - {program: git push, flags: -f|--force|--mirror}
        - {program: git push, operand: [+*, ":main", ":master"]}
        - {program: git push, flags: -d|--delete, operand: [main, master]}
    unless:
      command: {program: git push, flags: -n|--dry-run|--help}
    deny:
      reason: A force push can overwrite other people's commits.
      suggest: Use --force-with-lease.
    examples:
      hits: [git push -f, git -C api push origin main --force, git push origin +main]
      misses: [git push --force-with-lease, git push -u origin fix-f, echo "git push -f"]

  hard-reset:
    description: git reset --hard.
    event: PreToolUse
    deep: true
    match:
      command: {program: git reset, flags: --hard}
    unless:
      command: {program: git reset, flags: --help}
    deny:
      reason: A hard reset throws away uncommitted work.
      suggest: Use `git stash` first, or `git reset --keep`.
    examples:
      hits: [git reset --hard, git reset HEAD~3 --hard]
      misses: [git reset --soft HEAD~1, git reset src/app.py]

  forced-clean:
    description: git clean --force.
    event: PreToolUse
    deep: true
    match:
      command: {program: git clean, flags: -f|--force}
    unless:
      command: {program: git clean, flags: -n|--dry-run|--help}
    deny:
      reason: git clean deletes untracked files for good.
      suggest: List them with `git clean -n`, then remove the ones you mean by name.
    examples:
      hits: [git clean -fdx, git clean -d --force]
      misses: [git clean -n, git clean -fdn]

  discard-changes:
    description: A checkout, switch or restore that overwrites uncommitted changes, other than this conversation's own.
    event: PreToolUse
    deep: true
    match:
      - command: {program: git checkout|restore}
        writes: "//"
      - {command: {program: git rm, flags: -f|--force}, writes: "//", exists: "{{ file }}"}
      - command:
          - {program: git checkout|checkout-index|switch, flags: -f|--force|--discard-changes}
          - {program: git read-tree, flags: --reset -u}
          - {program: git reset, flags: --merge}
          - {program: git checkout, flags: --pathspec-from-file}
          - {program: git rm, flags: -f|--force, operand: '/^(\.\/?|\*|:\/)$/'}
          - {program: git rm, flags: -f|--force, operand: /\.\w+$/}
          - {program: git worktree remove, flags: -f|--force}
    unless:
      - command:
          - {program: git checkout|restore|reset, flags: --ours|--theirs|-p|--patch|--help}
          - {program: git rm, flags: --cached}
          - {program: git rm|read-tree, flags: -n|--dry-run}
      - {command: {program: git checkout|restore}, uncommitted: false}
      - loses_nothing: true
    ask: This overwrites uncommitted changes. `git stash` would keep them.
    examples:
      hits: [git checkout -- ., git checkout HEAD src/app.py, git restore ., git switch -f main, git reset --merge, hub rm -f a.py]
      misses: [git checkout main, git checkout -b topic, git restore --staged src/app.py]

  drop-stash:
    description: Dropping a stash that holds more than this conversation's own changes.
    event: PreToolUse
    deep: true
    match:
      command: {program: git stash drop|clear}
    unless:
      - command: {flags: -h|--help}
      - loses_nothing: true
    ask: This deletes stashed work. Check it with `git stash show -p`, or leave it where it is.
    examples:
      hits: [git stash drop, git stash clear]
      misses: [git stash pop, git stash push -m drop]

  others-stash:
    description: Popping, applying or dropping a stash that another worktree made.
    event: PreToolUse
    match:
      command: {program: git stash pop|apply|drop}
      others_stash: true
    ask: >-
      That stash was made in another worktree, and may be someone else's work.
      Find your own with `git stash list`, and name it.
    examples:
      hits: [{command: git stash pop, others_stash: true}]
      misses: [git stash pop]

  delete-branch:
    description: Forced deletion of a branch that is not merged, squashed or pushed.
    event: PreToolUse
    deep: true
    match:
      command:
        - {program: git branch, flags: [-D, -d|--delete -f|--force]}
        - {program: git update-ref, flags: -d, operand: [refs/heads/*, HEAD]}
    unless:
      - command: {flags: -h|--help}
      - loses_nothing: true
    ask: This deletes a branch even if it is not merged. `git branch -d` checks that first.
    examples:
      hits: [git branch -D topic, git branch --delete --force topic]
      misses: [git branch -d topic]

  replace-main:
    description: Pointing main or master at another commit by force.
    event: PreToolUse
    deep: true
    match:
      command:
        - {program: git checkout, values: {-B: [main, master]}, operand: "*"}
        - {program: git switch, values: {-C|--force-create: [main, master]}, operand: "*"}
        - /^git branch ((-f|--force) (main|master) [^-]|-[MC] \S+ (main|master)$)/
    unless:
      command: git branch -M master main
    ask: This drops the commits that only the main branch has. `git merge --ff-only` would keep them.
    examples:
      hits: [git checkout -B main origin/main, git branch -f main HEAD~3, git branch -M old main]
      misses: [git branch -M main, git checkout -B topic main, git branch -f topic main]

  erase-history:
    description: Erasing what git keeps for recovery, or rewriting all history.
    event: PreToolUse
    deep: true
    match:
      command:
        - program: [git reflog expire|delete, git filter-branch|filter-repo]
        - {program: git gc, values: {--prune: [now, all]}}
    unless:
      command:
        - {program: git reflog, flags: -n|--dry-run}
        - {program: git filter-repo, flags: --dry-run|--analyze|--version}
        - {flags: -h|--help}
    ask: After this, lost commits cannot be recovered. Make a backup clone first.
    examples:
      hits: [git reflog expire --expire=now --all, git gc --prune=now]
      misses: [git reflog, git gc, git reflog expire --dry-run --all]

  no-verify:
    description: Skipping git's hooks.
    event: PreToolUse
    deep: true
    match:
      command:
        - {program: git commit, flags: -n}
        - {program: git commit|push|merge|pull|rebase|am, flags: --no-verify}
        - {program: git commit|push|merge, values: {-c: /^core\.hooksPath=/i}}
        - /^git config (--\w+ )*core\.hooks[pP]ath \/dev\/null$/
        # What switches off Husky, Lefthook, pre-commit, prek, simple-git-hooks and Overcommit
        - /^(env |export )?(\S+=\S* )*(HUSKY=0|HUSKY_SKIP_HOOKS=[1t]\w*|LEFTHOOK=(0|false)|(PREK_)?SKIP=\S+(?= )|LEFTHOOK_EXCLUDE=\S+|SKIP_SIMPLE_GIT_HOOKS=[1t]\w*|OVERCOMMIT_DISABLED?=1)( \S+=\S*)*( git (-\S+ (\S+ )?)*(commit|push|merge)\b|$)/
    unless:
      command:
        - {program: git commit|push|pull, flags: --dry-run|--help}
        - {program: git push, flags: -n}
    deny:
      reason: This skips the project's checks.
      suggest: Fix what the hook reports, then run the command without skipping it.
    examples:
      hits: [git commit --no-verify -m wip, git commit -nm wip, git -c core.hooksPath=/dev/null commit]
      misses: [git commit -m -n, git push -n, git log -n 5]
