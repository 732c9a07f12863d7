"""Times whole processes, interleaved so that the machine's mood hits all alike."""

import os
import random
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Job:
    argv: list[str]
    cwd: Path
    env: dict[str, str]
    stdin: bytes = b""
    seconds: list[float] = field(default_factory=list)

    def run(self) -> bytes:
        started = time.perf_counter()
        done = subprocess.run(
            self.argv, cwd=self.cwd, env=self.env, input=self.stdin, capture_output=True
        )
        self.seconds.append(time.perf_counter() - started)
        if done.returncode or (self.argv[0] == "sh" and b"could not run" in done.stdout):
            raise RuntimeError(f"{self.argv} failed: {done.stdout!r} {done.stderr!r}")
        return done.stdout

    def output(self) -> bytes:
        """Untimed, and whatever its exit status."""
        return subprocess.run(
            self.argv, cwd=self.cwd, env=self.env, input=self.stdin, capture_output=True
        ).stdout

    @property
    def ms(self) -> float:
        return statistics.median(self.seconds) * 1000

    def megabytes(self) -> float:
        """The largest resident size of any of its processes, by GNU time."""
        timed = ["/usr/bin/time", "-f", "%M", *self.argv]
        done = subprocess.run(
            timed, cwd=self.cwd, env=self.env, input=self.stdin, capture_output=True, check=True
        )
        return int(done.stderr.split()[-1]) / 1024


def race(rounds: int, *jobs: Job) -> None:
    """Runs each once to warm its caches, then all in a shuffled order, round after round."""
    os.sync()
    for job in jobs:
        job.run()
        job.seconds.clear()
    shuffler = random.Random(0)
    for _ in range(rounds):
        for job in shuffler.sample(jobs, len(jobs)):
            job.run()


def row(case: str, base: str, ratio: float, goal: str, measured: str) -> str:
    """`goal` is "≤ N", "≥ N", or empty."""
    met = goal and (ratio <= float(goal[2:]) if goal[0] == "≤" else ratio >= float(goal[2:]))
    verdict = "" if not goal else "yes" if met else "**no**"
    return f"| {case} | {base} | {ratio:.2f} | {goal} | {verdict} | {measured} |"


def compared(case: str, job: Job, base: str, other: Job, goal: str = "") -> str:
    return row(case, base, job.ms / other.ms, goal, f"{job.ms:,.1f} ms, {other.ms:,.1f} ms")
