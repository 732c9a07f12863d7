"""A checkpoint: the entries that git could not give back, at one moment."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.records.journal.store import DAMAGE
from hookc_runtime.repo.entries import UNREAD, Entry
from hookc_runtime.repo.repository import Repository

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.records.journal.store import Store

ALL_COPIED = -1


class Folder:
    """An ignored folder in brief. Its entries are in a listing, which is read only if need be."""

    __slots__ = ("copied", "count", "lacks", "signature", "stamp")

    def __init__(self, stamp: int, signature: int, count: int, copied: int, lacks: int) -> None:
        self.stamp = stamp  # changes when a name in it comes or goes. 0 if that cannot be told
        self.signature = signature  # changes when any file in it does. 0 likewise
        self.count, self.copied = count, copied  # its entries, and the bytes of them with a copy
        self.lacks = lacks  # the size of the smallest file that has none

    def row(self) -> list[int]:
        return [self.stamp, self.signature, self.count, self.copied, self.lacks]


class Checkpoint:
    """Names start at the root of one worktree."""

    def __init__(self, store: Store, root: str) -> None:
        self._store, self.root, self.name = store, root, name_for(store, root)
        self.time = 0.0  # when it was taken. 0 if there is none
        self.repositories: dict[str, Repository] = {}
        self.files: dict[str, Entry] = {}  # all but what is inside the ignored folders
        self.trees: dict[str, dict[str, Folder]] = {}  # each ignored folder, and those inside it
        self.only_staged: dict[str, Entry] = {}  # the index's versions that no file has
        self.activity: dict[str, tuple[str, float]] = {}  # see live.py
        # For each uncommitted file: the conversations that have changed it since it was last as
        # committed. "" stands for anyone else.
        self.authors: dict[str, list[str]] = {}
        self.is_damaged = False
        self._last_listing: tuple[str, dict[str, Entry]] = "", {}

    def entry(self, name: str) -> Entry | None:
        if name in self.files:
            return self.files[name]
        folder = name.rpartition("/")[0]
        return self.listing(folder).get(name) if self.tree_of(folder) else None

    def tree_of(self, name: str) -> str:
        """The outermost ignored folder that is or holds the name, or ""."""
        steps = paths.ancestors("/" + name) if self.trees else []
        return next((step[1:] for step in steps if step[1:] in self.trees), "")

    def is_unread(self, name: str) -> bool:
        """Whether it lies in a folder that was not looked into."""
        above = [self.files.get(step[1:]) for step in paths.ancestors("/" + name)[1:]]
        return any(entry and entry.kind == UNREAD for entry in above)

    def listing(self, folder: str) -> dict[str, Entry]:
        if self._last_listing[0] != folder:
            try:
                rows: Any = self._store.load(self._listing_name(folder)) or {}
                entries = {f"{folder}/{name}": Entry(*row) for name, row in rows.items()}
            except DAMAGE:
                entries, self.is_damaged = {}, True
            self._last_listing = folder, entries
        return self._last_listing[1]

    def save_listing(self, folder: str, entries: dict[str, Entry]) -> None:
        rows = {name[len(folder) + 1 :]: entry.row() for name, entry in entries.items()}
        if rows:
            self._store.save(self._listing_name(folder), rows)
        else:
            self._store.remove(self._listing_name(folder))
        self._last_listing = "", {}

    def _listing_name(self, folder: str) -> str:
        return f"trees/{self.name}/{system.short_hash(folder)}"

    def save(self) -> None:
        trees = self.trees.items()
        self._store.save(
            f"trees/{self.name}/checkpoint",
            {
                "root": self.root,
                "time": self.time,
                "repositories": {name: one.row() for name, one in self.repositories.items()},
                "files": {name: entry.row() for name, entry in self.files.items()},
                "trees": {top: {n: one.row() for n, one in tree.items()} for top, tree in trees},
                "only_staged": {name: entry.row() for name, entry in self.only_staged.items()},
                "activity": self.activity,
                "authors": self.authors,
            },
        )


def name_for(store: Store, root: str) -> str:
    """The project's own keeps its name when the project is renamed."""
    return "own" if root == store.root else system.short_hash(root)


def load_checkpoint(store: Store, root: str) -> Checkpoint:
    return _load(store, name_for(store, root), root)


def all_checkpoints(store: Store) -> list[Checkpoint]:
    names = system.names_in(store.path_of("trees"))
    return [_load(store, name, store.root if name == "own" else "") for name in names]


def _load(store: Store, name: str, root: str) -> Checkpoint:
    """An empty one if there is none, or if it is damaged."""
    found = Checkpoint(store, root)
    try:
        stored: Any = store.load(f"trees/{name}/checkpoint")
        if stored is not None:
            found.root, found.time = root or stored["root"], stored["time"]
            found.repositories = {n: Repository(*row) for n, row in stored["repositories"].items()}
            found.files = {n: Entry(*row) for n, row in stored["files"].items()}
            found.only_staged = {n: Entry(*row) for n, row in stored["only_staged"].items()}
            found.activity = {n: (marks, at) for n, (marks, at) in stored["activity"].items()}
            found.authors = dict(stored["authors"])
            for top, tree in stored["trees"].items():
                found.trees[top] = {folder: Folder(*row) for folder, row in tree.items()}
    except DAMAGE:
        found = Checkpoint(store, root)
        found.is_damaged = True
    found.name = name
    return found


def standing_bytes(checkpoint: Checkpoint) -> int:
    inside = sum([folder.copied for tree in checkpoint.trees.values() for folder in tree.values()])
    return inside + sum([entry.size for entry in checkpoint.files.values() if entry.copy])
