"""A project's copies: each content once, and a record for each call that names them.

A record is written last, and in one step, so one that is there is whole.
"""

from __future__ import annotations

import hashlib
import os
import stat
import time

from hookc_runtime.base import jsonio, state, system
from hookc_runtime.base.lock import Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

FORMAT = 1
FOLDER = "hookc-undo"  # a name by which the `secrets` pack knows it, wherever the state is
_PIECE = 2**20


def all_stores() -> list[Store]:
    folders = [f"{FOLDER}/{name}" for name in system.names_in(state.path_of(FOLDER))]
    return [Store(root) for name in folders if (root := state.load(name + "/project", str))]


class Store:
    """Hold `lock` to change it. A record's file is named ID.EXPIRY.BYTES."""

    def __init__(self, root: str) -> None:
        self.root, self._name = root, f"{FOLDER}/{system.short_hash(root)}"
        self._folder = state.path_of(self._name)
        self.lock = Lock(self._folder + "/lock")

    def names(self) -> list[str]:
        """Of its records, the oldest first."""
        names = system.names_in(self._folder + "/records")
        return [
            name
            for name in names
            if name.count(".") == 2 and name.replace(".", "").replace("-", "").isdigit()
        ]

    def record(self, name: str) -> Json | None:
        try:
            record: Json = jsonio.loads(system.read_text(f"{self._folder}/records/{name}"))
            return {**record, "name": name} if record["format"] == FORMAT else None
        except (ValueError, LookupError, TypeError):
            return None

    def content(self, digest: str) -> str:
        return f"{self._folder}/contents/{digest}"

    def entries_for(self, places: list[str]) -> dict[str, Json]:
        """Copies each that is a file."""
        state.make_folder(self._folder + "/contents")
        return {path: describe(path, self) for path in places}

    def keep(self, data: bytes, digest: str) -> None:
        """A copy that was cut short has the wrong size, and is written again."""
        descriptor = state.open_file(self.content(digest), os.O_WRONLY)
        try:
            if os.fstat(descriptor).st_size != len(data) and os.write(descriptor, data) != len(
                data
            ):
                raise OSError("the state folder's disk is full")
        finally:
            os.close(descriptor)

    def write(self, entries: dict[str, Json], seconds: float, **about: object) -> Json:
        now = time.time()
        moment = state.name_after(now, 6, [name.partition(".")[0] for name in self.names()])
        record = {
            "format": FORMAT,
            "id": moment,
            "time": now,
            "project": self.root,
            **about,
            "entries": entries,
        }
        size = sum({e["digest"]: e["size"] for e in entries.values() if "digest" in e}.values())
        record["name"] = f"{moment}.{int(now + seconds) + 1}.{size}"
        self.rewrite(record)
        return record

    def rewrite(self, record: Json) -> None:
        known = system.exists(self._folder + "/project") or state.save(
            self._name + "/project", self.root
        )
        if not (
            known
            and state.write(f"{self._name}/records/{record['name']}", jsonio.dumps(record).encode())
        ):
            raise OSError(f"{self._folder} cannot be written")

    def prune(self, most: float = float("inf"), always: bool = False) -> None:
        """Drops what has expired, then the oldest until the rest fits."""
        names = self.names()
        kept = [name for name in names if int(name.split(".")[1]) > time.time()]
        if kept == names and sum(int(name.split(".")[2]) for name in names) <= most and not always:
            return
        needed: dict[str, int] = {}
        for at, name in reversed(list(enumerate(kept))):
            record = self.record(name)
            if record is None:
                return  # a newer hookc's, whose contents are not known
            own = {e["digest"]: e["size"] for e in record["entries"].values() if "digest" in e}
            if at < len(kept) - 1 and sum({**needed, **own}.values()) > most:
                kept = kept[at + 1 :]
                break
            needed.update(own)
        for folder, wanted in (("records", set(kept)), ("contents", set(needed))):
            for name in set(system.names_in(f"{self._folder}/{folder}")) - wanted:
                os.unlink(f"{self._folder}/{folder}/{name}")


def describe(path: str, store: Store | None = None) -> Json:
    """What is at the path now. With a store, a file's content goes there."""
    try:
        about = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return {"kind": "absent"}
    mode = stat.S_IMODE(about.st_mode)
    if stat.S_ISLNK(about.st_mode):
        return {"kind": "link", "target": os.readlink(path)}
    if not stat.S_ISREG(about.st_mode):
        return (
            {"kind": "folder", "mode": mode} if stat.S_ISDIR(about.st_mode) else {"kind": "special"}
        )
    with open(path, "rb", buffering=0) as file:
        data = file.read(min(about.st_size + 1, _PIECE))
        digest, size = hashlib.sha256(data), len(data)
        if size == about.st_size < _PIECE:
            if store:
                store.keep(data, digest.hexdigest())
        else:
            draft = store.content("draft") if store else os.devnull
            with open(state.open_file(draft, os.O_WRONLY | os.O_TRUNC), "wb") as copy:
                copy.write(data)
                while data := file.read(_PIECE):
                    digest.update(data)
                    size += copy.write(data)
            if store:
                os.replace(draft, store.content(digest.hexdigest()))
    return {"kind": "file", "mode": mode, "size": size, "digest": digest.hexdigest()}
