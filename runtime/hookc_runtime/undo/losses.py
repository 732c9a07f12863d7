"""What a call would delete or overwrite, and git could not give back."""

from __future__ import annotations

import os

from hookc_runtime.base import paths, state, system
from hookc_runtime.repo.fingerprint import is_ignored
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.project import MADE_AGAIN, NEVER_SOURCE, Project
from hookc_runtime.shell.line import Command, Word
from hookc_runtime.shell.programs.arguments import arguments_of

MAX_FILES = 200_000


class Losses:
    """Collects paths. `files` and `folders` then have what is worth keeping."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.files: dict[str, None] = {}  # links too
        self.folders: dict[str, None] = {}
        self._known: dict[str, tuple[set[str], set[str], set[str]]] = {}

    def _git(self, top: str) -> tuple[set[str], set[str], set[str]]:
        """A checkout's files as committed, its changed ones, and the folders that hold either."""
        if top not in self._known:
            try:
                listed = git(top, "ls-files", "-z", "-v").split("\0")[:-1]
                status = (
                    git(top, "status", "--porcelain", "-z", "-uno", "--no-renames")
                    if listed
                    else ""
                )
            except GitError:
                listed, status = [], ""  # then git can give nothing back
            changed = {f"{top}/{entry[3:]}" for entry in status.split("\0") if entry}
            changed |= {f"{top}/{entry[2:]}" for entry in listed if entry[0] != "H"}
            tracked = {f"{top}/{entry[2:]}" for entry in listed}
            folders = {
                up
                for one in {paths.parent(path) for path in tracked}
                for up in paths.ancestors(one)
            }
            self._known[top] = tracked - changed, changed, folders
        return self._known[top]

    def _is_made_again(self, folder: str) -> bool:
        if (
            paths.name(folder) not in MADE_AGAIN
            or self.project.within(self.project.root, folder) is not None
        ):
            return folder == state.folder()
        checkout = self.project.checkout_of(paths.parent(folder))
        if checkout is None:
            return paths.name(folder) in NEVER_SOURCE
        is_rebuilt = paths.name(folder) in NEVER_SOURCE or is_ignored(checkout.top, folder + "/")
        return is_rebuilt and folder not in self._git(checkout.top)[2]

    def add(self, path: str, whole: bool, name: str = "") -> None:
        """With `whole`, a folder goes with all that is in it, or with all of that `name`."""
        if not os.path.lexists(path) or any(
            map(self._is_made_again, paths.ancestors(path)[os.path.isfile(path) :])
        ):
            return
        checkout = self.project.checkout_of(paths.parent(path))
        is_git_itself = "/.git/" in path + "/"
        committed = self._git(checkout.top)[0] if checkout and not is_git_itself else set()
        pending = [(path, os.path.isdir(path) and not os.path.islink(path), not name)]
        for one, is_folder, is_meant in pending:  # which grows on the way
            if not is_folder:
                self.files.update({one: None} if is_meant and one not in committed else {})
                continue
            with os.scandir(one) as listing:
                inside = [
                    (f"{one}/{e.name}", e.is_dir(follow_symlinks=False), e.name) for e in listing
                ]
            if is_meant and (whole or not inside):
                self.folders[one] = None
            for inner, is_inner_folder, own in inside if whole else ():
                if not (
                    is_inner_folder and (self._is_made_again(inner) or (name and own == ".git"))
                ):
                    pending.append(
                        (inner, is_inner_folder, is_meant or paths.name_matches(name, own))
                    )
            if len(pending) > MAX_FILES:
                raise paths.TooLarge(f"{path} holds more than {MAX_FILES:,} files")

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
        arguments, checkout = (
            arguments_of(command.forms[-1]),
            self.project.checkout_of(paths.resolved(command.cwd)),
        )
        if not checkout or arguments.has("-n", "--dry-run", "--help"):
            return
        top, operands = checkout.top, [word.text for word in arguments.own_operands]
        if arguments.key == "git clean":
            picks = [] if arguments.has("-x") else ["--exclude-standard"]
            if picks and arguments.has("-X"):
                picks.append("--ignored")
            listed = git(
                command.cwd,
                "ls-files",
                "-zo",
                "--directory",
                "--full-name",
                *picks,
                "--",
                *operands,
            )
            for name in filter(None, listed.split("\0")):
                self.add(f"{top}/{name.rstrip('/')}", True)
            return
        forced = arguments.has("--hard", "--merge", "-f", "--force", "--discard-changes", "--reset")
        if not (named or forced):
            return
        lost = set(self._git(top)[1])
        source = arguments.value_of("-s", "--source")
        for revision in [source.text] if source else operands[:1]:
            try:  # it also overwrites what is untracked here and tracked there
                listed = git(
                    top,
                    "diff",
                    "-z",
                    "--name-only",
                    "--no-renames",
                    "--diff-filter=A",
                    "--end-of-options",
                    "HEAD",
                    revision,
                    "--",
                )
                lost.update(f"{top}/{name}" for name in listed.split("\0") if name)
            except GitError:
                continue  # it is a path
        for path in sorted(lost):
            if not named or any(_is_meant(path, one) for one in named):
                self.add(path, False)

    @property
    def is_empty(self) -> bool:
        """Folders count only if git would not make them again."""
        return not self.files and all(map(system.names_in, self.folders))


def _is_meant(path: str, named: str) -> bool:
    return (
        paths.within(path, named) is not None
        or paths.name_matches(named, path)
        or named.endswith("/:")
    )
