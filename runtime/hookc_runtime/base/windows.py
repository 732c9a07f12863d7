"""What Windows has in place of process groups and timer signals."""

from __future__ import annotations

import ctypes
import sys
from ctypes import wintypes

assert sys.platform == "win32"

_LIMITS, _KILL_ON_CLOSE = 9, 0x2000  # JobObjectExtendedLimitInformation, and a flag in it
_JOINING = 0x0901  # the rights to set a process's quota, to end it and to resume it
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class Job:
    """A process and all that it starts, orphans included."""

    def __init__(self, pid: int, ends_with_us: bool) -> None:
        """The process must be suspended, so that no child gets away. This lets it run."""
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = _Limits(flags=_KILL_ON_CLOSE * ends_with_us)
        _kernel.SetInformationJobObject(
            self._job, _LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        process = wintypes.HANDLE(_kernel.OpenProcess(_JOINING, False, pid))
        _kernel.AssignProcessToJobObject(self._job, process)
        ctypes.WinDLL("ntdll").NtResumeProcess(process)
        _kernel.CloseHandle(process)

    def end(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)


_timer = wintypes.HANDLE()


def interrupt_after(seconds: float, again: float) -> None:
    """Has SIGINT's handler called, or with 0 no longer.

    A thread of Python's could not do it, since an expression holds the interpreter while it runs.
    """
    if _timer:
        _kernel.DeleteTimerQueueTimer(None, _timer, wintypes.HANDLE(-1))
        _timer.value = None
    if seconds and sys.maxsize > 2**32:  # with 32 bits, the timer would call it in the wrong way
        call = ctypes.pythonapi.PyErr_SetInterrupt
        times = int(seconds * 1000), int(again * 1000)
        _kernel.CreateTimerQueueTimer(ctypes.byref(_timer), None, call, None, *times, 0)
