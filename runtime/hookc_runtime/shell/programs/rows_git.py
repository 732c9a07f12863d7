"""git's subcommands, in the notation of table.py."""

_DIFF = (
    "+exact [pusrzwbRamc] -U? -M? -C? -B? -S= -G= -O=read --output=write --stat? --shortstat "
    "--numstat --dirstat? --summary --compact-summary --name-only --name-status --patch --no-patch "
    "--raw --unified? --color? --no-color --color-words? --color-moved? --word-diff? --cached "
    "--staged --check --quiet --exit-code --diff-filter= --find-renames? --find-copies? --binary "
    "--no-renames --ignore-all-space --ignore-space-change --ignore-blank-lines --minimal --text "
    "--patience --histogram --function-context --relative? --no-prefix --no-ext-diff --abbrev? "
    "--no-textconv --submodule? --merge-base --no-commit-id --root --cc "
)
_WALK = (
    "+count [giEFP] -n= -L= --max-count= --skip= --author= --committer= --grep= --since= --until= "
    "--after= --before= --date= --format? --pretty? --oneline --graph --decorate? --no-decorate "
    "--all --branches? --tags? --remotes? --not --merges --no-merges --first-parent --follow "
    "--reverse --topo-order --date-order --abbrev-commit --left-right --cherry-pick --count "
    "--all-match --invert-grep --regexp-ignore-case --full-history --ancestry-path? --parents "
    "--simplify-by-decoration --source --no-walk? --objects --max-parents? --min-parents? "
)
_RUNNING = "+unsafe --ext-diff --textconv --no-index"
_REFS = "--sort= --format= --points-at= --contains= --no-contains= --merged= --no-merged="

GIT = {
    "git": "+own -C=dir -c= --git-dir=look --work-tree=look --namespace= --config-env= "
    "--exec-path? --no-pager -P -p --paginate --bare --no-optional-locks --literal-pathspecs",
    # Reading
    "git status": "+exact [sbvz] -u? --short --branch --porcelain? --long --verbose --ignored? "
    "--untracked-files? --show-stash --no-renames --ignore-submodules?",
    "git show|git diff|git diff-tree|git diff-files|git diff-index|git range-diff|git stash list|"
    "git stash show": _DIFF + _WALK + _RUNNING,
    "git log|git whatchanged|git reflog|git reflog show|git rev-list": "look* "
    + (_DIFF + _WALK + _RUNNING),
    "git shortlog": "+exact look* [sne] --summary --numbered --email --all --no-merges --since= "
    "--until= --author= --output=write",
    "git blame|git annotate": "+exact [bltsewpnf] -L= -M? -C? -S=read --contents=read --date= "
    "--ignore-revs-file=read --output=write --porcelain --line-porcelain --show-email",
    "git cat-file": "+exact [tsep] +unsafe --textconv --filters",
    "git hash-object": "+letters -t=",
    "git grep": "+exact +count script read* [nilLwvcEFGPhHIoqpWaz] -e=script -f=scriptfile -A= -B= "
    "-C= -m= --line-number --ignore-case --word-regexp --invert-match --count --name-only --cached "
    "--files-with-matches --extended-regexp --fixed-strings --perl-regexp --heading --break --and "
    "--or --not --full-name --color? --no-color +unsafe -O? --open-files-in-pager? --no-index "
    "--untracked --textconv",
    "git ls-files": "+exact look* [cdmoisuktvz] -x= -X=read --exclude= --exclude-from=read --stage "
    "--cached --deleted --modified --others --ignored --unmerged --exclude-standard --directory "
    "--error-unmatch --full-name --eol",
    "git ls-tree": "+exact [drtlz] --name-only --long --full-name --full-tree --abbrev?",
    "git describe": "+exact --all --tags --always --long --contains --exact-match --first-parent "
    "--abbrev? --dirty? --match= --exclude=",
    "git rev-parse": "+exact [q] --abbrev-ref? --short? --verify --quiet --show-toplevel --git-dir "
    "--git-common-dir --absolute-git-dir --show-prefix --show-cdup --is-inside-work-tree --all "
    "--is-bare-repository --is-shallow-repository --symbolic --symbolic-full-name",
    "git merge-base": "+exact [a] --all --is-ancestor --fork-point --octopus --independent",
    "git show-ref": "+exact [dq] --head --heads --branches --tags --verify --quiet --hash?",
    "git for-each-ref": "+exact --count= " + _REFS,
    "git name-rev": "+exact --name-only --tags --always",
    "git check-ignore": "+exact [qvn] --quiet --verbose --non-matching --no-index",
    "git cherry|git count-objects": "+exact [vH] --verbose",
    "git show-branch": "+exact [ar] --all --remotes --current --list --more?",
    "git submodule status": "+exact --cached --recursive",
    "git worktree list": "+exact [vz] --porcelain --verbose",
    # Recording
    "git add": "+exact look* [AunNv] --all --update --dry-run --intent-to-add --verbose "
    "--renormalize +unsafe [fpie] --force --pathspec-from-file=read",
    "git commit": "+exact look* [aqsvio] -m= --message= -F=read --file=read -C= --author= --date= "
    "--fixup= --squash= --trailer= --cleanup= --reuse-message= -S? -u? --no-verbose --amend --all "
    "--no-edit --allow-empty --signoff --quiet --verbose --no-gpg-sign --only --dry-run "
    "+unsafe [nep] -c= -t=read --template=read --no-verify --pathspec-from-file=read",
    # Changing files, branches and remotes
    "git rm": "+letters delete* --cached --dry-run --force",
    "git mv": "",
    "git checkout": "+last -b= -B= --orphan= --force --ours --theirs --patch "
    "--pathspec-from-file=read",
    "git restore": "-s= --source= --staged --worktree --patch --pathspec-from-file=read",
    "git switch": "+last -c= -C= --create= --force-create= --orphan= --force --discard-changes",
    "git push": "-o= --push-option= --repo= --receive-pack= --exec= --force --force-with-lease? "
    "--force-if-includes --delete --mirror --dry-run --no-verify --no-verbose --prune",
    "git reset": "--hard --soft --mixed --merge --keep --help",
    "git clean": "-e= --exclude= --force --dry-run --interactive",
    "git branch": "-u= --set-upstream-to= --delete --force --move --copy --list --unset-upstream "
    "--edit-description " + _REFS,
    "git stash": "-m= --message= --output=write --ext-diff",
    "git tag": "-m= --message= -F=read --file=read -u= --delete --force --list " + _REFS,
    "git merge|git pull|git cherry-pick|git revert|git am": "-m= -F=read -s= -X= --no-verify "
    "--no-verify-signatures",
    "git rebase": "-x=code --exec=code --onto= -s= -X= --no-verify",
    "git config": "-f=look --file=look --type= --get --list --unset",
    "git worktree": "-b= -B= --force",
}
