"""How often `hookc init`'s hooks interrupt real work. Calls are only shown to them, never run."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.scratch import Scratch
from benchmarks.timing import row
from hookc.agents.claude_code.transcripts import tool_calls

Call = dict[str, Any]  # cwd, tool_name and tool_input
TOOLS = ("Bash", "Edit", "MultiEdit", "Write")
ON_PURPOSE = "git/no-verify"  # agents do skip checks, and that is what the rule is for
_SAMPLES = 5
_EVERYDAY = r"(?:test|lint|build|check|typecheck|fmt|format|ci)(?:[:_-][\w:-]+)?"


def work(base: Path, repository: str, transcripts: str) -> Iterator[str]:
    """The shell calls and edits in a folder of Claude Code's transcripts."""
    project = Scratch(base, source=repository)
    calls = _recorded_calls(Path(transcripts), project)
    yield from _interruptions(Path(repository).name, project, calls, "≤ 0.5")


def projects(base: Path, *repositories: str) -> Iterator[str]:
    """Each project's own test, lint and build commands."""
    for number, repository in enumerate(repositories):
        project = Scratch(base / str(number), source=repository)
        calls = [
            {"cwd": str(project.root), "tool_name": "Bash", "tool_input": {"command": line}}
            for line in dict.fromkeys(_own_commands(project.root))
        ]
        yield from _interruptions(Path(repository).name, project, calls, "")


def _recorded_calls(folder: Path, project: Scratch) -> Iterator[Call]:
    """Each once, with the copy's root and home in place of the recorded ones."""
    seen = set()
    for transcript in sorted(folder.rglob("*.jsonl")):
        calls = [(own_id, call) for own_id, _, call in tool_calls(transcript) if call["cwd"]]
        root = min((call["cwd"] for _, call in calls), key=len, default="")
        places = {root: str(project.root), "/".join(root.split("/")[:3]): str(project.home)}
        recorded = re.compile("|".join(map(re.escape, places)))
        for own_id, call in calls:
            if call["tool_name"] in TOOLS and own_id not in seen:
                seen.add(own_id)
                pieces = re.split(f"({recorded.pattern})", json.dumps(call))
                yield json.loads("".join(places.get(piece, piece) for piece in pieces))


def _own_commands(root: Path) -> Iterator[str]:
    def named_in(name: str, shape: str) -> list[str]:
        text = (root / name).read_text(errors="replace") if (root / name).is_file() else ""
        return list(dict.fromkeys(re.findall(shape.replace("NAME", f"({_EVERYDAY})"), text)))

    locks = {"bun.lock": "bun", "bun.lockb": "bun", "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn"}
    manager = next((tool for lock, tool in locks.items() if (root / lock).exists()), "npm")
    if (root / "package.json").exists():
        yield from (f"{manager} install", f"{manager} test")
    if (root / "Makefile").exists():
        yield from ("make", "make test", "make clean")
    for tool, name, shape in (
        (f"{manager} run", "package.json", '"NAME": *"'),
        ("make", "Makefile", "(?m)^NAME *:"),
        ("just", "justfile", "(?m)^@?NAME(?: [^:=]*)?:"),
        ("just", "Justfile", "(?m)^@?NAME(?: [^:=]*)?:"),
        ("task", "Taskfile.yml", "(?m)^  NAME:$"),
        ("task", "Taskfile.yaml", "(?m)^  NAME:$"),
        ("mise run", "mise.toml", r'(?m)^\[tasks\."?NAME'),
        ("mise run", "tasks.toml", r'(?m)^\["?NAME'),
        ("deno task", "deno.json", '"NAME": *"'),
        ("composer", "composer.json", '"NAME": *"'),
    ):
        yield from (f"{tool} {task}" for task in named_in(name, shape))


def _interruptions(name: str, project: Scratch, calls: Iterable[Call], goal: str) -> Iterator[str]:
    def rules_for(call: Call) -> list[tuple[str, str]]:
        if not project.is_hooked("PreToolUse", call["tool_name"]):
            return []
        job = project.hook("PreToolUse", tool_use_id="toolu_01", **call)
        answer = json.loads(job.output() or "{}").get("hookSpecificOutput", {})
        if answer.get("permissionDecision") not in ("ask", "deny"):
            return []
        reason = answer["permissionDecisionReason"]
        return re.findall(r"(?m)^\[([^]]+)\] (.*)", reason) or [("hookc", reason)]

    listed = list(calls)
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(rules_for, listed))
    samples = defaultdict(list)
    for call, rules in zip(listed, found, strict=True):
        subject = call["tool_input"].get("command") or call["tool_input"].get("file_path")
        for rule, reason in rules:
            samples[rule].append(
                f"{subject!r:.200} — {reason:.300}".replace(f"{project.root}/", "")
            )
    counted = sum(any(rule != ON_PURPOSE for rule, _ in rules) for rules in found)
    percent = 100 * counted / max(len(listed), 1)
    yield row(f"Interrupted in {name}", "100 calls", percent, goal, f"{counted} of {len(listed):,}")
    for rule, texts in sorted(samples.items(), key=lambda pair: -len(pair[1])):
        yield f"  {rule}: {len(texts)}"
        yield from (f"    {text}" for text in list(dict.fromkeys(texts))[:_SAMPLES])
