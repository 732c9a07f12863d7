"""What git has stored: how two commits differ, what blobs hold, and how HEAD has moved."""

from __future__ import annotations

from hookc_runtime.base import system
from hookc_runtime.repo.entries import Entry, committed
from hookc_runtime.repo.git import GitError, git

_MOST_MOVES = 2000


def between(folder: str, old: str, new: str) -> dict[str, tuple[Entry, Entry]]:
    """Each file beneath the folder that differs, as each commit has it. "" is no commit at all.

    Raises GitError if one of them has gone.
    """
    if old == new:
        return {}
    ends = [
        one or git(folder, "hash-object", "-t", "tree", "--stdin").strip() for one in (old, new)
    ]
    return entries_in_diff(
        git(folder, "diff-tree", "-r", "-z", "--relative", "--no-renames", *ends)
    )


def entries_in_diff(raw: str) -> dict[str, tuple[Entry, Entry]]:
    fields = raw.split("\0")
    rows = [(about[1:].split(), name) for about, name in zip(fields[::2], fields[1::2])]
    return {name: (committed(row[0], row[2]), committed(row[1], row[3])) for row, name in rows}


def moves_of_head(folder: str, start: str) -> list[tuple[str, str, str]] | None:
    """Each move since HEAD was at `start`: from where, to where, and the reflog's words for it.

    None if the reflog does not go back so far.
    """
    options = ("--walk-reflogs", "--no-show-signature", f"-{_MOST_MOVES}", "--format=%H %gs")
    try:
        rows = [line.partition(" ") for line in git(folder, "log", *options).splitlines()]
    except GitError:
        return None
    moves = []
    for (end, _, words), (before, _, _) in zip(rows, [*rows[1:], ("", "", "")]):
        moves.append((before, end, words))
        if before == start:
            return moves[::-1]
    return None


def blobs_named(folder: str, names: list[str]) -> dict[str, tuple[str, int]]:
    """The id and the size of each that git has. A name is an id, or such as HEAD:./a.py."""
    names = [name for name in names if "\n" not in name]
    asked = "".join([name + "\n" for name in names])
    rows = git(folder, "cat-file", "--batch-check", text=asked).split("\n") if names else []
    fields = [(name, row.split(" ")) for name, row in zip(names, rows)]
    return {name: (f[0], int(f[2])) for name, f in fields if f[1:2] == ["blob"] and f[-1].isdigit()}


def read_blobs(folder: str, names: list[str], most: int) -> dict[str, bytes | None]:
    """None for one of more than `most` bytes. One that git does not have is left out."""
    blobs = blobs_named(folder, names)
    found: dict[str, bytes | None] = dict.fromkeys(blobs)
    wanted = {name: (blob, size) for name, (blob, size) in blobs.items() if size <= most}
    asked = "".join([blob + "\n" for blob, _ in wanted.values()])
    data = system.as_bytes(git(folder, "cat-file", "--batch", text=asked)) if asked else b""
    at = 0
    for name, (_, size) in wanted.items():
        at = data.index(b"\n", at) + 1
        found[name] = data[at : at + size]
        at += size + 1
    return found


def hash_files(folder: str, places: list[str], *options: str) -> list[str]:
    """The ids that git would give these files."""

    def quoted(path: str) -> str:
        escaped = path.replace("\\", "\\\\").replace('"', '\\"')
        return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"\n'

    text = "".join(map(quoted, places))
    return git(folder, "hash-object", *options, "--stdin-paths", text=text).split() if text else []


def blob_id(data: bytes, like: str = "") -> str:
    """`like` is another id of the same repository, which tells its algorithm."""
    import hashlib

    algorithm = "sha256" if len(like) > 40 else "sha1"
    return hashlib.new(algorithm, b"blob %d\0" % len(data) + data).hexdigest()
