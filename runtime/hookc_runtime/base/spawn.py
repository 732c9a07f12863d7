"""Runs short programs for their output. Importing `subprocess` takes longer than most of them."""

from __future__ import annotations

import time

from hookc_runtime.base.system import os

Ended = tuple[int, bytes, bytes]  # the exit status, standard output and standard error
_KILL = 9


def outputs_of(
    commands: list[list[str]], variables: dict[str, str], given: bytes, seconds: float
) -> list[Ended]:
    """Side by side, each with `given` as its input. Raises OSError, also if the time runs out."""
    if not hasattr(os, "posix_spawnp"):
        return [_by_subprocess(argv, variables, given, seconds) for argv in commands]
    children: list[_Child] = []
    try:
        for argv in commands:
            children.append(_Child(argv, variables, given))
        _exchange(children, time.monotonic() + seconds)
    except BaseException:
        for child in children:
            os.kill(child.id, _KILL)
        raise
    finally:
        ended = [child.end() for child in children]
    return ended


class _Child:
    def __init__(self, argv: list[str], variables: dict[str, str], given: bytes) -> None:
        (own_input, self.input), *pipes = os.pipe(), os.pipe(), os.pipe()
        theirs = [own_input, *[writing for _, writing in pipes]]
        self.unsent = memoryview(given)
        self.outputs = {reading: bytearray() for reading, _ in pipes}
        self.open = {self.input, *self.outputs}
        actions = [(os.POSIX_SPAWN_DUP2, one, number) for number, one in enumerate(theirs)]
        try:
            self.id = os.posix_spawnp(argv[0], argv, variables, file_actions=actions)
        except BaseException:
            theirs += self.open
            raise
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        os.set_blocking(self.input, False)

    def serve(self, descriptor: int) -> bool:
        """False once that pipe is done with, and closed."""
        if descriptor == self.input:
            try:
                self.unsent = self.unsent[os.write(descriptor, self.unsent) :]
            except BrokenPipeError:
                self.unsent = self.unsent[:0]
            goes_on = bool(self.unsent)
        else:
            data = os.read(descriptor, 2**16)
            self.outputs[descriptor] += data
            goes_on = bool(data)
        if not goes_on:
            self.open.remove(descriptor)
            os.close(descriptor)
        return goes_on

    def end(self) -> Ended:
        for descriptor in self.open:
            os.close(descriptor)
        output, errors = map(bytes, self.outputs.values())
        return os.waitstatus_to_exitcode(os.waitpid(self.id, 0)[1]), output, errors


def _exchange(children: list[_Child], deadline: float) -> None:
    import select

    owners = {descriptor: child for child in children for descriptor in child.open}
    watch = select.poll()
    for descriptor, child in owners.items():
        watch.register(descriptor, select.POLLOUT if descriptor == child.input else select.POLLIN)
    while any(child.open for child in children):
        ready = watch.poll(max(deadline - time.monotonic(), 0) * 1000)
        if not ready:
            raise TimeoutError("it timed out")
        for descriptor, _ in ready:
            if not owners[descriptor].serve(descriptor):
                watch.unregister(descriptor)


def _by_subprocess(
    argv: list[str], variables: dict[str, str], given: bytes, seconds: float
) -> Ended:
    import subprocess

    try:
        done = subprocess.run(
            argv, env=variables, input=given, capture_output=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError("it timed out") from None
    return done.returncode, done.stdout, done.stderr
