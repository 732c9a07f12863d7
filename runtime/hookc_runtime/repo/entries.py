"""What is at one path at one moment."""

from __future__ import annotations

import stat
import time

from hookc_runtime.base import system
from hookc_runtime.base.system import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ABSENT, FILE, LINK, FOLDER, SPECIAL = "absent", "file", "link", "folder", "special"
COMMITTED = "committed"  # a file or a link that git has, and that was not looked at
UNREAD = "unread"  # a folder that is not looked into, such as node_modules

LINK_IN_GIT, SUBMODULE = 0o120000, 0o160000  # modes in a tree of git's
_PIECE = 2**20


class Entry:
    """The journal stores these fields in this order, so add new ones at the end."""

    __slots__ = (  # noqa: RUF023
        "kind", "mode", "size", "mtime", "ctime", "inode", "is_ignored", "digest", "copy",
        "offset", "maker", "target", "blob", "is_clean",
    )  # fmt: skip

    def __init__(
        self,
        kind: str,
        mode: int = 0,
        size: int = 0,
        mtime: int = 0,
        ctime: int = 0,
        inode: int = 0,
        is_ignored: bool = False,
        digest: str = "",
        copy: str = "",
        offset: int = 0,
        maker: str = "",
        target: str = "",
        blob: str = "",
        is_clean: bool = False,
    ) -> None:
        self.kind, self.mode, self.size, self.mtime, self.inode = kind, mode, size, mtime, inode
        self.ctime = ctime  # 0 for a file so young that it could change again unnoticed
        self.is_ignored = is_ignored  # by git
        self.digest = digest  # SHA-256, once the content was read
        self.copy, self.offset = copy, offset  # the store's file with the content, and where in it
        self.maker = maker  # the conversation that wrote all of it that git does not have
        self.target = target  # of a link
        self.blob = blob  # git's id for the content, once that was needed
        self.is_clean = is_clean  # it is as committed

    def row(self) -> list[Any]:
        """`Entry(*row)` gives it back."""
        row = [getattr(self, name) for name in self.__slots__]
        while not row[-1]:
            row.pop()
        return row

    @property
    def is_folder(self) -> bool:
        return self.kind in (FOLDER, UNREAD)

    @property
    def has_content(self) -> bool:
        return self.kind in (FILE, LINK, COMMITTED)

    @property
    def git_mode(self) -> str:
        """As a diff names it. "" if it has no content."""
        if not self.has_content:
            return ""
        is_link = self.kind == LINK or self.mode == LINK_IN_GIT
        return "120000" if is_link else "100755" if self.mode & 0o100 else "100644"

    def is_untouched(self, earlier: Entry) -> bool:
        """Whether the file system vouches that nothing has happened to it since."""
        return bool(self.ctime) and self.ctime == earlier.ctime and self.is_same_file(earlier)

    def is_same_file(self, other: Entry) -> bool:
        """Whether it is that very file or folder with that content, under whatever name."""
        is_alike = self.kind == other.kind or (self.is_folder and other.is_folder)
        marks = self.inode, self.size, self.mtime
        return bool(self.inode) and is_alike and marks == (other.inode, other.size, other.mtime)

    def equals(self, other: Entry) -> bool:
        """A file whose content was not read goes by its size and its time."""
        if UNREAD in (self.kind, other.kind):
            return self.is_folder and other.is_folder and self.inode == other.inode
        if (self.kind, self.mode) != (other.kind, other.mode):
            return False
        if self.kind == COMMITTED:
            return self.blob == other.blob
        if self.kind != FILE:
            return self.target == other.target
        if self.digest and other.digest:
            return self.digest == other.digest
        return (self.size, self.mtime) == (other.size, other.mtime)


NOTHING = Entry(ABSENT)


def committed(mode: str, blob: str) -> Entry:
    """From the fields that git prints, where zeros stand for no file."""
    return Entry(COMMITTED, int(mode, 8), blob=blob) if mode.strip("0") else NOTHING


def entry_at(path: str, is_ignored: bool = False) -> Entry:
    """Without reading any content."""
    try:
        about = os.lstat(path)
        mode, size, kind, target = stat.S_IMODE(about.st_mode), 0, SPECIAL, ""
        if stat.S_ISREG(about.st_mode):
            size, kind = about.st_size, FILE
        elif stat.S_ISDIR(about.st_mode):
            kind = FOLDER
        elif stat.S_ISLNK(about.st_mode):
            mode, kind, target = 0, LINK, os.readlink(path)
    except OSError:
        return NOTHING
    ctime = 0 if _is_young(about) else about.st_ctime_ns
    return Entry(
        kind, mode, size, about.st_mtime_ns, ctime, about.st_ino, is_ignored, target=target
    )


def _is_young(about: os.stat_result) -> bool:
    """It could change again within one tick of the file system's clock."""
    tick = 0.05 if about.st_ctime_ns % 10**9 else 2
    now = time.time()
    return about.st_ctime > now - tick or (system.WINDOWS and about.st_mtime > now - 2)


def entry_to_compare(path: str, other: Entry) -> Entry:
    """The entry at the path, with its content read if only that can tell it from the other."""
    now = entry_at(path, other.is_ignored)
    if now.kind == FILE and other.digest and now.size == other.size:
        try:
            now.digest = other.digest if now.is_untouched(other) else digest_of(path)[0]
        except OSError:
            return entry_at(path, other.is_ignored)
    return now


def digest_of(path: str, copy_to: int | None = None) -> tuple[str, int]:
    """With the size that was read. `copy_to` is an open file's descriptor."""
    import hashlib

    digest, size = hashlib.sha256(), 0
    with open(path, "rb", buffering=0) as file:
        while data := file.read(_PIECE):
            digest.update(data)
            size += len(data)
            while copy_to is not None and data:
                data = data[os.write(copy_to, data) :]
    return digest.hexdigest(), size
