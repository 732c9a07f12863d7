"""The one reader of a project's tree. It finds all that git could not give back."""

from __future__ import annotations

from hookc_runtime.base import paths, state, system
from hookc_runtime.repo.entries import (
    ABSENT,
    FILE,
    FOLDER,
    LINK,
    NOTHING,
    SUBMODULE,
    UNREAD,
    Entry,
    committed,
    entry_at,
)
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.objects import blob_id, hash_files
from hookc_runtime.repo.project import MADE_AGAIN, NEVER_SOURCE, Checkout, Project
from hookc_runtime.repo.repository import Repository, Status
from hookc_runtime.repo.scopes import LOCAL_RULES, NEUTRAL_RULES, RULES
from hookc_runtime.repo.versions import Version, repository_of

MAX_FILES_OUTSIDE_GIT = 200_000
GENERATED = ("/" + RULES, "/" + NEUTRAL_RULES, "/" + LOCAL_RULES)


def is_ignored(top: str, path: str) -> bool:
    try:
        return top != path and bool(git(top, "check-ignore", path))
    except GitError:
        return False


def unknown_entry(path: str, is_ignored: bool) -> Entry:
    """Of a path that git does not track. Some folders are not looked into."""
    entry = entry_at(path, is_ignored)
    if entry.kind == FOLDER:
        is_rebuilt = paths.name(path) in (MADE_AGAIN if is_ignored else NEVER_SOURCE)
        is_hookcs = path.endswith(GENERATED) or path == state.folder()
        is_worktree = system.is_file(path + "/.git")
        if is_rebuilt or is_hookcs or is_worktree or paths.name(path) in NEVER_SOURCE:
            entry.kind = UNREAD
    return entry


