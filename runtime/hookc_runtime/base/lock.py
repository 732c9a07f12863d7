"""A lock between processes, which ends with the process that holds it."""

from __future__ import annotations

import sys
import time

from hookc_runtime.base import state
from hookc_runtime.base.system import exists, os


class Lock:
    def __init__(self, path: str) -> None:
        self.path, self._descriptor = path, -1

    def __enter__(self) -> None:
        self._take(waits=True)

    def is_held(self) -> bool:
        if not exists(self.path):
            return False
        try:
            self._take(waits=False)
        except OSError:
            return True
        finally:
            self.__exit__()
        return False

    def _take(self, waits: bool) -> None:
        self._descriptor = state.open_file(self.path, os.O_RDWR)
        if sys.platform == "win32":
            import msvcrt

            while True:  # its own way to wait gives up after ten seconds
                try:
                    return msvcrt.locking(self._descriptor, msvcrt.LK_NBLCK, 1)
                except PermissionError:
                    if not waits:
                        raise
                    time.sleep(0.05)
        else:
            import fcntl

            fcntl.flock(self._descriptor, fcntl.LOCK_EX if waits else fcntl.LOCK_SH | fcntl.LOCK_NB)

    def __exit__(self, *_: object) -> None:
        os.close(self._descriptor)
