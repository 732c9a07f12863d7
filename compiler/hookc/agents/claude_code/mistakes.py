"""Mistakes that leave a hand-written hook dead, each with its fix."""

import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from hookc.agents.claude_code.events import EVENTS, event_named
from hookc.agents.claude_code.tools import tool_named
from hookc.agents.claude_code.vocabulary import HANDLER_NEEDS
from hookc.agents.findings import Finding, finding
from hookc.agents.matchers import names_in, python_spelling
from hookc.agents.settings import Entry, entries_in
from hookc.language.vocabulary import Event
from hookc_runtime.base.paths import TooLarge
from hookc_runtime.shell.line import Command
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.walk.walker import read_line

# Variables that templates use, and the payload field that holds what they are after.
_NEVER_SET = {
    "CLAUDE_TOOL_FILE_PATH": ".tool_input.file_path",
    "CLAUDE_FILE_PATH": ".tool_input.file_path",
    "CLAUDE_FILE_PATHS": ".tool_input.file_path",
    "CLAUDE_TOOL_COMMAND": ".tool_input.command",
    "CLAUDE_TOOL_INPUT": ".tool_input",
    "CLAUDE_TOOL_OUTPUT": ".tool_response",
    "CLAUDE_TOOL_NAME": ".tool_name",
    "TOOL_INPUT": ".tool_input",
    "STDIN_JSON": ".",
}
_ELSEWHERE = "/(elsewhere)"  # stands for the agent's current folder, which can be any
_SURELY_MILLISECONDS = 1000
_MAX_SCRIPT = 200_000


def mistakes_in(settings: object, shown: str, project: Path) -> Iterator[Finding]:
    if not isinstance(settings, dict):
        return
    yield from (finding("event outside", shown, event=key) for key in settings if key in EVENTS)
    hooks = settings.get("hooks", {})
    if not isinstance(hooks, dict):
        yield finding("no object", shown)
        return
    for name, groups in hooks.items():
        where = f"{shown}, {name}"
        if name not in EVENTS:
            same = event_named(name)
            meant = [same.name] if same else difflib.get_close_matches(name, EVENTS, 1, 0.75)
            kind = "misspelt event" if meant else "unknown event"
            yield finding(kind, where, event=name, meant="".join(meant))
        if not isinstance(groups, list) or not all(map(_holds_handlers, groups)):
            yield finding("depth", where)
    for entry in entries_in(settings):
        where = f"{shown}, {entry.event}" + (f" ({entry.matcher})" if entry.matcher else "")
        if not entry.is_launcher:
            yield from (evolve(found, where=where) for found in _in_entry(entry, project))


def _holds_handlers(group: object) -> bool:
    handlers = group.get("hooks") if isinstance(group, dict) else None
    return isinstance(handlers, list) and all(
        isinstance(handler, dict) and "hooks" not in handler for handler in handlers
    )


def _in_entry(entry: Entry, project: Path) -> Iterator[Finding]:
    event, handler = EVENTS.get(entry.event), entry.handler
    if event and entry.matcher not in (None, "", "*"):
        yield from _in_matcher(str(entry.matcher), event)
    needs = ("type", *HANDLER_NEEDS.get(str(handler.get("type")), ()))
    if "hooks" not in handler and not all(handler.get(key) for key in needs):
        yield finding("handler")
    timeout = handler.get("timeout")
    if isinstance(timeout, int | float) and timeout >= _SURELY_MILLISECONDS:
        if timeout % 500 == 0 and timeout % 3600:  # round, and no whole number of hours
            yield finding("milliseconds", timeout=timeout, seconds=timeout / 1000)
    source = command = handler.get("command")
    if not isinstance(command, str) or handler.get("shell") == "powershell":
        return
    if isinstance(handler.get("args"), list):
        words = [str(word).replace('"', "") for word in (command, *handler["args"])]
        command = " ".join(f'"{word}"' for word in words)
    try:
        commands = read_line(command, _ELSEWHERE, str(Path.home()), str(project)).commands
    except TooLarge:
        commands = []
    for one in commands:
        mistakes, text = _in_script(one, project)
        yield from mistakes
        source = f"{source}\n{text}"
    yield from _in_source(str(source), event)


def _in_matcher(matcher: str, event: Event) -> Iterator[Finding]:
    of_tools = event.matcher == "tool_name"
    names, rule = names_in(matcher), re.match(r"(\w+)\((?!\.\*).*[ *:/.].*\)$", matcher)
    if of_tools and rule and tool_named(rule[1]):
        yield finding("permission rule", matcher=matcher, tool=rule[1])
    elif names is None and event.matcher and event.name != "FileChanged":
        try:
            re.compile(python_spelling(matcher))
        except (re.error, RecursionError, OverflowError):
            yield finding("bad expression", matcher=matcher)
    for name in names or []:
        if not of_tools:
            if event.values and name not in event.values.split():
                yield finding("unknown value", matcher=matcher, event=event)
        elif name.startswith("mcp__"):
            if name.strip("_").count("__") == 1:
                yield finding("bare server", matcher=matcher, server=name.rstrip("_"))
        elif not tool_named(name):
            yield finding("unknown tool", tool=name)
        elif tool_named(name) != name:
            yield finding("case", matcher=matcher, tool=tool_named(name))


def _in_script(command: Command, project: Path) -> tuple[list[Finding], str]:
    """What is wrong with the script that a command starts, and the script's text."""
    direct = [f.words[0] for f in command.forms if "/" in f.program and "=" not in f.program]
    arguments = arguments_of(command.forms[-1])
    through = [] if arguments.has("-c") else arguments.with_role("program")
    through += direct if command.forms[0].program in ("uv", "npx", "bunx") else []
    word = next(iter(through or direct), None)
    if word is None or not word.known or word.text == "-":
        return [], ""
    path, found = Path(command.cwd.replace(_ELSEWHERE, str(project)), word.text), []
    if word.text[0] != "/" and command.cwd.startswith(_ELSEWHERE):
        found.append(finding("relative", path=word.text.removeprefix("./")))
    if not os.path.isfile(path):
        return [*found, finding("no script", path=word.text)], ""
    if not through and not os.access(path, os.X_OK):
        found.append(finding("no run bit", path=word.text))
    is_small = path.stat().st_size < _MAX_SCRIPT and os.access(path, os.R_OK)
    return found, path.read_text(errors="replace") if is_small else ""


def _in_source(source: str, event: Event | None) -> Iterator[Finding]:
    source = re.sub(r"(?m)^[ \t]*#.*", "", source)
    for name, field in _NEVER_SET.items():
        if re.search(rf"""(\$\{{?|environ\W+(get\W+)?|getenv\W+|env\.){name}\b""", source):
            if not re.search(rf"\b{name}=|\bread (-r )?{name}\b", source):
                yield finding("never set", name=name, field=field)
    can_block = (
        event and (event.traits.gates or event.traits.loops) and "Worktree" not in event.name
    )
    blocks_properly = re.search(r'exit[ (]+2\b|permissionDecision|"decision"', source)
    if can_block and not blocks_properly and re.search(r"\bexit[ (]+1\b", source):
        yield finding("exit 1")
