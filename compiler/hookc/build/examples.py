"""`examples.hits` must fire their rule, and `examples.misses` must not."""

import re
from pathlib import Path

from hookc.build.rehearsal import Rehearsal, file_call, rehearse, shell_call
from hookc.claude_code.events import EVENTS, Event
from hookc.claude_code.tools import tool_named
from hookc.language.diagnostics import Invalid, Problems, nearest
from hookc.language.model import Json, Rule
from hookc.language.nodes import Node
from hookc.language.patterns import boolean
from hookc_runtime.payload import FILE_TOOLS, SHELL_TOOLS, Call
from hookc_runtime.project import Project
from hookc_runtime.shell.programs import ROWS

_ASSUMED = ("branch", "changed", "env", "has_plan", "exists")
_SHORT = ("command", "writes", "reads", "content", "tool")
# A pack's examples must come out the same in every project, so they get one that is nowhere.
_NOWHERE = ("/home/hookc-example/project", "/home/hookc-example")


def check_examples(rule: Rule, compiled: Json, root: Path, problems: Problems) -> None:
    """`compiled` holds this rule alone."""
    rehearsals: dict[bool, Rehearsal] = {}
    for example in rule.examples:
        node, is_pack = example.node, example.node.at.source.is_pack
        if is_pack not in rehearsals:
            project = Project(*_NOWHERE) if is_pack else Project(root.as_posix())
            rehearsals[is_pack] = Rehearsal(compiled, root, project)
        with problems.collecting():
            rules = rehearsals[is_pack]
            call = _call(rule, node, rules.project)
            answer = rehearse(call, [rules])
            fired = rule.name in answer.fired
            shown = f"`{node.value}`" if isinstance(node.value, str) else "this example"
            if answer.errors and not fired:
                raise Invalid(node.at, f"{shown} cannot be tried: {answer.errors[0]}", "example")
            if fired != example.must_fire:
                verdict = (
                    "must not fire `%s`, but does" if fired else "must fire `%s`, but does not"
                )
                raise Invalid(
                    node.at, f"{shown} {verdict % rule.name}{_hint(rule, node, fired)}", "example"
                )


def _hint(rule: Rule, node: Node, fired: bool) -> str:
    given = node.value if isinstance(node.value, dict) else {}
    for key in ("branch", "env", "has_plan"):
        if not fired and key not in given and any(key in c.keys for c in rule.match):
            return f". The rule tests `{key}`: write the example as a mapping that gives it"
    return ""


def _call(rule: Rule, node: Node, project: Project) -> Call:
    event = EVENTS[rule.events[0]]
    given = node.value if isinstance(node.value, dict) else {_subject_key(rule, event, node): node}
    if "hook_event_name" in given and given["hook_event_name"].text() in rule.events:
        event = EVENTS[given["hook_event_name"].text()]
    folder = project.folder(rule.definition.folder, project.root)
    data: Json = {"cwd": folder}
    assumed: Json = {"branch": "", "changed": [], "env": {}, "has_plan": False}
    for key, item in given.items():
        if key == "changed":
            base = node.at.source.base
            start = (
                project.folder(base, project.root)[len(project.root) :] if base[:1] != "~" else ""
            )
            assumed[key] = [f"{start}/{name.text()}".lstrip("/") for name in item.items()]
        elif key == "env":
            assumed[key] = {name: value.text() for name, value in item.mapping().items()}
        elif key in _ASSUMED:
            assumed[key] = item.text() if key == "branch" else boolean(item)
        elif key.partition(".")[0] in event.fields:
            _put(data, key.split("."), item.data(typed=False))
        elif key not in _SHORT or not event.has_tool:
            hint = nearest(key, [*_ASSUMED, *_SHORT * event.has_tool, *event.fields])
            raise Invalid(
                node.keys.get(key, node.at),
                f"{event.name} has no field `{key}`{hint}",
                "unknown-field",
            )
    if event.has_tool:
        data.update(
            _tool_call(rule, {key: given[key].text() for key in _SHORT if key in given}, data)
        )
    return Call(event.name, data, project, assumed=assumed)


def _put(data: Json, names: list[str], value: object) -> None:
    for name in names[:-1]:
        if not isinstance(data.get(name), dict):
            data[name] = {}
        data = data[name]
    data[names[-1]] = value


def _subject_key(rule: Rule, event: Event, node: Node) -> str:
    """What a plain string stands for: the rule's command, path or prompt."""
    keys = [key for condition in (*rule.match, *rule.unless) for key in condition.keys]
    fields = [name for condition in rule.match for name in condition.keys.get("fields", {})]
    if event.has_tool:
        if {"command", "opaque", "wipes"} & set(keys) or "tool_input.command" in fields:
            return "command"
        for key in ("writes", "reads", "touches"):
            if key in keys:
                first, _, rest = node.text().partition(" ")
                is_line = rest and (
                    first in (*ROWS, "echo", "printf") or re.search(r" [<>|&-]", " " + rest)
                )
                return "command" if is_line else "writes" if key == "writes" else "reads"
        if "content" in keys or not fields:
            return "content" if "content" in keys else "tool" if "tool" in keys else "command"
    if "changed" in keys and "prompt" not in fields:
        return "changed"
    if fields:
        return "prompt" if "prompt" in fields else str(fields[0])
    if "branch" in keys or "prompt" in event.fields:
        return "branch" if "branch" in keys else "prompt"
    raise Invalid(node.at, "write this example as a mapping of payload fields", "example")


def _tool_call(rule: Rule, short: dict[str, str], data: Json) -> Json:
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
