import os
import sys
from pathlib import Path

import click

from hookc.build.compile import rehearsals
from hookc.build.rehearsal import file_call, shell_call
from hookc.build.targets import likely_project
from hookc.claude_code.events import EVENTS, Event, event_named
from hookc.claude_code.json_text import parse_json
from hookc.commands.shared import compile_all, is_applied, scope_option, targets_in_force
from hookc.failure import Failure, read_text
from hookc.insight.explanation import explanation, show_explanation
from hookc.language.diagnostics import nearest
from hookc.language.model import Json
from hookc.terminal import say_json
from hookc_runtime.payload import Call


@click.command("explain")
@click.argument("text", required=False)
@scope_option
@click.option("--event", "event_name", metavar="EVENT", help="By default PreToolUse.")
@click.option("--write", metavar="PATH", help="Explain a Write of PATH, with TEXT as its content.")
@click.option("--read", metavar="PATH", help="Explain a Read of PATH.")
@click.option("--payload", metavar="FILE", help="Explain this hook payload; - is standard input.")
@click.option("--json", "as_json", is_flag=True, help="Print the explanation as JSON.")
def command(
    text: str | None,
    scope: str | None,
    event_name: str | None,
    write: str | None,
    read: str | None,
    payload: str | None,
    as_json: bool,
) -> None:
    """Show which rules fire for a shell line or prompt, and why. Carries nothing out."""
    data = _payload(payload) if payload else {}
    name = event_name or str(data.get("hook_event_name", "PreToolUse"))
    event = event_named(name)
    if event is None:
        raise Failure(f"unknown event `{name}`{nearest(name, EVENTS)}")
    data = {"cwd": Path.cwd().as_posix(), **data, **_subject(event, text, write, read)}
    if event.has_tool and "tool_name" not in data:
        raise Failure("say what to explain: a shell line, --write, --read or --payload")
    compiled = compile_all(targets_in_force(scope))
    scopes = rehearsals(compiled, likely_project(Path.cwd()))
    found = explanation(Call(event.name, data, scopes[0].project), scopes)
    if as_json:
        say_json({**found, "applied": is_applied(compiled)})
    else:
        show_explanation(found)
        is_applied(compiled)


def _payload(name: str) -> Json:
    piped = name == "-"
    text = sys.stdin.buffer.read().decode(errors="replace") if piped else read_text(Path(name))
    data = parse_json(text, name)
    if not isinstance(data, dict):
        raise Failure(f"{name}: a payload is a JSON object")
    return data


def _subject(event: Event, text: str | None, write: str | None, read: str | None) -> Json:
    path = write or read
    if path and (not event.has_tool or (write and read)):
        raise Failure("give one of --write and --read, with an event that has a tool call")
    if path:
        return file_call(
            "Write" if write else "Read",
            os.path.join(Path.cwd(), os.path.expanduser(path)),
            text or "",
        )
    if text is None:
        return {}
    if event.has_tool:
        return shell_call(text)
    field = next(
        (f for f in ("prompt", "last_assistant_message", event.matcher) if f in event.fields), ""
    )
    if not field:
        raise Failure(f"{event.name} has no text of its own. Use --payload")
    return {field: text}
