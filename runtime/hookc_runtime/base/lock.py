"""A lock between processes, which ends with the process that holds it."""

from __future__ import annotations

import os
import sys

from hookc_runtime.base import state


class Lock:
    def __init__(self, path: str) -> None:
        self.path, self._descriptor = path, -1

    def __enter__(self) -> None:
        self._descriptor = state.open_file(self.path, os.O_RDWR)
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(self._descriptor, msvcrt.LK_LOCK, 1)  # it tries for ten seconds
        else:
            import fcntl

            fcntl.flock(self._descriptor, fcntl.LOCK_EX)

    def __exit__(self, *_: object) -> None:
        os.close(self._descriptor)
