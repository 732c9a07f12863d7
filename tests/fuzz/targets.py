"""What the fuzzer tries. Each must end in a result or a named refusal, never another exception."""

import contextlib
import functools
import tempfile
from pathlib import Path

import yaml

from hookc.agents.claude_code.samples import shell_call
from hookc.build.compile import compile_scope, rehearsals
from hookc.build.emit import emit
from hookc.build.rehearsal import facts_of, rehearse
from hookc.build.targets import Target
from hookc.failure import Failure
from hookc.language.diagnostics import Problems
from hookc.language.files import pack_names
from hookc_runtime.base.paths import TooLarge

TESTS = Path(__file__).resolve().parents[1]
_scratch = tempfile.TemporaryDirectory()
ROOT = Path(_scratch.name)


def compiled(data):
    (ROOT / "hooks.yaml").write_bytes(data)
    problems = Problems()
    scope = compile_scope(Target("project", ROOT), problems)
    return scope, problems


@functools.cache
def packs():
    return rehearsals([compiled(f"use: {pack_names()}".encode())[0]], ROOT)


def shell(data):
    """The line is only ever read."""
    text = data.decode(errors="surrogateescape")
    call = facts_of("PreToolUse", shell_call(text), packs()[0].project)
    with contextlib.suppress(TooLarge):
        for command in call.line.commands if text else []:
            call.files_of(command)
        errors = rehearse(call, packs()).errors
        assert all("more than" in error or "too many" in error for error in errors), errors


def loader(data):
    with contextlib.suppress(Failure):
        scope, problems = compiled(data)
        assert all(
            problem.headline and problem.excerpt is not None for problem in problems.sorted()
        )
        if not problems.errors:
            emit(scope)


def seeds(target):
    if target == "shell":
        kinds = yaml.safe_load((TESTS / "cases/commands.yaml").read_text())
        return [line.encode() for lines in kinds.values() for line in lines]
    rules = yaml.safe_load((TESTS.parent / "hooks.yaml.example").read_text())["rules"]
    found = [yaml.safe_dump({"rules": {"a": rule}}).encode() for rule in rules.values()]
    for path in (TESTS / "compiler/diagnostics").glob("*.yaml"):
        lines = path.read_bytes().splitlines()
        found += [path.read_bytes(), *(b"rules:\n" + line for line in lines if b": {event" in line)]
    return found
