"""What is at one path at one moment. An entry's `kind` is one of:

file     with `mode`, `size` and `mtime`, and with `digest` once its content was read.
         `clean` marks one that is as committed
git      a file as it was committed, with `mode` and `blob`
link     with `target`
folder   with `mode`
absent, special

In a record, `staged` is the `git` entry that the index held, if the call dropped that version too.
"""

from __future__ import annotations

import stat

from hookc_runtime.base.system import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

ABSENT: Json = {"kind": "absent"}
_PIECE = 2**20


def entry_at(path: str) -> Json:
    """Without reading any content."""
    try:
        return entry_of(path, os.lstat(path))
    except (FileNotFoundError, NotADirectoryError):
        return ABSENT


def entry_of(path: str, about: os.stat_result) -> Json:
    mode = stat.S_IMODE(about.st_mode)
    if stat.S_ISREG(about.st_mode):
        return {"kind": "file", "mode": mode, "size": about.st_size, "mtime": about.st_mtime_ns}
    if stat.S_ISLNK(about.st_mode):
        return {"kind": "link", "target": os.readlink(path)}
    return {"kind": "folder", "mode": mode} if stat.S_ISDIR(about.st_mode) else {"kind": "special"}


def digest_of(path: str, copy_to: int | None = None) -> tuple[str, int]:
    """With the size that was read. `copy_to` is an open file's descriptor."""
    import hashlib

    digest, size = hashlib.sha256(), 0
    with open(path, "rb", buffering=0) as file:
        while data := file.read(_PIECE):
            digest.update(data)
            size += len(data)
            if copy_to is not None and os.write(copy_to, data) != len(data):
                raise OSError("the state folder's disk is full")
    return digest.hexdigest(), size


def is_same(one: Json, other: Json) -> bool:
    """A file whose content was not read goes by its size and its time."""
    if "digest" in one and "digest" in other:
        keys: tuple[str, ...] = ("digest", "mode")
    else:
        keys = ("kind", "mode", "size", "mtime", "target", "blob")
    return all(one.get(key) == other.get(key) for key in keys)


def is_at(path: str, entry: Json) -> bool:
    """Whether the path is as the entry says. A `git` entry never is."""
    return is_same(entry, read_like(path, entry))


def read_like(path: str, other: Json) -> Json:
    """The entry at the path, with its content read if only that can tell it from the other."""
    now = entry_at(path)
    if now["kind"] == "file" and "digest" in other and now["size"] == other["size"]:
        now["digest"] = digest_of(path)[0]
    return now


def for_a_record(entry: Json) -> Json:
    """Without what only the next checkpoint needs."""
    return {key: value for key, value in entry.items() if key not in ("stamp", "copy")}
