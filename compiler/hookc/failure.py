"""The one kind of error that users see: a message, exit status 1 and no traceback."""

from pathlib import Path

MAX_FILE = 4 * 2**20


class Failure(Exception):
    pass


def read_text(path: Path, shown: str = "") -> str:
    """A user's file, byte-order mark and line endings included."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise Failure(f"{shown or path}: the file is larger than {MAX_FILE >> 20} MB [too-large]")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        column = error.start - data.rfind(b"\n", 0, error.start)
        raise Failure(
            f"{shown or path}:{line}:{column}: the file is not UTF-8. Save it as UTF-8 [encoding]"
        ) from None
