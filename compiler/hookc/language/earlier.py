"""Reads `earlier`."""

import hashlib
import json
import re
from collections.abc import Callable

from attrs import evolve

from hookc.language.condition_rows import CONDITIONS
from hookc.language.diagnostics import Invalid
from hookc.language.model import Json
from hookc.language.nodes import Node
from hookc.language.patterns import SLASHED
from hookc_runtime.conditions.earlier import PATH_KEYS
from hookc_runtime.matching.placeholders import PLACEHOLDER

# What can be asked of a call that is over.
_KEYS = ("tool", "command", *PATH_KEYS, "wipes", "content", "contains", "branch", "secret")
_WORDS = {
    "tool": "use {}",
    "command": "run {}",
    "reads": "read {}",
    "writes": "write {}",
    "deletes": "delete {}",
    "prompt": "wait for a prompt that matches {}",
}
Reader = Callable[[Node], Json]  # of one mapping of conditions
Fields = Callable[[str, Node], dict[str, Node]]


def read_earlier(node: Node, read: Reader, fields: Fields) -> Json:
    given = dict(node.mapping())
    since = given.pop("since", None)
    found = _watched(evolve(node, value=given), read, fields)
    words = _in_words(given, fields)
    if since is None or since.value == "conversation":
        return {**found, "since": "conversation", "in_words": words}
    if since.value == "turn":
        return {**found, "since": "turn", "in_words": f"{words}, in this turn"}
    if not isinstance(since.value, dict):
        raise Invalid(since.at, "expected conversation, turn or a mapping", "bad-value")
    undoing = _watched(since, read, fields)
    after = f"{words}, after you last {_in_words(since.value, fields)}"
    return {**found, "since": {**undoing, "id": undoing["id"] + "-since"}, "in_words": after}


def _watched(node: Node, read: Reader, fields: Fields) -> Json:
    """A value with a placeholder is compared later, so at first any will do."""
    fixed: dict[str, Node] = {}
    open_values: dict[str, list[str]] = {}
    for key, item in _flat(node.mapping(), fields).items():
        if key == "since" or (key in CONDITIONS and key not in _KEYS):
            message = f"`{key}` cannot stand here. These can: {', '.join(_KEYS)}, and fields"
            raise Invalid(node.keys.get(key, node.at), message, "bad-value")
        fixed[key] = item
        if re.search(PLACEHOLDER, str(item.data(typed=False))):
            open_values[key] = _templates(key, item)
            fixed[key] = evolve(item, value="//" if key in PATH_KEYS else "*")
    if not fixed:
        raise Invalid(
            node.at, "say what must have happened, such as `reads: FILE`", "missing-value"
        )
    keys = read(evolve(node, value=fixed))
    found = {"keys": keys, **({"open": open_values} if open_values else {})}
    return {"id": hashlib.sha256(json.dumps(found).encode()).hexdigest()[:12], **found}


def _flat(given: dict[str, Node], fields: Fields) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for key, item in given.items():
        found.update({key: item} if key in (*CONDITIONS, "since") else fields(key, item))
    return found


def _templates(key: str, node: Node) -> list[str]:
    is_compared = key in (*PATH_KEYS, "command") or key not in CONDITIONS
    for item in node.items():
        if not (is_compared and isinstance(item.value, str)) or SLASHED.fullmatch(item.text()):
            message = "here a placeholder needs a plain glob, for a path, a command or a field"
            raise Invalid(item.at, message, "bad-pattern")
    return [item.text() for item in node.items()]


def _in_words(given: dict[str, Node], fields: Fields) -> str:
    def shown(item: Node) -> str:
        data = item.data(typed=False)
        is_program = isinstance(data, dict) and set(data) == {"program"}
        data = data["program"] if is_program else data
        return f"`{data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)}`"

    return " ".join(
        _WORDS.get(key, f"with {key} {{}}").format(" or ".join(map(shown, node.items())))
        for key, node in sorted(_flat(given, fields).items(), key=lambda one: one[0] not in _WORDS)
    )
