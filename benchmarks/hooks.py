"""One hook run, with the packs of `hookc init`."""

import json
import os
import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scratch import PYTHON, Scratch
from benchmarks.timing import compared, race, row

EVERYDAY = Path(__file__).resolve().parents[2] / "shared/cases/everyday.txt"
DENIED = "git -C . push origin main --force"
PASSED = 'cd src && grep -rn "parse_.*date" . | head -20'
PEERS = {"cc-safety-net": ["hook", "--coding-cli"], "nah": ["_claude-hook"]}
_EDITED = ("src/app.py", "README.md", "tests/test_dates.py", "web/index.tsx", "package.json")


def calls(base: Path) -> Iterator[str]:
    project = Scratch(base)
    settled, denied, passed = map(project.bash, ("npm run build", DENIED, PASSED))
    assert project.is_settled(settled) and not project.is_settled(passed)
    assert b'"deny"' in denied.run()
    nothing, python = project.job("sh", "-c", "cat >/dev/null"), project.bare_python()
    nothing.stdin = settled.stdin
    peers = {
        name: project.job(program, *arguments, stdin=denied.stdin)
        for name, arguments in PEERS.items()
        if (program := shutil.which(name))
    }
    for peer in peers.values():
        assert b"permissionDecision" in peer.run()
    race(200, settled, denied, passed, nothing, python, *peers.values())
    yield compared("No rule can match", settled, "`sh -c 'cat >/dev/null'`", nothing, "≤ 1.5")
    yield compared("The runtime denies", denied, "`python3 -IS -c pass`", python, "≤ 1.6")
    yield compared("The runtime passes", passed, "`python3 -IS -c pass`", python, "≤ 1.6")
    for name, peer in peers.items():
        yield compared(f"{name}, on the denied call", peer, "hookc", denied, "≥ 5")


def share(base: Path) -> Iterator[str]:
    if not EVERYDAY.exists():
        yield "| Share settled by the launcher | | | | | skipped: ../shared is absent |"
        return
    project = Scratch(base)
    code = 'def parse(text):\n    return datetime.strptime(text, "%Y-%m-%d")\n'
    edits = [
        project.tool(tool, file_path=f"{project.root}/{name}", **given)
        for name in _EDITED
        for tool, given in (
            ("Edit", {"old_string": "pass", "new_string": code, "replace_all": False}),
            ("Write", {"content": code * 30}),
        )
    ]
    lines = [project.bash(line) for line in EVERYDAY.read_text().splitlines()]
    for name, jobs in (("everyday lines", lines), ("ordinary edits", edits)):
        settled = sum(map(project.is_settled, jobs))
        measured = f"{settled} of {len(jobs)}"
        yield row("Settled by the launcher", f"all {name}", settled / len(jobs), "≥ 0.5", measured)


def everyday(base: Path) -> Iterator[str]:
    if not EVERYDAY.exists():
        yield "| Mean over everyday lines | | | | | skipped: ../shared is absent |"
        return
    for more, goal in (("", "≤ 2.5"), ("safe-commands", "≤ 5")):
        project = Scratch(base / (more or "init"))
        scripts = {"test": "vitest run", "build": "tsc", "lint": "eslint ."}
        (project.root / "package.json").write_text(json.dumps({"scripts": scripts}))
        if more:
            project.hookc("add", more).run()
            project.hookc("apply").run()
        jobs = [project.bash(line) for line in EVERYDAY.read_text().splitlines()]
        nothing = [project.job("sh", "-c", "cat >/dev/null", stdin=job.stdin) for job in jobs]
        race(10, *jobs, *nothing)
        mean, other = (statistics.mean(job.ms for job in side) for side in (jobs, nothing))
        case = "Mean over everyday lines" + f", with `{more}`" * bool(more)
        yield row(case, "a no-op hook", mean / other, goal, f"{mean:.1f} ms, {other:.1f} ms")


def surroundings(base: Path) -> Iterator[str]:
    plain, shimmed, frozen = (Scratch(base / name) for name in ("a", "b", "c"))
    jobs = [project.bash(DENIED) for project in (plain, shimmed, frozen)]
    # As pyenv's does, the shim goes through bash before it reaches Python.
    shim = shimmed.home / "python3"
    shim.write_text(f'#!/usr/bin/env bash\nsleep 0.08\nexec {PYTHON} "$@"\n')
    shim.chmod(0o755)
    jobs[1].env["PATH"] = f"{shim.parent}:{os.environ['PATH']}"
    frozen.job("chmod", "-R", "a-w", ".").run()
    before = sorted(frozen.root.rglob("*"))
    race(200, *jobs)
    assert sorted(frozen.root.rglob("*")) == before  # root could write there all the same
    frozen.job("chmod", "-R", "u+w", ".").run()
    yield compared("Behind an 80 ms shim", jobs[1], "no shim", jobs[0], "≤ 1.15")
    yield compared("In a read-only checkout", jobs[2], "a writable one", jobs[0], "≤ 1.15")
