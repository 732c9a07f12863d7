"""One hook run, with the packs of `hookc init`."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scratch import PYTHON, Scratch
from benchmarks.timing import compared, race

DENIED = "git -C . push origin main --force"
PASSED = 'cd src && grep -rn "parse_.*date" "$PWD" | head -20'
PEERS = {"cc-safety-net": ["hook", "--coding-cli"], "nah": ["_claude-hook"]}


def calls(base: Path) -> Iterator[str]:
    project = Scratch(base)
    settled, denied, passed = map(project.bash, ("git status", DENIED, PASSED))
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
    yield compared("The runtime denies", denied, "`python3 -IS -c pass`", python, "≤ 2")
    yield compared("The runtime passes", passed, "`python3 -IS -c pass`", python, "≤ 2")
    for name, peer in peers.items():
        yield compared(f"{name}, on the denied call", peer, "hookc", denied, "≥ 5")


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
