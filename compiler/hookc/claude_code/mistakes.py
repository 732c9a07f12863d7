"""Mistakes that leave a hand-written hook dead, each with its fix."""

import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from hookc.claude_code.events import EVENTS, Event, event_named
from hookc.claude_code.matchers import names_in
from hookc.claude_code.settings import HANDLER_NEEDS, Entry, entries_in
from hookc.claude_code.tools import TOOLS, tool_named
from hookc_runtime.paths import TooLarge
from hookc_runtime.shell.arguments import arguments_of
from hookc_runtime.shell.line import Command
from hookc_runtime.shell.walk import read_line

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
_ELSEWHERE = "/\0"  # stands for the agent's current folder, which can be any
_SURELY_MILLISECONDS = 1000
_MAX_SCRIPT = 200_000


@frozen
class Finding:
    level: str  # error or warning
    code: str
    message: str
    fix: str
    where: str = ""


def mistakes_in(settings: object, shown: str, project: Path) -> Iterator[Finding]:
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else {}
    shape = 'Nest it as "hooks": {"EVENT": [{"matcher": "…", "hooks": [HANDLER]}]}'
    for key in settings if isinstance(settings, dict) else ():
        if key in EVENTS:
            yield Finding("error", "wrong-depth", f'{key} stands outside "hooks"', shape, shown)
    if not isinstance(hooks, dict):
        yield Finding("error", "wrong-depth", '"hooks" is not an object of events', shape, shown)
        return
    for name, groups in hooks.items():
        where = f"{shown}, {name}"
        if name not in EVENTS:
            close = difflib.get_close_matches(name, EVENTS, 1)
            meant = event_named(name) or (EVENTS[close[0]] if close else None)
            fix = (
                f"Rename it to {meant.name}"
                if meant
                else "Check the name, unless it is newer than this hookc"
            )
            yield Finding(
                "error" if meant else "warning",
                "unknown-event",
                f"unknown event {name}",
                fix,
                where,
            )
        for group in groups if isinstance(groups, list) else [None]:
            handlers = group.get("hooks") if isinstance(group, dict) else None
            if not isinstance(handlers, list) or any(
                not isinstance(h, dict) or "hooks" in h for h in handlers
            ):
                yield Finding(
                    "error",
                    "wrong-depth",
                    "a handler is at the wrong depth, and never runs",
                    shape,
                    where,
                )
    for entry in entries_in(settings):
        where = f"{shown}, {entry.event}" + (f" ({entry.matcher})" if entry.matcher else "")
        if not entry.summary.startswith("hookc_dir="):
            for level, code, message, fix in dict.fromkeys(_in_entry(entry, project)):
                yield Finding(level, code, message, fix, where)


_Mistake = tuple[str, str, str, str]


def _in_entry(entry: Entry, project: Path) -> Iterator[_Mistake]:
    event, handler = EVENTS.get(entry.event), entry.handler
    if event and entry.matcher not in (None, "", "*"):
        yield from _in_matcher(str(entry.matcher), event)
    needs = HANDLER_NEEDS.get(str(handler.get("type")))
    if "hooks" not in handler and (
        "type" not in handler or not all(handler.get(key) for key in needs or ())
    ):
        yield (
            "error",
            "bad-handler",
            "a handler lacks its type or its command",
            'Write {"type": "command", "command": "…"}',
        )
    timeout = handler.get("timeout")
    if (
        isinstance(timeout, int | float)
        and timeout >= _SURELY_MILLISECONDS
        and timeout % 500 == 0
        and timeout % 3600
    ):
        fix = f"Timeouts are in seconds: write {timeout / 1000:g}"
        yield "warning", "milliseconds", f"timeout {timeout} looks like milliseconds", fix
    command = handler.get("command")
    if not isinstance(command, str) or handler.get("shell") == "powershell":
        return
    source = command
    if isinstance(handler.get("args"), list):
        command = " ".join(
            '"' + str(word).replace('"', "") + '"' for word in [command, *handler["args"]]
        )
    try:
        commands = read_line(command, _ELSEWHERE, str(Path.home()), str(project)).commands
    except TooLarge:
        commands = []
    for one in commands:
        mistakes, text = _in_script(one, project)
        yield from mistakes
        source += "\n" + text
    yield from _in_source(source, event)


