"""Puts a snapshot's files back, byte for byte. The index, branches and stash are not touched."""

import contextlib
import os
import subprocess
from pathlib import Path

from hookc.failure import Failure
from hookc_runtime.repo import snapshots
from hookc_runtime.repo.git import git, git_environment
from hookc_runtime.repo.project import Checkout


def _entries(checkout: Checkout, tree: str) -> dict[str, tuple[str, str]]:
    """Name -> mode and blob."""
    lines = git(checkout.top, "ls-tree", "-r", "-z", tree).split("\0")[:-1]
    return {
        name: (about[:6], about.split()[2])
        for about, name in (line.split("\t", 1) for line in lines)
    }


def restore_snapshot(checkout: Checkout, snapshot: str, cause: str) -> str:
    """Returns the id of the snapshot that holds the state from before."""
    top, wanted = Path(checkout.top), _entries(checkout, f"{snapshots.prefix(checkout)}/{snapshot}")
    unseen = snapshots.left_out(checkout, snapshot)
    # Ignored files that stand in the way are saved too, since they are about to be replaced.
    above = {parent.as_posix() for name in wanted for parent in Path(name).parents[:-1]}
    links = [name for name in above if (top / name).is_symlink() or (top / name).is_file()]
    in_the_way = [
        *links,
        *(n for n in wanted if not any(n.startswith(link + "/") for link in links)),
    ]
    for name in wanted:
        if (top / name).is_dir() and not (top / name).is_symlink():
            in_the_way += [path.relative_to(top).as_posix() for path in (top / name).rglob("*")]
    saved = snapshots.save(checkout, cause, in_the_way)[0]
    present = _entries(checkout, f"{snapshots.prefix(checkout)}/{saved}")
    for name in present:
        if present[name] != wanted.get(name) and name not in unseen:
            (top / name).unlink()
            with contextlib.suppress(OSError):
                os.removedirs((top / name).parent)
    command = ["git", "cat-file", "--batch"]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, cwd=top, env=git_environment(), stdin=pipe, stdout=pipe
    ) as blobs:
        assert blobs.stdin and blobs.stdout
        for name, (mode, blob) in wanted.items():
            if present.get(name) != (mode, blob):
                blobs.stdin.write(blob.encode() + b"\n")
                blobs.stdin.flush()
                size = blobs.stdout.readline().split()[-1]
                if not size.isdigit():
                    raise Failure(
                        f"git has lost {name}. The state from before is in snapshot {saved}"
                    )
                _write(top / name, mode, blobs.stdout.read(int(size) + 1)[:-1])
    return saved


def _write(path: Path, mode: str, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        path.rmdir()
    if mode == "120000":
        path.symlink_to(os.fsdecode(data))
    else:
        permissions = 0o777 if mode == "100755" else 0o666
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, permissions), "wb") as file:
            file.write(data)
