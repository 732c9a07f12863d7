"""Shell source that a command would run."""

from __future__ import annotations

from hookc_runtime.base import paths, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.shell.line import Word

MAX_FILE = 512 * 2**10


class Start:
    def __init__(self, text: str, cwd: str, file: str = "", line: int = 1) -> None:
        self.text, self.cwd = text, cwd
        self.file, self.line = file, line  # where the text stands, unless that is in the line
        self.arguments: list[Word] | None = None  # $0 and on
        self.place: Callable[[str], str] | None = None  # on another machine: a path, as seen here


def source_of(path: str) -> str:
    """A file's text, or "" if there is none."""
    if not system.is_file(path):
        return ""
    if system.size_of(path) > MAX_FILE:
        raise paths.TooLarge(f"{path} is too large to look into (over {MAX_FILE >> 10} kB)")
    return system.read_text(path).removeprefix("\ufeff").replace("\r\n", "\n")


def nearest(folder: str, *names: str) -> str:
    """The first such file in the folder or above it."""
    places = (f"{up.rstrip('/')}/{name}" for up in paths.ancestors(folder) for name in names)
    return next((path for path in places if system.is_file(path)), "")


def quoted(texts: list[str]) -> str:
    return " ".join(["'" + text.replace("'", "'\\''") + "'" for text in texts])
