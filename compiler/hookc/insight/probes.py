"""Tries what hooks need on this machine: each entry for real, and the programs that rules call."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from shutil import which

from hookc.agents.claude_code.samples import probe
from hookc.agents.findings import Finding, finding
from hookc.agents.profile import Profile
from hookc.agents.settings import Entry
from hookc.build.lowering.compile import Compiled
from hookc_runtime.base import process, shells, system
from hookc_runtime.shell.walk.walker import read_line

_BUILT_IN = (
    ". : [ break cd command continue echo eval exec exit export false local printf pwd read return "
    "set shift source test trap true type umask unset wait"
).split()


def probe_entry(entry: Entry, agent: Profile, root: Path, shown: str) -> Iterator[Finding]:
    """Runs the command as the client would. On a probe the runtime carries nothing out."""
    payload = probe(agent.common_event(entry.event), root)
    argv, variables = as_the_client_runs(entry, agent), {agent.root_variable or "PWD": str(root)}
    result = process.run(argv, str(root), json.dumps(payload).encode(), 30, variables, is_hook=True)
    said = "\n".join(re.findall(r'"\[?hookc\]? (.*?)(?<!\\)"', result.output))
    said = said or result.errors.strip() or result.failure("the entry")
    said = said.replace("\\n", "\n")
    if "probe answered" not in said or "could not run" in said:
        cause = said.partition("could not run: ")[2].partition("\n")[0] or said
        cause, fix = cause.rsplit(". ", 1) if ". " in cause else (cause, "Run `hookc apply`")
        yield finding("entry", f"{shown}, {entry.event}", cause=cause, fix=fix)


def as_the_client_runs(entry: Entry, agent: Profile) -> list[str]:
    shell = shells.find_sh()
    if shell and not (system.WINDOWS and agent.is_translated):
        return [shell, "-c", entry.summary]
    policy = [] if agent.is_translated else ["-ExecutionPolicy", "Bypass"]
    return [which("pwsh") or "powershell", "-NoProfile", *policy, "-Command", entry.on_windows]


def missing_needs(compiled: Compiled, root: Path) -> Iterator[Finding]:
    for rule in compiled.lowered["rules"]:
        options, where = rule["options"], f"rule {rule['name']}"
        commands = options.get("command", [])
        folder = root / os.path.expanduser(rule.get("folder", ""))
        programs = ["git"] if rule["action"] == "snapshot" else []
        for command in commands if isinstance(commands, list) else [commands]:
            source = command.get("sh", command["text"])
            programs += _programs(source, folder, root)
            if not shells.find_sh() and not shells.is_simple(source):
                yield finding("no sh", where)
        yield from (finding("no program", where, program=p) for p in programs if not which(p))
        for key in ("api_key_env", "url_env"):
            if key in options and not os.environ.get(options[key]):
                yield finding("no variable", where, name=options[key])


def _programs(source: str, folder: Path, root: Path) -> Iterator[str]:
    """Only what the shell itself starts: a wrapper such as `uv run` has its own way to look."""
    for command in read_line(source, str(folder), str(Path.home()), str(root)).commands:
        form = next((form for form in command.forms if "=" not in form.program), None)
        if not form or not form.words or not form.words[0].known or command.handed_on:
            continue
        if form.program not in _BUILT_IN:
            yield os.path.join(form.cwd, form.program) if "/" in form.program else form.program
