"""The copies of files' contents.

A copy is named by its digest, so each content is there once. There are two exceptions. Many small
files that are copied together share one pack. A file that keeps changing has a copy of its own,
which can go as soon as the next one is made.
"""

from __future__ import annotations

import time

from hookc_runtime.base import state, system
from hookc_runtime.base.system import os
from hookc_runtime.repo.entries import FILE, Entry, digest_of, entry_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_DRAFT, _PACK, _OWN = "draft", ".pack", ".own"
_PIECE = 2**20
_SEAL = 10**9  # each copy is given this time, so one that was written to since stands out


class Copies:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.added = 0  # the bytes that it has written

    def path_of(self, name: str) -> str:
        return f"{self.folder}/{name}"

    def keep(self, path: str, entry: Entry, is_own: bool = False) -> None:
        """Copies the file, and notes that in its entry. Raises OSError."""
        descriptor = self._open_draft()
        try:
            digest, size = digest_of(path, descriptor)
        except OSError:
            os.ftruncate(descriptor, 0)  # half a copy takes room for nothing
            raise
        finally:
            os.close(descriptor)
        name = self._finish(os.urandom(8).hex() + _OWN if is_own else digest, size)
        entry.digest, entry.size, entry.copy, entry.offset = digest, size, name, 0

    def kept(self, path: str) -> Entry:
        """The entry at the path, with a file's content copied."""
        entry = entry_at(path)
        if entry.kind == FILE:
            self.keep(path, entry)
        return entry

    def pack(self, files: dict[str, Entry]) -> None:
        """As `keep`, for small files by their paths. One that cannot be read is passed over."""
        from hashlib import sha256

        data, places = bytearray(), []
        for path, entry in files.items():
            try:
                content = system.read_bytes(path)
            except OSError:
                continue
            places.append((entry, sha256(content).hexdigest(), len(content), len(data)))
            data += content
        with open(self._open_draft(), "wb") as file:
            file.write(data)
        name = self._finish(os.urandom(8).hex() + _PACK, len(data))
        for entry, digest, size, offset in places:
            entry.digest, entry.size, entry.copy, entry.offset = digest, size, name, offset

    def _open_draft(self) -> int:
        return state.open_file(self.path_of(_DRAFT), os.O_WRONLY | os.O_TRUNC)

    def _finish(self, name: str, size: int) -> str:
        os.utime(self.path_of(_DRAFT), (_SEAL, _SEAL))
        self.added += 0 if system.exists(self.path_of(name)) else size
        os.replace(self.path_of(_DRAFT), self.path_of(name))
        return name

    def release(self, entry: Entry) -> int:
        """For a copy that no record names. Returns the bytes that are left to the next pruning."""
        if not entry.copy.endswith(_OWN):
            return entry.size if entry.copy else 0
        self.remove(entry.copy)
        self.added -= entry.size
        return 0

    def remove(self, name: str) -> None:
        try:
            os.unlink(self.path_of(name))
        except FileNotFoundError:
            return

    def age(self, name: str) -> float:
        """In seconds."""
        ctime = entry_at(self.path_of(name)).ctime
        return time.time() - ctime / 10**9 if ctime else 0

    def has(self, entry: Entry) -> bool:
        return bool(entry.copy) and system.exists(self.path_of(entry.copy))

    def start_of(self, entry: Entry) -> bytes:
        """Its first bytes, or none if there is no copy."""
        start = Entry(FILE, size=min(entry.size, 32), copy=entry.copy, offset=entry.offset)
        return self.read(start, start.size) or b""

    def seems_whole(self, entry: Entry) -> bool:
        """Without reading it."""
        copy = entry_at(self.path_of(entry.copy)) if entry.copy else None
        return bool(copy and copy.mtime == _SEAL * 10**9 and copy.size >= entry.offset + entry.size)

    def is_whole(self, entry: Entry) -> bool:
        from hashlib import sha256

        digest = sha256()
        try:
            for piece in self.pieces(entry):
                digest.update(piece)
        except OSError:
            return False
        return digest.hexdigest() == entry.digest

    def pieces(self, entry: Entry) -> Iterator[bytes]:
        """Raises OSError."""
        with open(self.path_of(entry.copy), "rb", buffering=0) as file:
            file.seek(entry.offset)
            left = entry.size
            while left and (piece := file.read(min(left, _PIECE))):
                left -= len(piece)
                yield piece

    def read(self, entry: Entry, most: int) -> bytes | None:
        """None if there is no copy, or the file is larger than that."""
        try:
            return b"".join(self.pieces(entry)) if entry.copy and entry.size <= most else None
        except OSError:
            return None

    def sizes(self) -> dict[str, int]:
        return {name: system.size_of(self.path_of(name)) for name in system.names_in(self.folder)}
