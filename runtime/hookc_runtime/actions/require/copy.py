"""A copy of the project outside it, less what this conversation has changed in the turn.

Dependencies are shared through links. What points into the project is pointed at the copy.
"""

from __future__ import annotations

import os
import re
import shutil
import tempfile

from hookc_runtime.actions.require.redirect import write_redirect
from hookc_runtime.base import paths, process
from hookc_runtime.records.journal.ownership import Ownership
from hookc_runtime.repo.entries import ABSENT, LINK, LINK_IN_GIT, SUBMODULE, Entry
from hookc_runtime.repo.objects import between, read_blobs
from hookc_runtime.repo.project import NEVER_SOURCE
from hookc_runtime.repo.versions import repository_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.records.journal.copies import Copies
    from hookc_runtime.repo.spans import Span
    from hookc_runtime.repo.survey import Survey

MAX_BYTES, MAX_FILES = 2 * 10**9, 300_000
_MAX_IGNORED = 50 * 10**6  # a larger file that git ignores is left out
# Any run writes these, and makes them again if they are missing.
_CACHES = {*NEVER_SOURCE, ".cache", ".vite-temp", ".vitest", ".pnpm-workspace-state-v1.json"}
_CACHES -= {"node_modules", ".venv", "venv"}
_PLACE = r"(?![\w.-])"
_SETTINGS = {"UV_NO_SYNC": "1", "pnpm_config_verify_deps_before_run": "false"}  # not to install


class NoProof(Exception):
    """A run in this copy would prove nothing."""


