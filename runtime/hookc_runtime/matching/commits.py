"""What the `git commit` of a line would hold, by git's own reading of the index."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.matching.facts import CHANGED
from hookc_runtime.matching.path_patterns import path_matches
from hookc_runtime.repo.git import git
from hookc_runtime.shell.line import File
from hookc_runtime.shell.programs.arguments import arguments_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.rule import Conditions
    from hookc_runtime.shell.line import Command

_NAMES = ("--name-only", "-z", "--no-renames", "--ignore-submodules=dirty")


def staged_among(keys: Conditions, commit: Command, facts: Facts, may_be: bool) -> list[File]:
    """The files of `staged` that it would hold. With `may_be`, also those that it only may hold."""
    if arguments_of(commit.forms[-1]).key != "git commit":
        return []
    from hookc_runtime.matching.staging import held_by

    sure, unsure = facts.look_up(("staged", id(commit)), lambda: held_by(commit, facts))
    files = [File(path, CHANGED) for path in sorted({*sure, *(unsure if may_be else ())})]
    base = keys.get("in", "")
    return [one for one in files if path_matches(keys["staged"], one, facts.project, base, False)]


def staged_but_changed(commit: Command, facts: Facts, root: str) -> list[str]:
    """The files under the root that it would commit in another version than they have now."""
    checkout = facts.project.checkout_of(root)
    if checkout is None:
        return []
    staged = _listed(checkout.top, "diff", "--cached", *_NAMES)
    stale = staged & _listed(checkout.top, "diff", *_NAMES) if staged else staged
    if stale:  # the line may stage them again, or leave them out
        from hookc_runtime.matching.staging import unlike_the_files

        stale &= unlike_the_files(commit, facts, checkout.top)
    names = [paths.within(f"{checkout.top}/{name}", root) for name in sorted(stale)]
    return [name for name in names if name]


def _listed(folder: str, *arguments: str) -> set[str]:
    return set(filter(None, git(folder, *arguments).split("\0")))