def _in_matcher(matcher: str, event: Event) -> Iterator[_Mistake]:
    def never(why: str, fix: str) -> _Mistake:
        return "error", "dead-matcher", f"the matcher `{matcher}` {why}", fix

    names, rule = names_in(matcher), re.match(r"(\w+)\(.*[ *:/.].*\)$", matcher)
    if (
        event.matcher == "tool_name"
        and rule
        and tool_named(rule[1])
        and not rule[0].startswith(f"{rule[1]}(.*")
    ):
        yield never(
            "is a permission rule, and a matcher tests only the tool's name",
            f'Use "matcher": "{rule[1]}", with "if": "{matcher}" in the handler',
        )
    elif names is None and event.matcher and event.name != "FileChanged":
        try:
            re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", matcher))
        except (re.error, RecursionError, OverflowError):
            yield never(
                "is not a valid regular expression",
                "A matcher tests a name, not a file: write Edit|Write, or mcp__.*",
            )
    for name in names or []:
        proper = tool_named(name)
        if event.matcher == "tool_name" and proper and proper != name:
            yield never(f"never matches {proper}: letter case counts", f"Write {proper}")
        elif (
            event.matcher == "tool_name"
            and name.startswith("mcp__")
            and name.strip("_").count("__") == 1
        ):
            yield never(
                "names an MCP server, and no tool is called just that",
                f"Write {name.rstrip('_')}__.*",
            )
        elif event.matcher == "tool_name" and name not in TOOLS and not name.startswith("mcp__"):
            yield (
                "warning",
                "dead-matcher",
                f"this hookc knows no tool `{name}`",
                "Check the tool's name",
            )
        elif event.values and name not in event.values.split():
            yield never(f"names no {event.matcher} of {event.name}", f"Use one of: {event.values}")


def _in_script(command: Command, project: Path) -> tuple[list[_Mistake], str]:
    """What is wrong with the script that a command starts, and the script's text."""
    direct = [
        form.words[0]
        for form in command.forms
        if form.words and "/" in form.program and "=" not in form.program
    ]
    arguments = arguments_of(command.forms[-1])
    through = [] if arguments.has("-c") else arguments.with_role("program")
    through += [word for word in direct if command.forms[0].program in ("uv", "npx", "bunx")]
    word = next(iter(through or direct), None)
    if word is None or not word.known or word.text == "-":
        return [], ""
    path, found = Path(command.cwd.replace(_ELSEWHERE, str(project)), word.text), []
    if word.text[0] != "/" and command.cwd.startswith(_ELSEWHERE):
        fix = f'Write "$CLAUDE_PROJECT_DIR"/{word.text.removeprefix("./")}'
        found.append(
            (
                "warning",
                "relative-path",
                f"the relative path {word.text} breaks once the agent changes folder",
                fix,
            )
        )
    if not os.path.isfile(path):
        return [
            *found,
            (
                "error",
                "missing-script",
                f"the script {word.text} is missing",
                "Create it, or correct the path",
            ),
        ], ""
    if not through and not os.access(path, os.X_OK):
        found.append(
            (
                "error",
                "not-executable",
                f"the script {word.text} is not executable",
                f"Run chmod +x {word.text}",
            )
        )
    is_small = path.stat().st_size < _MAX_SCRIPT and os.access(path, os.R_OK)
    return found, path.read_text(errors="replace") if is_small else ""


def _in_source(source: str, event: Event | None) -> Iterator[_Mistake]:
    source = re.sub(r"(?m)^\s*#.*", "", source)
    for name, field in _NEVER_SET.items():
        if re.search(rf"""(\$\{{?|environ\W+(get\W+)?|getenv\W+|env\.){name}\b""", source):
            if not re.search(rf"\b{name}=|\bread (-r )?{name}\b", source):
                fix = f"The payload comes on standard input: {name}=$(jq -r '{field}')"
                yield (
                    "error",
                    "unset-variable",
                    f"it reads ${name}, which the client never sets",
                    fix,
                )
    blocks_properly = re.search(r'exit[ (]+2\b|permissionDecision|"decision"', source)
    if event and event.blocks and "Worktree" not in event.name and not blocks_properly:
        if re.search(r"\bexit[ (]+1\b", source) and (event.gates or event.loops):
            yield (
                "warning",
                "exit-1",
                "`exit 1` does not block: the client reports an error and goes on",
                "Use `exit 2`, with the reason on standard error",
            )