class Survey:
    """Names start at the root. What lies inside `ignored_folders` is left to the journal."""

    def __init__(
        self, root: str, earlier: dict[str, Repository] | None = None, is_deep: bool = True
    ) -> None:
        """`is_deep` also takes in submodules and other repositories inside the project."""
        self.root, self._earlier, self._is_deep = root, earlier or {}, is_deep
        self.files: dict[str, Entry] = {}
        self.committed: dict[str, Entry] = {}  # HEAD's version of the tracked ones among them
        self.staged: dict[str, Entry] = {}  # the index's version, where that is not HEAD's
        self.as_staged: set[str] = set()  # those that are as in the index, or in conflict
        self.repositories: dict[str, Repository] = {}  # by folder and slash. The root's own is ""
        self.ignored_folders: list[str] = []
        checkout = Project(root).checkout_of(root)
        if checkout is None or is_ignored(checkout.top, root) or not self._ask_git("", checkout):
            self._walk_without_git()

    def _ask_git(self, folder: str, checkout: Checkout) -> bool:
        try:
            status = Status(self._path(folder), checkout, self._earlier.get(folder))
        except GitError:  # there is no git here, or it refuses the repository
            return False
        self.repositories[folder] = status.repository
        self._add_tracked(folder, status)
        for name in status.ignored:
            self._add_unknown(folder + name, is_ignored=True)
        own_state = state.folder() + "/"
        for name in status.untracked:
            if name[-1] != "/" and not self._path(folder + name).startswith(own_state):
                self.files[folder + name] = entry_at(self._path(folder + name))
        for name in status.repository.modules:
            self._add_repository(folder + name)
        pending = [folder + name for name in status.unknown]
        for name in pending:  # which grows on the way
            if name not in self.files and self._add_unknown(name, is_ignored=False):
                pending += [f"{name}/{inner}" for inner in system.names_in(self._path(name))]
        return True

    def _add_tracked(self, folder: str, status: Status) -> None:
        for name, tracked in status.tracked.items():
            name = folder + name
            if tracked.in_index:
                self.staged[name] = tracked.in_index
            if SUBMODULE in (tracked.in_head.mode, (tracked.in_index or NOTHING).mode):
                continue
            entry = entry_at(self._path(name))
            # A file behind a folder that has become a link is another file.
            is_gone = tracked.is_deleted and entry.kind != FOLDER
            self.files[name], self.committed[name] = NOTHING if is_gone else entry, tracked.in_head
            if tracked.is_as_staged:
                self.as_staged.add(name)
        for name, (mode, blob) in status.repository.masked.items():
            entry = entry_at(self._path(folder + name))
            is_left_out = entry.kind == ABSENT and status.repository.is_sparse
            if name not in status.tracked and not is_left_out:
                self.files[folder + name] = entry
                self.committed[folder + name] = committed(mode, blob)

    def _add_unknown(self, name: str, is_ignored: bool) -> bool:
        """Returns whether what is inside it is still to be added."""
        entry = unknown_entry(self._path(name), is_ignored)
        if entry.kind != ABSENT:
            self.files[name] = entry
        if entry.kind == FOLDER and is_ignored:
            self.ignored_folders.append(name)
        return entry.kind == FOLDER and not is_ignored and not self._add_repository(name)

    def _add_repository(self, name: str) -> bool:
        path = self._path(name)
        if not system.exists(path + "/.git"):
            return False
        if system.is_folder(path + "/.git"):
            self._add_unknown(name + "/.git", is_ignored=False)
        return not self._is_deep or self._ask_git(name + "/", Checkout(path))

    def _walk_without_git(self) -> None:
        """It follows the root's .gitignore."""
        from hookc_runtime.base.globs import parsed

        lines = system.read_text(self.root + "/.gitignore").splitlines()
        patterns = [parsed(line.strip()) for line in lines[::-1] if line.strip() and line[0] != "#"]

        def ignores(name: str) -> bool:
            names = (name.lower() if paths.FOLDS_CASE else name).split("/")
            for pattern in patterns:
                if pattern.matches(names, lambda: not system.is_folder(self._path(name))):
                    return not pattern.negated
            return False

        pending = system.names_in(self.root)
        for name in pending:  # which grows on the way
            if self._add_unknown(name, ignores(name)):
                pending += [f"{name}/{inner}" for inner in system.names_in(self._path(name))]
            if len(pending) > MAX_FILES_OUTSIDE_GIT:
                raise paths.TooLarge(
                    f"{self.root} is outside git and has over {MAX_FILES_OUTSIDE_GIT:,} files"
                )

    def _path(self, name: str) -> str:
        return f"{self.root}/{name}".rstrip("/")

    def git_has(self, name: str) -> bool:
        """Whether git can give back the file that is there."""
        if name in self.files or "/.git/" in f"/{name}/":
            return False
        return repository_of(name, self.repositories) is not None and not self.is_passed_over(name)

    def is_passed_over(self, name: str) -> bool:
        """Whether it is, or lies in, something that is ignored or was not looked into."""
        above = [self.files.get(step[1:], NOTHING) for step in paths.ancestors("/" + name)]
        return any(entry.is_ignored or entry.kind == UNREAD for entry in above)

    def version(self) -> Version:
        """Of the files that git does not ignore. It reads those that have no `blob` yet."""
        own = {name: entry for name, entry in self.files.items() if not entry.is_ignored}
        unread: dict[str | None, list[str]] = {}
        for name, entry in own.items():
            if entry.kind in (FILE, LINK) and not entry.blob:
                unread.setdefault(repository_of(name, self.repositories), []).append(name)
        for folder, names in unread.items():
            self._add_blobs(folder, names)
        blobs = {
            name: entry.blob
            for name, entry in own.items()
            if entry.blob != self.committed.get(name, NOTHING).blob
        }
        return Version(self.root, self._heads(), blobs)

    def _heads(self) -> dict[str, str]:
        return {folder: one.head for folder, one in self.repositories.items()}

    def _add_blobs(self, folder: str | None, names: list[str]) -> None:
        top = self._path(folder or "")
        files = [name for name in names if self.files[name].kind == FILE]
        try:
            ids = dict(zip(files, hash_files(top, [*map(self._path, files)])))
        except GitError:  # one has gone meanwhile or cannot be read, or there is no git
            ids = {name: _id_of_one(top, self._path(name), self.files[name]) for name in files}
        for name in names:
            entry = self.files[name]
            if entry.kind == LINK:
                like = "" if folder is None else git(top, "hash-object", "--stdin").strip()
                ids[name] = blob_id(system.as_bytes(entry.target), like)
            entry.blob = ids[name]


def _id_of_one(top: str, path: str, entry: Entry) -> str:
    """In doubt it differs whenever the file may."""
    try:
        if Project(top).checkout_of(path):
            return hash_files(top, [path])[0]
        return blob_id(system.read_bytes(path))
    except (GitError, OSError):
        return f"{entry.size}-{entry.mtime}-{entry.ctime}"
