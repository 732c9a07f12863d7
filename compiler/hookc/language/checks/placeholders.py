"""Every `{{ name }}` has a value on the rule's events."""

import re
from collections.abc import Iterator

from hookc.language.diagnostics import Position, Problems, nearest
from hookc.language.model import Rule
from hookc.language.nodes import Node
from hookc.language.options import as_mapping
from hookc.language.vocabulary import Event
from hookc_runtime.matching.placeholders import PLACEHOLDER

_FILE_NAMES = ("file", "file.name", "file.stem", "file.dir", "files")
_TAKING = ("reason", "suggest", "with", "text", "file", "command", "question", "title")


def check(rule: Rule, problems: Problems) -> None:
    if rule.action_name == "native":
        return
    nodes = [c.node.mapping()["exists"] for c in (*rule.match, *rule.unless) if "exists" in c.keys]
    for key, node in as_mapping(rule.action_name, rule.action_node).mapping().items():
        if key in _TAKING:
            nodes.append(node)
        elif key in ("path", "server", "base_url", "model"):
            for _, at in _placeholders(node):
                problems.error(at, f"`{key}` takes no placeholders", "unknown-placeholder")
    for name, at in (found for node in nodes for found in _placeholders(node)):
        for event in rule.known_events:
            own = _names(rule, event)
            if name in own or name.partition(".")[0] in event.fields:
                continue
            if name in (*_FILE_NAMES, "command"):
                hint = ". A rule with `changed` has files" if name != "command" else ""
                message = f"`{{{{ {name} }}}}` has no value on {event.name}{hint}"
            else:
                message = f"unknown placeholder `{name}`{nearest(name, [*own, *event.fields])}"
            problems.error(at, message, "unknown-placeholder")


def _names(rule: Rule, event: Event) -> list[str]:
    has_files = event.has_tool or "file_path" in event.fields
    has_files = has_files or any("changed" in condition.keys for condition in rule.match)
    return ["agent", "branch", "project", *_FILE_NAMES * has_files, *["command"] * event.has_tool]


def _placeholders(node: Node) -> Iterator[tuple[str, Position]]:
    for item in node.items():
        for found in re.finditer(PLACEHOLDER, item.value if isinstance(item.value, str) else ""):
            at, lines = item.at, item.at.source.lines
            for number in range(at.line, min(item.end[0] + 1, len(lines)) + 1):
                column = lines[number - 1].find(found[0], at.column - 1 if number == at.line else 0)
                if column >= 0:
                    at = Position(at.source, number, column + 1)
                    break
            yield found[1], at
