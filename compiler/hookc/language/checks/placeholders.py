"""Every `{{ name }}` has a value on the rule's events."""

import re
from collections.abc import Iterator

from hookc.language.condition_rows import having
from hookc.language.diagnostics import Position, Problems, nearest
from hookc.language.model import Rule
from hookc.language.nodes import Node
from hookc.language.options import as_mapping
from hookc.language.vocabulary import Event
from hookc_runtime.matching.placeholders import PLACEHOLDER
from hookc_runtime.matching.trial import (
    FILLS_PLACEHOLDERS,
    FINDS_LINES,
    PICKS_FILES,
    TESTS_LINES,
)

_FILE_NAMES = ("file", "file.name", "file.stem", "file.dir", "file.masked", "files")
_LINE_NAMES = ("line", "line.number", "lines")
_TAKING = ("reason", "suggest", "with", "text", "file", "command", "question", "title")


def check(rule: Rule, problems: Problems) -> None:
    if rule.action_name == "native":
        return
    given = [c.node.mapping() for c in (*rule.match, *rule.unless)]
    nodes = [keys[key] for keys in given for key in having(FILLS_PLACEHOLDERS) if key in keys]
    nodes = [text for node in nodes for text in _texts_in(node)]
    for key, node in as_mapping(rule.action_name, rule.action_node).mapping().items():
        if key in _TAKING:
            nodes.append(node)
        elif key in ("path", "report", "in", "server", "base_url", "model"):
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
            elif name in _LINE_NAMES:
                message = (
                    f"`{{{{ {name} }}}}` needs `adds`, `removes`, `fewer` or `lowers` in `match`"
                )
            else:
                message = f"unknown placeholder `{name}`{nearest(name, [*own, *event.fields])}"
            problems.error(at, message, "unknown-placeholder")


def _texts_in(node: Node) -> list[Node]:
    if isinstance(node.value, str):
        return [node]
    inner = node.value.values() if isinstance(node.value, dict) else node.value
    return [text for item in inner for text in _texts_in(item)]


def _names(rule: Rule, event: Event) -> list[str]:
    has_files = event.has_tool or "file_path" in event.fields
    keys = {key for condition in rule.match for key in condition.keys}
    has_files = has_files or bool(keys & {"contains", *having(PICKS_FILES), *having(TESTS_LINES)})
    lines = _LINE_NAMES * bool(keys & having(FINDS_LINES) - {"lines_changed"})
    return [
        "agent",
        "branch",
        "project",
        "folder",
        "secret",
        *lines,
        *(_FILE_NAMES if has_files else []),
        *(["command"] if event.has_tool else []),
    ]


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
