"""Tries what hooks need on this machine: each entry for real, and the programs that rules call."""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from hookc.build.compile import Compiled
from hookc.claude_code.events import EVENTS
from hookc.claude_code.mistakes import Finding
from hookc.claude_code.settings import Entry
from hookc.language.model import Json
from hookc_runtime import process
from hookc_runtime.shell.walk import read_line

_BUILT_IN = (
    ". : [ break cd command continue echo eval exec exit export false local printf pwd read return "
    "set shift source test trap true type umask unset wait"
).split()


def probe_entry(entry: Entry, root: Path, shown: str) -> Iterator[Finding]:
    """Runs the command as the client would. A probe's payload makes the runtime carry nothing out."""
    payload: Json = {
        "hookc_probe": True,
        "session_id": "hookc-doctor",
        "cwd": str(root),
        "hook_event_name": entry.event,
    }
    if entry.event in EVENTS and EVENTS[entry.event].has_tool:
        payload.update(tool_name="Bash", tool_input={"command": "true"})
    variables = {"CLAUDE_PROJECT_DIR": str(root)}
    result = process.run(
        ["sh", "-c", entry.summary],
        str(root),
        json.dumps(payload).encode(),
        30,
        variables,
        is_hook=True,
    )
    try:
        said = str(json.loads(result.output)["systemMessage"])
    except (ValueError, LookupError, TypeError):
        said = result.failure("the entry")
    if "probe answered" not in said or "could not run" in said:
        cause = said.partition("could not run: ")[2].partition("\n")[0] or said
        message, _, fix = (
            cause.rpartition(". ") if ". " in cause else (cause, "", "Run `hookc apply --force`")
        )
        yield Finding(
            "error", "entry", f"the hook does not work: {message}", fix, f"{shown}, {entry.event}"
        )


def missing_needs(compiled: Compiled, root: Path) -> Iterator[Finding]:
    for rule in compiled.lowered["rules"]:
        options, where = rule["options"], f"rule {rule['name']}"
        commands = options.get("command", [])
        folder = root / os.path.expanduser(rule.get("folder", ""))
        for command in commands if isinstance(commands, list) else [commands]:
            for program in _programs(command.get("sh", command["text"]), folder, root):
                if not shutil.which(program):
                    yield Finding(
                        "error",
                        "missing-program",
                        f"`{program}` is not found, or not executable",
                        "Install it, or correct the command",
                        where,
                    )
        for key in ("api_key_env", "url_env"):
            if key in options and not os.environ.get(options[key]):
                yield Finding(
                    "warning",
                    "unset-variable",
                    f"${options[key]} is not set here",
                    "Export it where Claude Code starts",
                    where,
                )
        if rule["action"] == "snapshot" and not shutil.which("git"):
            yield Finding("error", "missing-program", "`git` is not found", "Install it", where)


def _programs(source: str, folder: Path, root: Path) -> Iterator[str]:
    """Only what the shell itself starts: a wrapper such as `uv run` finds programs in its own way."""
    for command in read_line(source, str(folder), str(Path.home()), str(root)).commands:
        form = next((form for form in command.forms if "=" not in form.program), None)
        if (
            form
            and form.words
            and form.words[0].known
            and form.program not in _BUILT_IN
            and not command.handed_on
        ):
            yield os.path.join(form.cwd, form.program) if "/" in form.program else form.program
