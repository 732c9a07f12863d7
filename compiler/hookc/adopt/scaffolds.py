"""Starter scripts for `hookc add`. Each decides nothing until it is edited."""

import json
import re
import textwrap

from attrs import field, frozen

from hookc.adopt.templating import fill
from hookc.agents.claude_code.events import EVENTS, event_named
from hookc.language.model import Json
from hookc.language.vocabulary import Event
from hookc_runtime.agents.claude_code.reply import reply
from hookc_runtime.model.answer import Answer


@frozen
class Scaffold:
    name: str
    event: Event
    when: str
    field_name: str = "cwd"  # the payload field that the examples read
    match: Json = field(factory=dict)
    every: str = ""

    @property
    def matcher(self) -> str:
        tools = "Bash" if "command" in self.match else next(iter(self.match.values()), "*")
        return "|".join(tools) if isinstance(tools, list) else str(tools)

    def rule(self, path: str) -> Json:
        script = {"path": path, "every": self.every} if self.every else path
        return {
            "event": self.event.name,
            **({"match": self.match} if self.match else {}),
            "script": script,
        }


def _on_tool(
    name: str, event: str, when: str, tool: str | list[str], field_name: str, every: str = ""
) -> Scaffold:
    return Scaffold(name, EVENTS[event], when, f"tool_input.{field_name}", {"tool": tool}, every)


_BEFORE, _AFTER = "PreToolUse", "PostToolUse"
# fmt: off
_ALL = (
    Scaffold("on_start", EVENTS["SessionStart"], "when a conversation starts", "source"),
    Scaffold("on_user_prompt", EVENTS["UserPromptSubmit"], "when a prompt is sent", "prompt"),
    _on_tool("on_bash", _BEFORE, "before a shell command", "Bash", "command"),
    Scaffold("on_git_commit", EVENTS[_BEFORE], "before a git commit", "tool_input.command",
             {"command": {"program": "git commit"}}),
    _on_tool("on_read", _BEFORE, "before a file is read", "Read", "file_path"),
    _on_tool("on_ask_user", _BEFORE, "before the user is asked", "AskUserQuestion", "questions"),
    _on_tool("on_plan", _BEFORE, "before a plan is presented", "ExitPlanMode", "plan"),
    _on_tool("on_edit", _AFTER, "after an Edit", "Edit", "file_path"),
    _on_tool("on_multiedit", _AFTER, "after a MultiEdit", "MultiEdit", "file_path"),
    _on_tool("on_write", _AFTER, "after a Write", "Write", "file_path"),
    _on_tool("on_todo_complete", _AFTER, "after the to-do list is updated", "TodoWrite", "todos"),
    _on_tool("on_task_complete", _AFTER, "after a subagent's task", "Task", "description"),
    Scaffold("on_precompact", EVENTS["PreCompact"], "before compaction", "trigger"),
    Scaffold("on_stop", EVENTS["Stop"], "when the agent wants to stop", "last_assistant_message"),
    _on_tool("on_snapshot", _AFTER, "after edits, at most once in 10 minutes",
             ["Edit", "MultiEdit", "Write"], "file_path", "10m"),
)
# fmt: on
SCAFFOLDS = {scaffold.name: scaffold for scaffold in _ALL}


def scaffold_named(name: str) -> Scaffold | None:
    name = name.lower().replace("-", "_")
    event = event_named(name.removeprefix("on_").replace("_", ""))
    if name in SCAFFOLDS or event is None:
        return SCAFFOLDS.get(name)
    own = re.sub(r"(?<!^)(?=[A-Z])", "_", event.name).lower()
    match = {"file_path": ".envrc"} if event.name == "FileChanged" else {}  # it must name a file
    return Scaffold(own, event, event.summary, event.matcher or event.fields[0], match)


def _answers(event: Event) -> list[tuple[str, str]]:
    """What a script can print on this event, made by the code that answers for rules."""
    found = []
    for kind, purpose, text in (
        ("deny", "Block, with a reason", "Not now."),
        ("ask", "Make the client ask the user", "Are you sure?"),
        ("context", "Tell the model something", "Mind the style guide."),
        ("warn", "Tell the user something", "The hook ran."),
    ):
        answer = Answer()
        answer.say(kind, "", text)
        printed = reply(event.name, None, answer)[0].replace("[] ", "").strip()
        if kind in event.actions and printed:
            found.append((purpose, printed))
    return found


def script_text(scaffold: Scaffold, python: bool) -> str:
    event = scaffold.event
    answers = _answers(event)
    return fill(
        "script.py.j2" if python else "script.sh.j2",
        scaffold=scaffold,
        event=event,
        fields=textwrap.wrap(
            ", ".join(["session_id", "cwd", "transcript_path", *event.own_fields.split()]), 76
        ),
        answers=answers,
        spread=[
            (purpose, json.dumps(json.loads(text), indent=4).replace("true", "True").splitlines())
            for purpose, text in answers
        ],
        steps=scaffold.field_name.split("."),
    )
