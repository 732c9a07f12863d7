"""A database is its main file together with the side files that its engine keeps."""

from __future__ import annotations

SIDE_FILES = ("-wal", "-shm", "-journal", ".wal")  # of SQLite, and of DuckDB
_MARKS = ((0, b"SQLite format 3\0"), (8, b"DUCK"))


def main_file_of(path: str) -> str:
    """The path itself, unless it is named like a side file."""
    for ending in SIDE_FILES if path.endswith(SIDE_FILES) else ():
        if path.endswith(ending) and not path.endswith("/" + ending):
            return path[: -len(ending)]
    return path


def files_of_database(path: str) -> list[str]:
    main = main_file_of(path)
    return [main, *[main + ending for ending in SIDE_FILES]]


def start_of(path: str) -> bytes:
    """The header, if the file has one."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(32)
    except OSError:
        return b""


def is_database(start: bytes) -> bool:
    return any(start.startswith(mark, at) for at, mark in _MARKS)
