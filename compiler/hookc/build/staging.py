"""Whether a commit made now would carry the generated files along with their sources."""

from pathlib import Path

from hookc.build.plan import Plan
from hookc.failure import Failure
from hookc.language.files import PACKS
from hookc_runtime.process import GitError, git


def unstaged(plan: Plan, sources: set[Path]) -> list[str]:
    """The generated files and sources that git's index lacks, or has in another state."""
    root = plan.target.root
    try:
        tracked = set(git(str(root), "ls-files", "-z").split("\0"))
        differing = set(git(str(root), "diff", "--name-only", "--relative", "-z").split("\0"))
    except GitError as error:
        raise Failure(f"--staged needs a git repository ({error})") from None
    inside = [path for path in (*sorted(sources), *plan.generated) if path.is_relative_to(root)]
    names = [plan.target.shown(path) for path in inside if path.parent != PACKS.resolve()]
    if tracked.isdisjoint(names):
        return []  # hookc is no part of this repository yet
    folder = plan.target.shown(plan.target.folder) + "/"
    left_over = sorted(name for name in differing if name.startswith(folder) and name not in names)
    return [name for name in names if name not in tracked or name in differing] + left_over
