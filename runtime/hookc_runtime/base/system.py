"""The operating system, reached without the cost of importing `os`."""

from __future__ import annotations

import sys
import time

from hookc_runtime.base.interpreter import HAS_INTERNALS

TYPE_CHECKING = False
WINDOWS = sys.platform == "win32"

if TYPE_CHECKING or WINDOWS or not HAS_INTERNALS:
    import os as os
else:
    import posix as os  # the module that `os` re-exports

CODEC = sys.getfilesystemencoding(), sys.getfilesystemencodeerrors()
_KIND, _FOLDER, _FILE = 0o170000, 0o040000, 0o100000


def getenv(name: str) -> str | None:
    if "os" in sys.modules:
        return sys.modules["os"].environ.get(name)  # type: ignore[no-any-return]
    value = os.environ.get(name.encode())  # type: ignore[call-overload]
    return None if value is None else value.decode("utf-8", "surrogateescape")


def variables() -> dict[str, str]:
    if "os" in sys.modules:
        return dict(sys.modules["os"].environ)
    given: dict[bytes, bytes] = os.environ  # type: ignore[assignment]
    return {
        name.decode("utf-8", "surrogateescape"): value.decode("utf-8", "surrogateescape")
        for name, value in given.items()
    }


def as_bytes(text: str) -> bytes:
    """As `os.fsencode`."""
    return text.encode(*CODEC)


def read_bytes(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()


def read_text(path: str) -> str:
    """A file's text, or "" if it cannot be read."""
    try:
        return read_bytes(path).decode("utf-8", "surrogateescape")
    except (OSError, ValueError):
        return ""


def _kind(path: str) -> int:
    try:
        return os.stat(path).st_mode & _KIND
    except (OSError, ValueError):
        return 0


def size_of(path: str) -> int:
    try:
        return os.stat(path).st_size
    except (OSError, ValueError):
        return 0


def stamp_of(path: str) -> tuple[int, ...]:
    """What changes when the file is replaced or written. Raises OSError."""
    about = os.stat(path)
    return about.st_size, about.st_mtime_ns, about.st_ctime_ns, about.st_ino


def exists(path: str) -> bool:
    return _kind(path) != 0


def lexists(path: str) -> bool:
    """A broken link counts too."""
    return exists(path) or bool(link_target(path))


def is_file(path: str) -> bool:
    return _kind(path) == _FILE


def is_folder(path: str) -> bool:
    return _kind(path) == _FOLDER


def link_target(path: str) -> str:
    """What the link points to, or "" if the path is no link."""
    try:
        return os.readlink(path)
    except (OSError, ValueError):
        return ""


def names_in(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []


def replace(draft: str, path: str, seconds: float = 5) -> None:
    """In one step. Windows refuses while any program has the file open, so there it waits."""
    deadline = time.monotonic() + seconds * WINDOWS
    while True:
        try:
            return os.replace(draft, path)
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.02)


def short_hash(text: str) -> str:
    """A quick hash for file names. Not for security."""
    data = text.encode("utf-8", "surrogatepass")
    # The built-in hash changes between Python versions, and names must not.
    return format(int.from_bytes(data + b"\x01", "little") % 0xD1B54A32D192ED03, "016x")
