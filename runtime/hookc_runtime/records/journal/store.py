"""A project's folder in the state folder: each content once, and the records that name them.

A record is written after its contents, and in one step, so one that is there is whole.
"""

from __future__ import annotations

import time

from hookc_runtime.base import jsonio, paths, state, system
from hookc_runtime.base.lock import Lock
from hookc_runtime.base.system import os
from hookc_runtime.records.journal.entries import digest_of, entry_at
from hookc_runtime.repo.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

FORMAT = 2
FOLDER = "hookc-undo"  # a name by which the `secrets` pack knows it, wherever the state is
_MARK = "/hookc-id"  # in git's folder: by this a project is known again under another name


class Store:
    """Hold `lock` to change it. A record's file is named ID.EXPIRY.BYTES."""

    def __init__(self, root: str) -> None:
        self.root, self.name = root, f"{FOLDER}/{system.short_hash(root)}"
        self.folder = state.path_of(self.name)
        self.lock = Lock(self.folder + "/lock")

    def mend(self) -> None:
        """Makes sure that the store says whose it is."""
        if state.load(self.name + "/project", str) != self.root:
            if not state.save(self.name + "/project", self.root):
                raise OSError(f"{self.folder} cannot be written")
            state.write(self.name + "/identity", _identity(self.root, makes_one=True).encode())
        elif not system.size_of(self.folder + "/identity"):
            state.write(self.name + "/identity", _identity(self.root, makes_one=True).encode())

    def names(self) -> list[str]:
        """Of its records, the oldest first."""
        names = system.names_in(self.folder + "/records")
        return [
            n for n in names if n.count(".") == 2 and n.replace(".", "").replace("-", "").isdigit()
        ]

    def record(self, name: str) -> Json | None:
        """None if it is damaged, or a newer hookc's."""
        try:
            record = jsonio.loads(system.read_text(f"{self.folder}/records/{name}"))
            if record["format"] == 1:  # it was made before its call, from what the line named
                call = {"id": record["id"], "cause": record["cause"], "session": "", "turn": ""}
                record.update(format=FORMAT, calls=[call], after={})
                call["kind"] = "undo" if "unfinished" in record else "line"
            if record["format"] != FORMAT:
                return None
            return {**self._moved_here(record), "name": name}
        except (ValueError, LookupError, TypeError, AttributeError):
            return None

    def _moved_here(self, record: Json) -> Json:
        """With the project's present name in its paths."""
        old = record["project"]

        def moved(path: str) -> str:
            inside = paths.within(path, old)
            return path if inside is None else f"{self.root}/{inside}".rstrip("/")

        for key in ("entries", "after"):
            record[key] = {moved(path): entry for path, entry in record[key].items()}
        for key in ("if_gone", "brought", "places"):
            record[key] = [*map(moved, record.get(key, ()))]
        return {**record, "project": self.root}

    def content(self, digest: str) -> str:
        return f"{self.folder}/contents/{digest}"

    def has_copy(self, entry: Json) -> bool:
        """Reads the copy, to be sure."""
        try:
            return bool(digest_of(self.content(entry["digest"]))[0] == entry["digest"])
        except (KeyError, OSError):
            return False

    def keep(self, path: str) -> Json:
        """The entry at the path, with a file's content copied. A new copy replaces an old one."""
        entry = entry_at(path)
        if entry["kind"] != "file":
            return entry
        draft = self.content("draft")
        descriptor = state.open_file(draft, os.O_WRONLY | os.O_TRUNC)
        try:
            entry["digest"], entry["size"] = digest_of(path, descriptor)
        except OSError:
            os.ftruncate(descriptor, 0)  # half a copy takes room for nothing
            raise
        finally:
            os.close(descriptor)
        os.replace(draft, self.content(entry["digest"]))
        return entry

    def write(self, record: Json, seconds: float, last_id: str) -> Json:
        now = time.time()
        own_id = state.name_after(now, 6, [last_id])
        size = sum(_contents_of(record).values())
        name = f"{own_id}.{int(now + seconds) + 1}.{size}"
        record = {"format": FORMAT, "id": own_id, "time": now, "project": self.root, **record}
        self.rewrite({**record, "name": name})
        return {**record, "name": name}

    def rewrite(self, record: Json) -> None:
        if not state.write(f"{self.name}/records/{record['name']}", jsonio.dumps(record).encode()):
            raise OSError(f"{self.folder} cannot be written")

    def prune(self, most: float, in_use: set[str]) -> None:
        """Drops what has expired, then the largest copies until the rest fits.

        What is `in_use` stays, and so does what the latest restore replaced.
        """
        needed: dict[str, int] = {}
        replaced: dict[str, int] = {}
        for name in self.names():
            if int(name.split(".")[1]) <= time.time():
                os.unlink(f"{self.folder}/records/{name}")
            elif record := self.record(name):
                needed.update(_contents_of(record))
                if any(call["kind"] == "undo" for call in record["calls"]):
                    replaced = _contents_of(record)
        present = set(system.names_in(self.folder + "/contents")) - in_use - set(replaced)
        kept = [digest for digest in reversed(needed) if digest in present]  # the newest first
        for digest in sorted(kept, key=needed.__getitem__):
            most -= needed[digest]
            if most >= 0:
                present.remove(digest)
        for digest in present:
            os.unlink(self.content(digest))

    def faults(self) -> list[str]:
        """Reads all of it."""
        found = [f"record {name}" for name in self.names() if not self.record(name)]
        digests = [name for name in system.names_in(self.folder + "/contents") if name != "draft"]
        return found + [f"copy {one}" for one in digests if not self.has_copy({"digest": one})]


def _contents_of(record: Json) -> dict[str, int]:
    return {one["digest"]: one["size"] for one in record["entries"].values() if "digest" in one}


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
    for kind in ("records", "trees"):
        for one in reversed(system.names_in(state.path_of(f"{name}/{kind}"))):
            try:
                stored = jsonio.loads(system.read_text(state.path_of(f"{name}/{kind}/{one}")))
                return str(stored.get("value", stored)["project"])
            except (ValueError, LookupError, TypeError, AttributeError):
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
