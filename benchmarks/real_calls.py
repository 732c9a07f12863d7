"""What a person feels: all of hookc's hooks around real shell calls.

The lines are never run. In their place, every third call changes a few of the project's files.
"""

import json
import random
import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path
from platform import python_version

from benchmarks.hooks import PEERS
from benchmarks.scratch import Scratch
from benchmarks.timing import Job, compared, race, row

REPOSITORY = Path(__file__).resolve().parents[1]
CALLS = REPOSITORY.parent / "shared/data/calls.jsonl"
GUARDS = "use: [destructive, git, services, self-protect]\n"
_SAMPLE, _CHANGED = 150, 20
_SOURCES = (".py", ".js", ".ts", ".go", ".rs", ".rb", ".md")


def real_lines() -> list[str]:
    lines = [json.loads(text)["command"] for text in CALLS.read_text().splitlines()]
    return random.Random(0).sample(lines, _SAMPLE)


def around(project: Scratch, line: str) -> list[Job]:
    """The hooks before and after the call. Its output is 2 kB of text."""
    line = line.replace("{root}", str(project.root)).replace("{home}", str(project.home))
    call = {"tool_name": "Bash", "tool_input": {"command": line}, "tool_use_id": "toolu_01"}
    result = {"stdout": (REPOSITORY / "README.md").read_text()[:2000], "stderr": ""}
    jobs = [project.hook("PreToolUse", **call)]
    if project.is_hooked("PostToolUse", "Bash"):
        jobs.append(project.hook("PostToolUse", **call, tool_response=result))
    return jobs


def real_calls(base: Path, source: str = str(REPOSITORY)) -> Iterator[str]:
    """In a copy of that repository."""
    if shutil.which("node"):
        yield from _start_of_node(Scratch(base / "bare", GUARDS))
    for name, rules, goal in (
        ("`init`'s packs", "", "≥ 2"),
        ("the four guard packs", GUARDS, "≥ 4"),
    ):
        project = Scratch(base / str(len(rules)), rules, source)
        if project.is_hooked("UserPromptSubmit", ""):
            project.hook("UserPromptSubmit", prompt="go").run()
        calls = [around(project, line) for line in real_lines()]
        settled = sum(project.is_settled(jobs[0]) for jobs in calls)
        others = _beside(project, calls)
        names = project.job("git", "ls-files", "-z").run().decode().split("\0")
        files = [project.root / name for name in names if name.endswith(_SOURCES)]
        files = random.Random(0).choices(files, k=_CHANGED)
        for number, (before, *after) in enumerate(calls):
            before.run()
            for file in random.Random(number).sample(files, 3) if number % 3 == 0 else ():
                file.write_bytes(file.read_bytes() + b"\n")
            for job in (*after, *(side[number] for side in others.values())):
                job.run()
        times = sorted(sum(job.ms for job in jobs) for jobs in calls)
        own, median = statistics.mean(times), statistics.median(times)
        for other, jobs in others.items():
            theirs = statistics.mean(job.ms for job in jobs)
            wanted = goal if other == "cc-safety-net" else ""
            measured = f"{theirs:.1f} ms, {own:.1f} ms"
            yield row(other, f"all of hookc's hooks, with {name}", theirs / own, wanted, measured)
        slowest = statistics.mean(times[-max(len(times) // 100, 1) :])
        measured = f"{slowest:.1f} ms, {median:.1f} ms"
        yield row(f"The slowest 1%, with {name}", "the median", slowest / median, "≤ 5", measured)
        measured = f"{settled} of {len(calls)}"
        yield row("Before a call, no Python", "all calls", settled / len(calls), "", measured)


def _start_of_node(project: Scratch) -> Iterator[str]:
    """Most of the ratio to cc-safety-net is this one, which differs between machines."""
    node, python = project.job("node", "-e", "0"), project.bare_python()
    race(30, node, python)
    version = project.job("node", "--version").run().decode().strip()
    yield compared(f"Starting Node {version}", node, f"Python {python_version()}", python)


def _beside(project: Scratch, calls: list[list[Job]]) -> dict[str, list[Job]]:
    """The peers' one hook, and one that does nothing."""
    programs = {"A hook that does nothing": ["sh", "-c", "cat >/dev/null"]}
    programs.update({name: [name, *words] for name, words in PEERS.items() if shutil.which(name)})
    found = {
        name: [project.job(*argv, stdin=jobs[0].stdin) for jobs in calls]
        for name, argv in programs.items()
    }
    race(1, *(jobs[0] for jobs in found.values()))
    return found
