"""Changing files safely: each in one step, and one hookc at a time."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

DRAFT = ".hookc-tmp"


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes a second hookc wait. The lock is on the folder itself, so it leaves no file behind."""
    if sys.platform == "win32" or not folder.is_dir():
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # some network file systems have no locks
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def write_file(path: Path, data: bytes) -> None:
    """In one step, through a symbolic link, and keeping the file's mode."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + DRAFT)
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
