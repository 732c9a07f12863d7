"""Whether a commit made now would carry the generated files along with their sources."""

from pathlib import Path

from hookc.build.plan.changes import Plan
from hookc.failure import Failure
from hookc.language.files import PACKS
from hookc_runtime.repo.git import GitError, git, index_in_use


def ignored(plan: Plan) -> list[str]:
    """The project's generated files that git ignores, so that no commit would carry them."""
    root = plan.target.root
    inside = [path for path in plan.generated if path.is_relative_to(root)]
    names = "".join(plan.target.shown(path) + "\0" for path in inside)
    try:
        found = git(str(root), "check-ignore", "-z", "--stdin", text=names)
    except GitError:  # none is, or this is no repository
        return []
    return sorted(filter(None, found.split("\0")))


def unstaged(plan: Plan, sources: set[Path]) -> list[str]:
    """The generated files and sources that git's index lacks, or has in another state."""
    root = plan.target.root
    try:
        tracked, differing = (
            set(git(str(root), *arguments, "-z", variables=index_in_use()).split("\0"))
            for arguments in (["ls-files"], ["diff", "--name-only", "--relative"])
        )
    except GitError as error:
        raise Failure(f"--staged needs a git repository ({error})") from None
    inside = [path for path in (*sorted(sources), *plan.generated) if path.is_relative_to(root)]
    names = [plan.target.shown(path) for path in inside if path.parent != PACKS.resolve()]
    if tracked.isdisjoint(names):
        return []  # hookc is no part of this repository yet
    folder = plan.target.shown(plan.target.folder) + "/"
    left_over = sorted(name for name in differing if name.startswith(folder) and name not in names)
    return [name for name in names if name not in tracked or name in differing] + left_over
