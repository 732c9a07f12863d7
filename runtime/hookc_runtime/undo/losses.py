"""What a call shows that it would delete or overwrite, and git could not give back."""

from __future__ import annotations

import os

from hookc_runtime.base import paths, state, system
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.project import BUILD_FOLDERS, DEPENDENCIES, NEVER_SOURCE, Project
from hookc_runtime.shell.line import Command, Word
from hookc_runtime.shell.programs.arguments import arguments_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.repo.survey import Survey

MAX_FILES = 200_000
_FORCING = ("--hard", "--merge", "-f", "--force", "--discard-changes", "--reset")
# What a folder's files are. Each holds for all that lies beneath it too.
_USUAL, _UNKNOWN_TO_GIT, _OUTPUT, _NOT_KEPT = range(4)


class Losses:
    """Collects paths. `files` and `folders` then have what is worth keeping."""

    def __init__(self, project: Project, survey_of: Callable[[str], Survey]) -> None:
        self.project, self._survey_of = project, survey_of
        self.files: dict[str, None] = {}  # links too
        self.folders: dict[str, None] = {}
        self.output: set[str] = set()  # those of the files that lie in an ignored build folder

    def _survey_around(self, path: str) -> Survey | None:
        root = self.project.root_for(path)
        if self.project.within(path, root):
            return self._survey_of(root)
        checkout = self.project.checkout_of(paths.parent(path))
        return self._survey_of(checkout.top) if checkout else None

    def _nature(self, folder: str, survey: Survey | None, outer: int) -> int:
        name = paths.name(folder)
        if folder == state.folder():
            return _NOT_KEPT
        if self.project.within(self.project.root, folder) is not None:  # it holds the project
            return max(outer, _UNKNOWN_TO_GIT)
        inside = survey and self.project.within(folder, survey.root)
        is_untracked = bool(survey and inside and survey.is_passed_over(inside))
        if name in DEPENDENCIES and (is_untracked or (not survey and name in NEVER_SOURCE)):
            return _NOT_KEPT
        if name in BUILD_FOLDERS and is_untracked:
            return max(outer, _OUTPUT)
        return outer

    def add(self, path: str, whole: bool, name: str = "") -> None:
        """With `whole`, a folder goes with all that is in it, or with all of that `name`."""
        if not os.path.lexists(path):
            return
        survey = self._survey_around(path)
        nature = _USUAL if survey else _UNKNOWN_TO_GIT
        for folder in reversed(paths.ancestors(path)[1:]):
            if self.project.within(survey.root if survey else self.project.root, folder) is None:
                nature = self._nature(folder, survey, nature)
        pending = [(path, os.path.isdir(path) and not os.path.islink(path), not name, nature)]
        for one, is_folder, is_meant, nature in pending:  # which grows on the way
            nature = self._nature(one, survey, nature) if is_folder else nature
            if nature == _NOT_KEPT or (nature == _OUTPUT and len(pending) > MAX_FILES // 2):
                continue
            if not is_folder:
                if is_meant:
                    self._add_file(one, survey, nature)
                continue
            with os.scandir(one) as listing:
                inside = {entry.name: entry.is_dir(follow_symlinks=False) for entry in listing}
            if is_meant and (whole or not inside):
                self.folders[one] = None
            if is_meant and ".git" in inside:  # the repository goes too
                nature = max(nature, _UNKNOWN_TO_GIT)
            for own, is_inner_folder in inside.items() if whole else ():
                if not (name and own == ".git"):
                    is_picked = is_meant or paths.name_matches(name, own)
                    pending.append((f"{one}/{own}", is_inner_folder, is_picked, nature))
            if len(pending) > MAX_FILES and nature != _OUTPUT:
                raise paths.TooLarge(f"{path} holds more than {MAX_FILES:,} files")

    def _add_file(self, path: str, survey: Survey | None, nature: int) -> None:
        name = self.project.within(path, survey.root) if survey and nature == _USUAL else None
        if not (survey and name and survey.git_has(name)):
            self.files[path] = None
        if nature == _OUTPUT:
            self.output.add(path)

    def add_found(self, word: Word, cwd: str) -> None:
        """For one of find's stand-ins, which may lie at any depth."""
        folder, _, name = paths.absolute(cwd, word.text).rpartition("/")
        self.add(paths.resolved(folder), True, "*" if name == "{}" else name)

    def add_some_of(self, places: list[str]) -> None:
        """For a delete that does not show which of these it takes."""
        for place in places:
            is_folder = os.path.isdir(place) and not os.path.islink(place)
            self.add(place, True, "*" if is_folder else "")

    def add_git(self, command: Command, named: list[str]) -> None:
        """`named` are the paths that a checkout or a restore overwrites."""
        arguments = arguments_of(command.forms[-1])
        checkout = self.project.checkout_of(paths.resolved(command.cwd))
        if not checkout or arguments.has("-n", "--dry-run", "--help"):
            return
        top, operands = checkout.top, [word.text for word in arguments.own_operands]
        if arguments.key == "git clean":
            picks = [] if arguments.has("-x") else ["--exclude-standard"]
            if picks and arguments.has("-X"):
                picks.append("--ignored")
            listing = ("ls-files", "-zo", "--directory", "--full-name", *picks, "--", *operands)
            for name in filter(None, git(command.cwd, *listing).split("\0")):
                self.add(f"{top}/{name.rstrip('/')}", True)
        elif named or arguments.has(*_FORCING):
            survey = self._survey_around(top + "/.git")
            changed = [f"{survey.root}/{name}" for name in survey.committed] if survey else []
            source = arguments.value_of("-s", "--source")
            arriving = _only_in(top, source.text if source else "".join(operands[:1]))
            for path in sorted({*map(paths.entry, changed), *arriving}):
                is_inside = paths.within(path, top) is not None
                if is_inside and (not named or any(_is_meant(path, one) for one in named)):
                    self.add(path, False)

    @property
    def is_empty(self) -> bool:
        """Folders count only if git would not make them again."""
        return not self.files and all(map(system.names_in, self.folders))


def _only_in(top: str, revision: str) -> list[str]:
    """A checkout also overwrites what is untracked here and tracked there."""
    options = ("-z", "--name-only", "--no-renames", "--diff-filter=A", "--end-of-options")
    try:
        listed = git(top, "diff", *options, "HEAD", revision, "--") if revision else ""
    except GitError:  # it is a path
        return []
    return [f"{top}/{name}" for name in listed.split("\0") if name]


def _is_meant(path: str, named: str) -> bool:
    is_beneath = paths.within(path, named) is not None
    return is_beneath or paths.name_matches(named, path) or named.endswith("/:")
