# git.
# docs/programs.md explains the keys.

git:
  flags: --no-pager -P -p --paginate --bare --no-optional-locks --literal-pathspecs
  values: -c --namespace --config-env
  attached_values: --exec-path
  options: {-C: folder, --git-dir|--work-tree: lists}
  traits: [options-end-at-subcommand]
  starts: git-alias

git submodule foreach: {operands: [shell-words]}

git bisect run: {wraps: true}

git status:
  flags: -s -b -v -z --short --branch --long --verbose --show-stash --no-renames
  attached_values: -u --porcelain --ignored --untracked-files --ignore-submodules
  traits: [all-options-listed]
  effects: [only-reads]

git show, git diff:
  flags: &show-flags -p -u -s -r -z -w -b -R -a -m -c --shortstat --numstat --summary
    --compact-summary --name-only --name-status --patch --no-patch --raw --no-color --cached
    --staged --check --quiet --exit-code --binary --no-renames --ignore-all-space
    --ignore-space-change --ignore-blank-lines --minimal --text --patience --histogram
    --function-context --no-prefix --no-ext-diff --no-textconv --merge-base --no-commit-id --root
    --cc -g -i -E -F -P --oneline --graph --no-decorate --all --not --merges --no-merges
    --first-parent --follow --reverse --topo-order --date-order --abbrev-commit --left-right
    --cherry-pick --count --all-match --invert-grep --regexp-ignore-case --full-history --parents
    --simplify-by-decoration --source --objects --ext-diff --textconv --no-index
  values: &show-values -S -G --diff-filter -n -L --max-count --skip --author --committer --grep
    --since --until --after --before --date
  attached_values: &show-attached-values -U -M -C -B --stat --dirstat --unified --color
    --color-words --color-moved --word-diff --find-renames --find-copies --relative --abbrev
    --submodule --format --pretty --decorate --branches --tags --remotes --ancestry-path --no-walk
    --max-parents --min-parents
  options: {-O: reads, --output: writes}
  never_approved: --ext-diff --textconv --no-index
  traits: [number-is-an-option, all-options-listed]
  effects: [only-reads]
  reader: git-read

git diff-tree, git diff-files, git diff-index, git range-diff:
  flags: *show-flags
  values: *show-values
  attached_values: *show-attached-values
  options: {-O: reads, --output: writes}
  never_approved: --ext-diff --textconv --no-index
  traits: [number-is-an-option, all-options-listed]
  reader: git-read

git stash list, git stash show:
  flags: *show-flags
  values: *show-values
  attached_values: *show-attached-values
  options: {-O: reads, --output: writes}
  never_approved: --ext-diff --textconv --no-index
  traits: [number-is-an-option, all-options-listed]

git log:
  operands: lists
  flags: *show-flags
  values: *show-values
  attached_values: *show-attached-values
  options: {-O: reads, --output: writes}
  never_approved: --ext-diff --textconv --no-index
  traits: [number-is-an-option, all-options-listed]
  effects: [only-reads]
  reader: git-read

git whatchanged, git reflog, git reflog show, git rev-list:
  operands: lists
  flags: *show-flags
  values: *show-values
  attached_values: *show-attached-values
  options: {-O: reads, --output: writes}
  never_approved: --ext-diff --textconv --no-index
  traits: [number-is-an-option, all-options-listed]

git shortlog:
  operands: lists
  flags: -s -n -e --summary --numbered --email --all --no-merges
  values: --since --until --author
  options: {--output: writes}
  traits: [all-options-listed]

git blame:
  flags: -b -l -t -s -e -w -p -n -f --porcelain --line-porcelain --show-email
  values: -L --date
  attached_values: -M -C
  options: {-S|--contents|--ignore-revs-file: reads, --output: writes}
  traits: [all-options-listed]
  effects: [only-reads]
  reader: git-read

git annotate:
  flags: -b -l -t -s -e -w -p -n -f --porcelain --line-porcelain --show-email
  values: -L --date
  attached_values: -M -C
  options: {-S|--contents|--ignore-revs-file: reads, --output: writes}
  traits: [all-options-listed]
  reader: git-read

git cat-file:
  flags: -t -s -e -p --textconv --filters
  never_approved: --textconv --filters
  traits: [all-options-listed]
  reader: git-read

git hash-object:
  values: -t
  traits: [unknown-letters-are-flags]
  reader: git-read

git grep:
  operands: [expression, reads...]
  flags: -n -i -l -L -w -v -c -E -F -G -P -h -H -I -o -q -p -W -a -z --line-number --ignore-case
    --word-regexp --invert-match --count --name-only --cached --files-with-matches
    --extended-regexp --fixed-strings --perl-regexp --heading --break --and --or --not --full-name
    --no-color --no-index --untracked --textconv
  values: -A -B -C -m
  attached_values: --color -O --open-files-in-pager
  options: {-e: expression, -f: expression-file}
  never_approved: -O --open-files-in-pager --no-index --untracked --textconv
  traits: [number-is-an-option, all-options-listed]

git ls-files:
  operands: lists
  flags: -c -d -m -o -i -s -u -k -t -v -z --stage --cached --deleted --modified --others --ignored
    --unmerged --exclude-standard --directory --error-unmatch --full-name --eol
  values: -x --exclude
  options: {-X|--exclude-from: reads}
  traits: [all-options-listed]
  effects: [only-reads]

