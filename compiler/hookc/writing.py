"""Changing files safely: each in one step, and one hookc at a time."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hookc_runtime.base import system

DRAFT = ".hookc-tmp"


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes a second hookc wait. The lock is a temporary file, to leave the project clean."""
    from filelock import FileLock

    name = f"hookc-{system.short_hash(f'{Path.home()} {folder.resolve()}')}.lock"
    with FileLock(Path(tempfile.gettempdir(), name), mode=0o600):
        yield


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
        system.replace(str(draft), str(path))
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