class Copy:
    def __init__(self, span: Span, began: float, copies: Copies) -> None:
        self._span, self._began, self._copies = span, began, copies
        self._source = span.root
        self._folder = paths.resolved(
            paths.absolute("/", tempfile.mkdtemp(prefix="hookc-baseline-"))
        )
        self.remove = process.in_the_end(lambda: _remove(self._folder))
        self.root = f"{self._folder}/copy/{paths.name(span.root)}"
        self.originals: list[str] = []  # the project's files that the conversation has changed
        self._bytes = self._files = 0
        self._shared: list[str] = []
        self.is_same = True  # as the project

    def place_of(self, path: str) -> str:
        inside = paths.within(path, self._source)
        return path if inside is None else f"{self.root}/{inside}".rstrip("/")

    def pointed(self, text: str) -> str:
        return re.sub(re.escape(self._source) + _PLACE, lambda _: self.root, text)

    def environment(self) -> dict[str, str]:
        """cargo must not put the old code's build where the project's is."""
        pointed = {name: self.pointed(value) for name, value in process.environment().items()}
        redirect = write_redirect(self._folder, self._source, self.root, self._began)
        python = os.pathsep.join(filter(None, [redirect, pointed.get("PYTHONPATH")]))
        own = {"PYTHONPATH": python, "CARGO_TARGET_DIR": self._folder + "/target"}
        return {**pointed, **_SETTINGS, **own}

    def has_doubt(self) -> bool:
        return os.path.exists(self._folder + "/doubt")

    def fill(self, survey: Survey, ownership: Ownership | None) -> None:
        """With no ownership, every change is the conversation's. Raises NoProof."""
        if paths.within(self._folder, paths.resolved(self._source)) is not None:
            raise NoProof("the temporary folder lies in the project")
        own = [name for name in self._span.names if f"{name}/" not in self._span.end.heads]
        if ownership:
            own = [name for name in own if not ownership.is_foreign(f"{self._source}/{name}")]
        own = [name for name in own if _CACHES.isdisjoint(name.split("/"))]
        ignored = ownership.ignored_before(self._source) if ownership else {}
        ignored = {n: entry for n, entry in ignored.items() if _CACHES.isdisjoint(n.split("/"))}
        self.originals = [f"{self._source}/{name}" for name in own]
        self._copy_folder("", {*own, *ignored}, survey, is_ignored=False)
        for folder in self._shared:
            _refuse_changes_in(folder, self._began)
        self.is_same = self.is_same and not (own or ignored)
        if not self.is_same:
            self._put_back(own, ignored)

    def _copy_folder(self, name: str, left: set[str], survey: Survey, is_ignored: bool) -> None:
        os.makedirs(f"{self.root}/{name}", exist_ok=True)
        for entry in [*os.scandir(f"{self._source}/{name}")]:
            inner, path = name + entry.name, f"{self._source}/{name}{entry.name}"
            known = survey.files.get(inner)
            is_unknown = is_ignored or bool(known and known.is_ignored)
            if entry.name in _CACHES or (inner in left and not entry.is_dir(follow_symlinks=False)):
                continue
            if entry.is_symlink():
                os.symlink(self.pointed(os.readlink(path)), self.place_of(path))
            elif not entry.is_dir():
                self._copy_file(entry, path, is_unknown)
            elif (is_unknown or known) and _holds_dependencies(path):
                self._shared.append(path)
                self._share(path)
            elif not (is_unknown and _is_built_or_apart(path)):
                self._copy_folder(inner + "/", left, survey, is_unknown)

    def _copy_file(self, entry: os.DirEntry[str], path: str, is_ignored: bool) -> None:
        """An ignored file that is newer than the turn may have been built from the changed code."""
        about = entry.stat()
        if is_ignored and max(about.st_mtime, about.st_ctime) > self._began:
            self.is_same = False
        elif entry.is_file() and not (is_ignored and about.st_size > _MAX_IGNORED):
            self._bytes, self._files = self._bytes + about.st_size, self._files + 1
            if self._bytes > MAX_BYTES or self._files > MAX_FILES:
                raise NoProof("the project is too large to copy")
            shutil.copy2(path, self.place_of(path))

    def _share(self, folder: str) -> None:
        """A workspace's packages are links in node_modules, and must lead to the copy's."""
        if paths.name(folder) != "node_modules" and paths.name(folder)[0] != "@":
            os.symlink(folder, self.place_of(folder), target_is_directory=True)
            return
        os.mkdir(self.place_of(folder))
        for entry in [one for one in os.scandir(folder) if one.name not in _CACHES]:
            path = f"{folder}/{entry.name}"
            if entry.is_symlink():
                target = self.place_of(paths.absolute(folder, os.readlink(path)))
                os.symlink(target, self.place_of(path), target_is_directory=entry.is_dir())
            elif entry.name[0] == "@":
                self._share(path)
            else:
                os.symlink(path, self.place_of(path), target_is_directory=entry.is_dir())

    def _put_back(self, names: list[str], ignored: dict[str, Entry]) -> None:
        start = self._span.start
        for name in [name for name in names if start.blobs.get(name)]:
            if name not in start.copies or not self._write_copy(name, start.copies[name]):
                raise NoProof(f"there is no copy of {name}")
        for name, entry in ignored.items():
            is_back = entry.has_content and self._write_copy(name, entry)
            if not (is_back or entry.kind == ABSENT or os.path.lexists(f"{self._source}/{name}")):
                raise NoProof(f"there is no copy of {name}")
        committed = [name for name in names if name not in start.blobs]
        for folder in {repository_of(name, self._span.end.heads) for name in committed}:
            if folder is not None:
                self._put_back_from_git(folder, committed)

    def _put_back_from_git(self, folder: str, names: list[str]) -> None:
        top = f"{self._source}/{folder}"
        tree = between(top, "", self._span.start.head_of(folder))
        entries = {folder + name: entry for name, (_, entry) in tree.items()}
        entries = {n: entries[n] for n in names if n in entries and entries[n].mode != SUBMODULE}
        blobs = read_blobs(top, [entry.blob for entry in entries.values()], MAX_BYTES)
        for name, entry in entries.items():
            data = blobs.get(entry.blob)
            if data is None:
                raise NoProof(f"git does not have {name}")
            self._write(name, data, entry.mode, is_link=entry.mode == LINK_IN_GIT)

    def _write_copy(self, name: str, entry: Entry) -> bool:
        is_link = entry.kind == LINK
        data = os.fsencode(entry.target) if is_link else self._copies.read(entry, MAX_BYTES)
        if data is not None:
            self._write(name, data, entry.mode, is_link)
        return data is not None or entry.kind == ABSENT

    def _write(self, name: str, data: bytes, mode: int, is_link: bool) -> None:
        path = f"{self.root}/{name}"
        if paths.within(paths.resolved(paths.parent(path)), self.root) is None:
            raise NoProof(f"{name} lies behind a link")
        os.makedirs(paths.parent(path), exist_ok=True)
        if is_link:
            os.symlink(self.pointed(os.fsdecode(data)), path)
            return
        with open(path, "xb") as file:
            file.write(data)
        os.chmod(path, mode & 0o777)


def _holds_dependencies(folder: str) -> bool:
    return paths.name(folder) == "node_modules" or os.path.exists(folder + "/pyvenv.cfg")


def _is_built_or_apart(folder: str) -> bool:
    """A build's cache says so by a tag. Another worktree has a .git."""
    return any(os.path.exists(f"{folder}/{name}") for name in ("CACHEDIR.TAG", ".git"))


def _refuse_changes_in(folder: str, began: float) -> None:
    """The copy shares the folder as it is now. A new cache explains its own folder's time."""
    pending = [folder]
    for path in pending:  # which grows on the way
        entries = [*os.scandir(path)]
        has_cache = any(entry.name in _CACHES for entry in entries)
        times = [] if has_cache else [os.stat(path).st_mtime]
        for entry in [one for one in entries if one.name not in _CACHES and one.name != ".lock"]:
            if entry.is_dir(follow_symlinks=False):
                pending.append(entry.path)
            else:
                times.append(entry.stat(follow_symlinks=False).st_mtime)
        if max(times, default=0) > began:
            raise NoProof(f"the dependencies have changed in {path}")


def _remove(folder: str) -> None:
    for path, inner, _ in os.walk(folder):
        for name in inner:
            if not os.path.islink(os.path.join(path, name)):
                os.chmod(os.path.join(path, name), 0o700)  # a test may have left it read-only
    shutil.rmtree(folder, ignore_errors=True)