git ls-tree:
  flags: -d -r -t -l -z --name-only --long --full-name --full-tree
  attached_values: --abbrev
  traits: [all-options-listed]

git describe:
  flags: --all --tags --always --long --contains --exact-match --first-parent
  values: --match --exclude
  attached_values: --abbrev --dirty
  traits: [all-options-listed]

git rev-parse:
  flags: -q --verify --quiet --show-toplevel --git-dir --git-common-dir --absolute-git-dir
    --show-prefix --show-cdup --is-inside-work-tree --all --is-bare-repository
    --is-shallow-repository --symbolic --symbolic-full-name
  attached_values: --abbrev-ref --short
  traits: [all-options-listed]
  effects: [only-reads]

git merge-base:
  flags: -a --all --is-ancestor --fork-point --octopus --independent
  traits: [all-options-listed]

git show-ref:
  flags: -d -q --head --heads --branches --tags --verify --quiet
  attached_values: --hash
  traits: [all-options-listed]

git for-each-ref:
  values: --count --sort --format --points-at --contains --no-contains --merged --no-merged
  traits: [all-options-listed]

git name-rev:
  flags: --name-only --tags --always
  traits: [all-options-listed]

git check-ignore:
  flags: -q -v -n --quiet --verbose --non-matching --no-index
  traits: [all-options-listed]

git cherry, git count-objects:
  flags: -v -H --verbose
  traits: [all-options-listed]

git show-branch:
  flags: -a -r --all --remotes --current --list
  attached_values: --more
  traits: [all-options-listed]

git submodule status:
  flags: --cached --recursive
  traits: [all-options-listed]

git worktree list:
  flags: -v -z --porcelain --verbose
  traits: [all-options-listed]

git add:
  operands: lists
  flags: -A -u -n -N -v --all --update --dry-run --intent-to-add --verbose --renormalize -f -p -i
    -e --force
  options: {--pathspec-from-file: reads}
  never_approved: -f -p -i -e --force --pathspec-from-file
  traits: [all-options-listed]

git commit:
  operands: lists
  flags: -a -q -s -v -i -o --no-verbose --amend --all --no-edit --allow-empty --signoff --quiet
    --verbose --no-gpg-sign --only --dry-run -n -e -p --no-verify
  values: -m --message -C --author --date --fixup --squash --trailer --cleanup --reuse-message -c
  attached_values: -S -u
  options: {-F|--file|-t|--template|--pathspec-from-file: reads}
  never_approved: -n -e -p -c -t --template --no-verify --pathspec-from-file
  traits: [all-options-listed]

git rm:
  operands: unlinks
  flags: --cached --dry-run --force
  traits: [unknown-letters-are-flags]
  reader: remove

git mv: {reader: copy}

git checkout:
  flags: --force --ours --theirs --patch
  values: -b -B --orphan
  options: {--pathspec-from-file: reads}
  traits: [last-value-wins]
  effects: [discards-changes]
  reader: git-restore

git restore:
  flags: --staged --worktree --patch
  values: -s --source
  options: {--pathspec-from-file: reads}
  effects: [discards-changes]
  reader: git-restore

git switch:
  flags: --force --discard-changes
  values: -c -C --create --force-create --orphan
  traits: [last-value-wins]
  effects: [discards-changes]

git push:
  flags: --force --force-if-includes --delete --mirror --dry-run --no-verify --no-verbose --prune
  values: -o --push-option --repo --receive-pack --exec
  attached_values: --force-with-lease

git reset:
  flags: --hard --soft --mixed --merge --keep --help
  effects: [discards-changes]

git clean:
  flags: --force --dry-run --interactive
  values: -e --exclude
  effects: [discards-changes]

git branch:
  flags: --delete --force --move --copy --list --unset-upstream --edit-description
  values: -u --set-upstream-to --sort --format --points-at --contains --no-contains --merged
    --no-merged

git stash:
  flags: --ext-diff --include-untracked --all --keep-index --staged --quiet
  values: -m --message
  options: {--output: writes}

git tag:
  flags: --delete --force --list
  values: -m --message -u --sort --format --points-at --contains --no-contains --merged
    --no-merged
  options: {-F|--file: reads}

git merge, git pull, git cherry-pick, git revert, git am:
  flags: --no-verify --no-verify-signatures
  values: -m -s -X
  options: {-F: reads}

git rebase:
  flags: --no-verify
  values: --onto -s -X
  options: {-x|--exec: shell-code}

git config:
  flags: --get --list --unset
  values: --type
  options: {-f|--file: lists}

git worktree:
  flags: --force
  values: -b -B

git apply:
  operands: reads
  flags: -R --reverse -3 -v --apply --cached --check --index --numstat --stat --summary
  values: -p -C --directory --exclude --include --whitespace
  reader: patch

git clone, git fetch, git init, git remote, git stage, git bisect, git symbolic-ref: {}

git update-index: {values: --chmod --cacheinfo}

git read-tree, git checkout-index: {effects: [discards-changes]}

hub:
  like: git
  examples:
    stops: [hub push -f]
