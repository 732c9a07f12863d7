"""Other programs: run with a time limit and bounded output, or left to run on their own."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO

KEPT_OUTPUT = 8 * 2**20
SHOWN_OUTPUT = 4000
CANNOT_START = (126, 127)  # what sh returns for a program that is missing or not executable
_SUSPENDED = 0x4  # Windows' CREATE_SUSPENDED


class Result:
    def __init__(self, status: int | None, output: str, errors: str, seconds: float) -> None:
        self.status = status  # None if it ran out of time
        self.output, self.errors, self.seconds = output, errors, seconds

    def failure(self, shown: str) -> str:
        """What went wrong, with the end of the output."""
        import re

        text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", self.output + self.errors).strip()
        text = "…" + text[-SHOWN_OUTPUT:] if len(text) > SHOWN_OUTPUT else text
        if self.status is None:
            how = f"timed out after {self.seconds:.3g} s"
        else:
            how = "could not start" if self.status in CANNOT_START else "failed"
            how += f" (exit {self.status})"
        return f"`{shown}` {how}" + (":\n" + text if text else ".")


def environment(extra: dict[str, str] | None = None) -> dict[str, str]:
    return {**{k: v for k, v in os.environ.items() if k != "HOOKC_PAYLOAD"}, **(extra or {})}


def run(
    argv: list[str],
    folder: str,
    payload: bytes,
    seconds: float,
    variables: dict[str, str] | None = None,
    is_hook: bool = False,
) -> Result:
    """Ends the whole process group afterwards. A user's hook script keeps its two streams
    apart and, unless it runs out of time, its children."""
    try:
        child = subprocess.Popen(
            argv,
            cwd=folder,
            env=environment(variables),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if is_hook else subprocess.STDOUT,
            bufsize=0,
            start_new_session=True,
            creationflags=_SUSPENDED if sys.platform == "win32" else 0,
        )
    except (OSError, ValueError) as error:
        return Result(127, "", str(error), seconds)
    end_all = _ender(child, is_hook)
    output, errors = bytearray(), bytearray()
    _thread(_feed, child.stdin, payload)
    streams = ((child.stdout, output), (child.stderr, errors))
    readers = [_thread(_keep_end, stream, kept) for stream, kept in streams if stream]
    status = None
    try:
        status = _wait(child, seconds, end_all)
    finally:
        if status is None or not is_hook:
            end_all()
    for reader in readers:
        reader.join(0.2)  # a child that left the group may hold the pipe for ever
    return Result(status, output.decode(errors="replace"), errors.decode(errors="replace"), seconds)


def _thread(work: Callable[..., object], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _feed(stream: IO[bytes], payload: bytes) -> None:
    with contextlib.suppress(OSError), stream:
        view = memoryview(payload)
        while view:
            view = view[stream.write(view) :]


def _keep_end(stream: IO[bytes], kept: bytearray) -> None:
    while chunk := stream.read(2**16):
        kept += chunk
        if len(kept) > 2 * KEPT_OUTPUT:  # PyPy copies the rest at each cut
            del kept[:-KEPT_OUTPUT]


def _wait(
    child: subprocess.Popen[bytes], seconds: float, end_all: Callable[[], None]
) -> int | None:
    def give_up(*_: object) -> None:
        end_all()
        os._exit(1)

    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), give_up)
    parent, deadline, waiter = os.getppid(), time.monotonic() + seconds, _thread(child.wait)
    while waiter.is_alive() and time.monotonic() < deadline:
        waiter.join(min(0.2, max(deadline - time.monotonic(), 0)))
        if os.getppid() != parent and os.getsid(0) != os.getpid():
            give_up()  # the client ended the launcher
    return child.returncode


def _ender(child: subprocess.Popen[bytes], may_outlive: bool) -> Callable[[], None]:
    """What ends the child, with all that it has started."""
    if sys.platform == "win32":
        from hookc_runtime.base.windows import Job

        return Job(child.pid, ends_with_us=not may_outlive).end

    def end_group() -> None:
        with contextlib.suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)

    return end_group


def detach(work: Callable[[], object]) -> None:
    """Does the work in a process of its own that holds none of the hook's streams."""
    if not hasattr(os, "fork"):
        work()
    elif os.fork() == 0:
        try:
            os.setsid()
            nothing = os.open(os.devnull, os.O_RDWR)
            # Only those that came from the client. Python's own, such as the cache's, are in use.
            for descriptor in range(256):
                with contextlib.suppress(OSError):
                    if os.get_inheritable(descriptor):
                        os.dup2(nothing, descriptor)
            work()
        finally:
            os._exit(0)


def in_the_end(work: Callable[[], None]) -> Callable[[], None]:
    """Returns what does the work. If the hook is killed first, a process of its own does it."""
    if not hasattr(os, "fork"):
        return work
    waiting, holding = os.pipe()

    def stand_by() -> None:
        os.close(holding)
        if not os.read(waiting, 1):
            for _ in range(3):  # what the hook started may still be at work
                with contextlib.suppress(OSError):
                    work()
                time.sleep(1)

    def finish() -> None:
        work()
        os.write(holding, b".")

    detach(stand_by)
    return finish


def start(argv: list[str], variables: dict[str, str], seconds: float) -> None:
    """Runs a program without waiting for it."""
    if hasattr(os, "fork"):
        detach(lambda: run(argv, "/", b"", seconds, variables))
    else:
        spawn(argv, variables)


def spawn(argv: list[str], variables: dict[str, str] | None = None) -> subprocess.Popen[bytes]:
    """Starts a program that outlives the hook."""
    nothing = subprocess.DEVNULL
    return subprocess.Popen(
        argv,
        cwd=os.path.abspath(os.sep),
        env=environment(variables),
        stdin=nothing,
        stdout=nothing,
        stderr=nothing,
        start_new_session=True,
    )
