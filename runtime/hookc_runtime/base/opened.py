"""Tells whether any program has opened certain files. Only Linux can."""

from __future__ import annotations

import os
import sys

_OPEN = 0x20  # inotify's IN_OPEN


class OpenedFiles:
    def __init__(self, files: list[str]) -> None:
        self._events = -1
        if sys.platform == "linux":
            import ctypes

            library = ctypes.CDLL(None)
            self._events = library.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
            for path in files:
                library.inotify_add_watch(self._events, os.fsencode(path), _OPEN)

    def any(self) -> bool:
        try:
            return self._events >= 0 and bool(os.read(self._events, 4096))
        except BlockingIOError:
            return False

    def close(self) -> None:
        if self._events >= 0:
            os.close(self._events)
