"""How a command takes uncommitted changes: it commits, stashes, discards or replaces them."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of
from hookc_runtime.shell.programs.switches import arrival_of, may_switch, worked_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.repo.project import Project
    from hookc_runtime.shell.line import Command, File

COMMITS, MOVES_HEAD = "commits", "moves HEAD"
# It takes away the changes of such files, as far as its pathspecs name them.
TRACKED, UNTRACKED, BOTH = "tracked", "untracked", "tracked untracked"

_MOVING_HEAD = ("git merge", "git pull", "git rebase", "git bisect", "git symbolic-ref")
_REPLACING = "cp curl dd install ln mv rsync scp tee truncate wget".split()
_IDLE = ("-h", "--help", "--dry-run")


def way_of(command: Command, project: Project) -> str:
    """How git takes changes in its worktree, or "" if it takes none."""
    form = command.forms[-1]
    if form.program != "git":
        return MOVES_HEAD if form.text.startswith(("gh pr checkout", "glab mr checkout")) else ""
    arguments = arguments_of(form)
    key, words = arguments.key, [word.text for word in arguments.own_operands]
    if arguments.has(*_IDLE):
        return ""
    if key == "git commit":
        return COMMITS
    if key == "git stash":
        return _of_stash(arguments, words)
    if key == "git clean":
        return "" if arguments.has("-n") else UNTRACKED
    if key == "git restore":
        is_only_staged = arguments.has("-S", "--staged") and not arguments.has("-W", "--worktree")
        return "" if is_only_staged else TRACKED
    if key == "git reset":
        return _of_reset(command, arguments, words)
    if key in ("git checkout", "git switch"):
        return _of_checkout(command, arguments, words, project)
    if key in ("git checkout-index", "git read-tree") and arguments.has("-f", "--force", "-u"):
        return MOVES_HEAD
    is_asking = key == "git symbolic-ref" and len(words) < 2
    return MOVES_HEAD if key in _MOVING_HEAD and not is_asking else ""


def _of_stash(arguments: Arguments, words: list[str]) -> str:
    if words[:1] == ["branch"]:
        return MOVES_HEAD
    if words[:1] not in ([], ["push"], ["save"]) and arguments.dashes_at < 0:
        return ""
    return BOTH if arguments.has("-u", "--include-untracked", "-a", "--all") else TRACKED


def _of_reset(command: Command, arguments: Arguments, words: list[str]) -> str:
    if words in ([], ["HEAD"]):
        return TRACKED if arguments.has("--hard", "--merge") else ""
    names_files = len(words) > 1 or arguments.dashes_at >= 0
    return "" if names_files or system.lexists(f"{command.cwd}/{words[0]}") else MOVES_HEAD


def _of_checkout(command: Command, arguments: Arguments, words: list[str], project: Project) -> str:
    checkout = project.checkout_of(worked_in(command))
    arrivals = arrival_of(command, project)[0] if may_switch(arguments) else []
    is_forced = arguments.has("-f", "--force", "--discard-changes")
    if arrivals and checkout and arrivals == [checkout.branch()] and not arguments.has("-B", "-C"):
        return MOVES_HEAD if is_forced else ""
    if arrivals or words == ["-"]:
        return MOVES_HEAD
    return TRACKED if words not in ([], ["HEAD"]) or is_forced else ""


def replaced_by(command: Command, files: list[File]) -> list[str]:
    """The paths that it deletes, or overwrites as a whole."""
    form = command.forms[-1]
    arguments = arguments_of(form)
    if arguments.key == "git worktree" and arguments.has("-f", "--force"):
        words = [word.text for word in arguments.own_operands]
        return (
            [paths.absolute(command.cwd, w) for w in words[1:]] if words[:1] == ["remove"] else []
        )
    found = [file.path for file in files if "deletes" in file.uses]
    if arguments.has("--cached") or arguments.key == "git clean":
        found = []
    targets = {w.text: w.operator for role, w in command.redirects if role == "write"}
    found += [path for path, operator in targets.items() if not operator.endswith(">>")]
    if form.program in _REPLACING and not (
        form.program == "tee" and arguments.has("-a", "--append")
    ):
        written = [
            file.path for file in files if "writes" in file.uses and file.path not in targets
        ]
        found += [path for path in written if not system.is_folder(path)]
    return found
