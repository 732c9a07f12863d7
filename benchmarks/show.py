"""What `hookc show` and several conversations cost."""

import json
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scratch import Scratch
from benchmarks.timing import Job, compared, race


def show(base: Path) -> Iterator[str]:
    late, early = (_after(base / str(calls), calls) for calls in (10_000, 100))
    race(15, late, early)
    yield compared("`hookc show` after 10,000 calls", late, "100 calls", early, "≤ 1.5")


def _turn(project: Scratch, calls: int) -> None:
    project.hook("UserPromptSubmit", prompt="go").run()
    call = {"tool_name": "Bash", "tool_input": {"command": "make"}}
    for _ in range(calls):
        project.hook("PreToolUse", **call).run()
        (project.root / "notes").write_text(f"{time.time()}\n")
        project.hook("PostToolUse", **call, tool_response={}).run()
    project.hook("Stop").run()


def _after(base: Path, calls: int) -> Job:
    """A hundred calls are real. The others are copies of what those stored."""
    project = Scratch(base, "use: [undo, git]")
    project.commit()
    _turn(project, 100)
    state = base / ".local/state/hookc"
    log = state / "log/hookc.jsonl"
    log.write_bytes(log.read_bytes() * (calls // 100))
    for record in sorted(state.glob("hookc-undo/*/*/records/*")):
        for copy in range(1, calls // 100):
            record.with_name(f"{1900 + copy}{record.name[4:]}").write_bytes(record.read_bytes())
    time.sleep(3)
    _turn(project, 10)
    job = project.hookc("show", "--json")
    assert len(json.loads(job.run())["files"]) == 1
    return job


def conversations(base: Path) -> Iterator[str]:
    projects = [_shared_by(base / str(count), count) for count in (20, 1)]
    for line in ("make", "git commit -m Done src/0.py"):
        call = {"session_id": "s0", "tool_name": "Bash", "tool_input": {"command": line}}
        many, one = (project.hook("PreToolUse", **call) for project in projects)
        race(40, many, one)
        yield compared(f"`{line}` among 20 live conversations", many, "one", one, "≤ 1.2")


def _shared_by(base: Path, count: int) -> Scratch:
    project = Scratch(base)
    project.commit()
    for number in range(20):
        call = {"session_id": f"s{number % count}", "tool_name": "Bash"}
        project.hook("PreToolUse", **call, tool_input={"command": "make"}).run()
        (project.root / f"src/{number}.py").write_text("changed\n")
        project.hook("PostToolUse", **call, tool_input={"command": "make"}, tool_response={}).run()
    return project
