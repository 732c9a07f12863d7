"""Payloads made up in Claude Code's form: for examples, `explain` and `doctor`."""

import os
from pathlib import Path

from hookc.agents.claude_code.tools import tool_named
from hookc.agents.profile import Profile
from hookc.failure import Failure
from hookc.language.model import Json, Rule
from hookc.language.vocabulary import Event
from hookc_runtime.agents.payload import FILE_TOOLS, SHELL_TOOLS
from hookc_runtime.model.events import Traits

EVENT_FIELD = "hook_event_name"


def shell_call(command: str, in_powershell: bool = False) -> Json:
    tool = "PowerShell" if in_powershell else "Bash"
    return {"tool_name": tool, "tool_input": {"command": command}}


def file_call(tool: str, path: str, content: str = "") -> Json:
    more = {"content": content} if tool == "Write" else {}
    return {"tool_name": tool, "tool_input": {"file_path": path, **more}}


def example_call(rule: Rule, short: dict[str, str], data: Json) -> Json:
    """The tool call that an example's short forms and fields stand for."""
    given = data.get("tool_input")
    fields: Json = given if isinstance(given, dict) else {}
    named = [p["glob"] for c in rule.match for p in c.keys.get("tool", []) if "glob" in p]
    keys = [key for condition in rule.match for key in condition.keys]
    if "command" in short or "command" in fields:
        call, fitting = shell_call(short.get("command", "")), list(SHELL_TOOLS)
    elif "reads" in short or (
        "reads" in keys and "writes" not in (*keys, *short) and "file_path" in fields
    ):
        call, fitting = file_call("Read", short.get("reads", "")), ["Read", "Grep", "Glob"]
    elif {"writes", "content"} & set(short) or {"file_path", "content", "new_string"} & set(fields):
        call = file_call("Write", short.get("writes", "example.txt"), short.get("content", ""))
        fitting = [
            tool for tool in FILE_TOOLS if "writes" not in short or FILE_TOOLS[tool][1] == "write"
        ]
    else:
        call, fitting = {"tool_name": "Bash", "tool_input": {}}, named
    tool = short.get("tool") or data.get("tool_name")
    tool = str(tool or next((name for name in named if name in fitting), call["tool_name"]))
    tool = tool_named(tool) or tool.replace("*", "x")
    needed = "command" if tool in SHELL_TOOLS else FILE_TOOLS.get(tool, ("",))[0]
    start = {needed: call["tool_input"].get("file_path", "")} if needed else {}
    return {"tool_name": tool, "tool_input": {**start, **call["tool_input"], **fields}}


def explained(
    event: Event, text: str | None, write: str | None, read: str | None, in_powershell: bool
) -> Json:
    """The fields for what `hookc explain` was given."""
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
        return shell_call(text, in_powershell)
    field = next(
        (f for f in ("prompt", "last_assistant_message", event.matcher) if f in event.fields), ""
    )
    if not field:
        raise Failure(f"{event.name} has no text of its own. Use --payload")
    return {field: text}


def in_own_words(agent: Profile, data: Json) -> Json:
    """With the agent's own name for the tool. Its runtime takes the common keys as they are."""
    tools, given = agent.abilities.tools, data.get("tool_input", {})
    own = next((own for own, meant in tools.items() if data.get("tool_name") in meant), None)
    if own == "apply_patch":
        lines = "".join(f"+{line}\n" for line in given["content"].splitlines())
        patch = f"*** Begin Patch\n*** Add File: {given['file_path']}\n{lines}*** End Patch\n"
        return {"tool_name": own, "tool_input": {"command": patch}}
    return {**data, "tool_name": own} if own else data


def probe(event: str, root: Path) -> Json:
    """On this payload the runtime carries nothing out."""
    call = shell_call("true") if Traits(event).has_tool else {}
    return {"hookc_probe": True, "cwd": str(root), EVENT_FIELD: event, **call}
