"""A project's folder in the state folder.

    project, identity   whose it is
    3/records/          one file for each record, named ID.EXPIRY
    3/contents/         the copies
    3/trees/            the last checkpoint of each worktree
    3/ledger            the calls that are open, and how full the store is

The number is the format's. An older hookc, as on an old branch, thus never prunes these files.
A record is written after its copies, and in one step, so one that is there is whole.
"""

from __future__ import annotations

import time

from hookc_runtime.base import jsonio, paths, state, system
from hookc_runtime.base.lock import Lock
from hookc_runtime.base.system import os
from hookc_runtime.records.journal.copies import Copies
from hookc_runtime.records.journal.record import FORMAT, Record, load_record
from hookc_runtime.repo.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

FOLDER = "hookc-undo"  # a name by which the `secrets` pack knows it, wherever the state is
_MARK = "/hookc-id"  # in git's folder: by this a project is known again under another name
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)  # what reading a damaged file raises


class Store:
    """Hold `lock` to change it."""

    def __init__(self, root: str) -> None:
        self.root, self.name = root, f"{FOLDER}/{system.short_hash(root)}"
        self.folder = state.path_of(self.name)
        self.lock = Lock(self.folder + "/lock")
        self.copies = Copies(self.path_of("contents"))
        self.written = 0  # by how many bytes its other files have grown

    def path_of(self, name: str) -> str:
        return f"{self.folder}/{FORMAT}/{name}"

    def load(self, name: str) -> object:
        """None if it is not there. Raises ValueError if it is damaged."""
        path = self.path_of(name)
        return jsonio.loads(system.read_text(path)) if system.exists(path) else None

    def save(self, name: str, value: object) -> None:
        data, before = jsonio.dumps(value).encode(), system.size_of(self.path_of(name))
        if not state.write(f"{self.name}/{FORMAT}/{name}", data):
            raise OSError(f"{self.folder} cannot be written. Is its disk full?")
        self.written += len(data) - before

    def remove(self, name: str) -> None:
        self.written -= system.size_of(self.path_of(name))
        if system.exists(self.path_of(name)):
            os.unlink(self.path_of(name))

    def mend(self) -> None:
        """Makes sure that the store says whose it is."""
        is_named = state.load(self.name + "/project", str) == self.root
        if not is_named and not state.save(self.name + "/project", self.root):
            raise OSError(f"{self.folder} cannot be written. Is its disk full?")
        if not is_named or not system.size_of(self.folder + "/identity"):
            state.write(self.name + "/identity", _identity(self.root, makes_one=True).encode())

    def names(self) -> list[str]:
        """Of its records, the oldest first."""
        return [n for n in system.names_in(self.path_of("records")) if not n.endswith(".tmp")]

    def records(self, since: str = "") -> Iterator[Record]:
        """Those after that id, less any that are damaged."""
        names = [name for name in self.names() if name.partition(".")[0] > since]
        return filter(None, map(self.record, names))

    def record(self, name: str) -> Record | None:
        """None if it is damaged."""
        try:
            stored = jsonio.loads(system.read_text(self.path_of("records/" + name)))
            record = load_record(stored)
            record.id, expiry = name.split(".")
            record.expiry = int(expiry)
        except DAMAGE:
            return None
        if stored.get("project") != self.root:
            changes = record.changes.items()
            record.changes = {
                self.moved_here(path, stored["project"]): one for path, one in changes
            }
        return record

    def moved_here(self, path: str, old_root: str) -> str:
        """The path in a project that has been renamed since."""
        inside = paths.within(path, old_root)
        return path if inside is None else f"{self.root}/{inside}".rstrip("/")

    def add(self, record: Record, seconds: float, last_id: str) -> None:
        record.time = time.time()
        record.id, record.expiry = (
            state.name_after(record.time, 6, [last_id]),
            record.time + seconds,
        )
        self.write(record)

    def write(self, record: Record) -> None:
        self.save("records/" + name_of(record), record.stored(self.root))

    def faults(self) -> list[str]:
        """Reads every record, and the copies of what they lost."""
        found = []
        for name in self.names():
            record = self.record(name)
            if record is None:
                found.append(f"record {name}")
                continue
            for change in record.changes.values():
                if self.copies.has(change.before) and not self.copies.is_whole(change.before):
                    found.append(f"copy {change.before.copy}")
        return [*dict.fromkeys(found)]


def name_of(record: Record) -> str:
    return f"{record.id}.{-int(-record.expiry // 1)}"


def store_for(root: str) -> Store:
    """A project that was renamed takes its store along."""
    store = Store(root)
    if not system.exists(store.folder) and (identity := _identity(root)):
        for other in all_stores():
            is_same = system.read_text(other.folder + "/identity") == identity
            if is_same and _identity(other.root) != identity:
                try:
                    os.rename(other.folder, store.folder)
                except OSError:  # another hook was quicker
                    break
                store.mend()
    return store


def all_stores() -> list[Store]:
    names = [f"{FOLDER}/{name}" for name in system.names_in(state.path_of(FOLDER))]
    roots = [state.load(name + "/project", str) or _root_by_records(name) for name in names]
    return [Store(root) for root in roots if root]


def _root_by_records(name: str) -> str:
    """For a store whose `project` file is damaged."""
    for folder in (state.path_of(f"{name}/{FORMAT}/records"), state.path_of(name + "/records")):
        for one in reversed(system.names_in(folder)):
            try:
                return str(jsonio.loads(system.read_text(f"{folder}/{one}"))["project"])
            except DAMAGE:
                continue
    return ""


def _identity(root: str, makes_one: bool = False) -> str:
    """What stays the same when the folder gets another name, or "" if nothing does yet."""
    checkout = Project(root).checkout_of(root)
    try:
        if checkout is None:
            return f"{os.stat(root).st_ino} {os.stat(root + '/hooks.yaml').st_mtime_ns}"
        if makes_one and not system.size_of(checkout.git_dir + _MARK):
            with open(checkout.git_dir + _MARK, "w", encoding="ascii") as file:
                file.write(os.urandom(16).hex())
    except OSError:
        return ""
    mark = system.read_text(checkout.git_dir + _MARK)
    return mark and f"{mark} {paths.within(root, checkout.top)}"
