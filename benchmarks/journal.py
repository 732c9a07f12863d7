"""What the journal's checkpoints cost."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scratch import Scratch
from benchmarks.timing import Job, compared, race, row

RULES = "use: [undo, git]"


def journal(base: Path) -> Iterator[str]:
    for files in (1000, 100_000):
        yield from _nothing_new(_with_files(base / str(files), files), files)
    yield from _beside_large_data(_with_files(base / "data", 1000))
    yield from _after_many_calls(base)
    yield from _beside_ignored_files(base)
    yield from _runs_of_git_status(base / "counted")
    yield from _beside_a_busy_folder(base / "busy")


def _with_files(base: Path, files: int) -> Scratch:
    project = Scratch(base, RULES)
    (project.root / ".gitignore").write_text("data\n")
    for number in range(files):
        path = project.root / f"src/{number // 100}/{number}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"{number}\n")
    project.commit()
    return project


def _nothing_new(project: Scratch, files: int) -> Iterator[str]:
    call, start = project.bash("make"), project.bash("git push -f")
    status = project.job("git", "status")
    race(15, call, start, status)
    measured = f"{call.ms:.1f} ms - {start.ms:.1f} ms, {status.ms:.1f} ms"
    case = f"A checkpoint of {files:,} files, less the runtime's start"
    yield row(case, "`git status`", (call.ms - start.ms) / status.ms, "≤ 1.5", measured)
    megabytes = call.megabytes()
    yield row("Its memory", "60 MB", megabytes / 60, "≤ 1", f"{megabytes:.0f} MB")


def _beside_large_data(project: Scratch) -> Iterator[str]:
    (project.root / "data").mkdir()
    for number in range(1000):
        with (project.root / f"data/{number}").open("wb") as file:
            file.write(str(number).encode())
            file.truncate(10**7)
    call = project.bash("make")
    assert b"no room for data/" in call.run()
    case = "The first checkpoint beside 10 GB of ignored data"
    yield row(case, "2 s", call.ms / 2000, "≤ 1", f"{call.ms:,.0f} ms")


def _after_many_calls(base: Path) -> Iterator[str]:
    used, fresh = _with_files(base / "used", 1000), _with_files(base / "fresh", 1000)
    for number in range(2000):
        (used.root / "notes").write_text(str(number))
        used.bash("make").run()
    late, early = used.bash("make"), fresh.bash("make")
    race(30, late, early)
    yield compared("A call after 2,000 that changed a file", late, "the first", early, "≤ 1.15")


def _around(project: Scratch) -> tuple[Job, Job]:
    """The hooks before and after a call that may write anything."""
    call = {"tool_name": "Bash", "tool_input": {"command": "make"}, "tool_use_id": "toolu_01"}
    return project.hook("PreToolUse", **call), project.hook("PostToolUse", **call, tool_response={})


def _beside_ignored_files(base: Path) -> Iterator[str]:
    plain = _around(_with_files(base / "plain", 100))
    for files, goal in ((15_000, "≤ 1.3"), (150_000, "≤ 2")):
        project = _with_files(base / f"ignored{files}", 100)
        for number in range(files):
            path = project.root / f"data/{number // 500}/{number}.csv"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{number}\n")
        prompt, beside = project.hook("UserPromptSubmit", prompt="go"), _around(project)
        for job in [prompt, *beside] * 10:  # the first copies are spread over several calls
            job.run()
        for job in (*plain, *beside):
            job.seconds.clear()
        for job in [*plain, *beside] * 15:
            job.run()
        slow, quick = (sum(job.ms for job in pair) for pair in (beside, plain))
        case = f"A call beside {files:,} unchanged ignored files"
        yield row(case, "none", slow / quick, goal, f"{slow:.0f} ms, {quick:.0f} ms")
        megabytes = max(job.megabytes() for job in (prompt, *beside))
        yield row("Its turn's memory", "100 MB", megabytes / 100, "≤ 1", f"{megabytes:.0f} MB")


def _runs_of_git_status(base: Path) -> Iterator[str]:
    check = "{event: Stop, match: {changed: '**'}, require: make}"
    project = Scratch(base, f"{RULES}\nrules: {{check: {check}}}")
    project.commit()
    project.hook("UserPromptSubmit", prompt="go").run()
    (base / "git").write_text(f'#!/bin/sh\necho "$*" >> {base}/runs\n{shutil.which("git")} "$@"\n')
    (base / "git").chmod(0o755)
    project.env["PATH"] = f"{base}:{project.env['PATH']}"
    project.bash("make").run()
    runs = sum("status" in line.split() for line in (base / "runs").read_text().splitlines())
    yield row("Runs of `git status` before a call", "one", runs, "≤ 1", str(runs))


def _beside_a_busy_folder(base: Path) -> Iterator[str]:
    """A server rewrites 60 files of 8 kB between the calls, and during them."""
    project, sizes = _with_files(base, 100), {}
    (project.root / "data").mkdir()
    for number in range(1, 1001):
        for hook in _around(project):
            for name in range(60):
                (project.root / f"data/{name}").write_bytes(os.urandom(8000))
            hook.run()
        if number in (100, 1000):
            store = project.job("du", "-sk", f"{base}/.local/state/hookc/hookc-undo")
            sizes[number] = int(store.run().split()[0])
    case = "The store after 1,000 calls beside a busy data folder"
    measured = f"{sizes[1000]:,} kB, {sizes[100]:,} kB"
    yield row(case, "100 calls", sizes[1000] / sizes[100], "≤ 1.2", measured)
