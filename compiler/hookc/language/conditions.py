"""Reads `match` and `unless`."""

import re

from hookc.language import patterns
from hookc.language.condition_rows import CONDITIONS, having
from hookc.language.diagnostics import Invalid, Problems
from hookc.language.earlier import read_earlier
from hookc.language.model import Condition, Json, Succeeds
from hookc.language.nodes import Node
from hookc.language.options import plain_options, read_options
from hookc.language.vocabulary import Vocabulary
from hookc_runtime.matching.trial import NAMES_PATHS
from hookc_runtime.model.rule import TextPattern


def _tools(given: list[Json], vocabulary: Vocabulary) -> list[Json]:
    found = []
    for pattern in given:
        if "glob" in pattern:
            names = [name.strip() for name in pattern["glob"].split("|")]
            found += [{"glob": glob} for name in names for glob in vocabulary.names_meant_by(name)]
        else:
            found.append(pattern)
    return found


def _span(key: str, node: Node, problems: Problems) -> Json:
    """`changed` or `unchanged`, in the short form or the long."""
    is_long = isinstance(node.value, dict)
    given = (
        node.known_keys(("paths", "since"), f"`{key}`", problems) if is_long else {"paths": node}
    )
    keys: Json = {key: patterns.path_patterns(given["paths"]) if "paths" in given else ["**"]}
    since = given["since"].text() if "since" in given else "turn"
    if not re.fullmatch(r"[^-\s\0][^\s\0]*", since) or ".." in since:
        raise Invalid(
            given["since"].at, "expected turn, conversation or one git revision", "bad-value"
        )
    return keys if since == "turn" else {**keys, f"{key}_since": since}


def _succeeds(node: Node, problems: Problems) -> Json:
    node = (
        node
        if isinstance(node.value, dict)
        else Node(node.at, {"command": node}, keys={"command": node.at})
    )
    options = read_options(Succeeds, node, "`succeeds`", problems)
    return {"succeeds": plain_options(options)} if options else {}


def read_conditions(
    key: str, node: Node | None, vocabulary: Vocabulary, problems: Problems
) -> list[Condition]:
    if node is None or (key == "unless" and node.is_null):
        return []
    if key == "match" and (node.is_null or not node.items()):
        raise Invalid(node.at, "`match` is empty. Leave it out to match always", "missing-value")
    found = []
    for item in node.items():
        with problems.collecting():
            if key == "unless" and not item.mapping():
                raise Invalid(item.at, "an empty `unless` always holds", "missing-value")
            found.append(_condition(item, vocabulary, problems))
    return found


def payload_fields(name: str, node: Node) -> dict[str, Node]:
    """`tool_input: {url: x}` says the same as `tool_input.url: x`."""
    if not isinstance(node.value, dict) or set(node.value) <= set(patterns.TEXT_FORMS):
        return {name: node}
    nested = (payload_fields(f"{name}.{key}", item) for key, item in node.value.items())
    return {dotted: item for fields in nested for dotted, item in fields.items()}


def _condition(node: Node, vocabulary: Vocabulary, problems: Problems) -> Condition:
    keys: Json = {}
    for key, value in node.mapping().items():
        with problems.collecting():
            if key in ("changed", "unchanged"):
                keys.update(_span(key, value, problems))
            elif key == "earlier":
                keys[key] = read_earlier(
                    value, lambda one: _condition(one, vocabulary, problems).keys, payload_fields
                )
            elif key == "succeeds":
                keys.update(_succeeds(value, problems))
            elif key in CONDITIONS and (read := CONDITIONS[key].read):
                keys[key] = read(value)
            elif not key.startswith("x-"):
                for name, item in payload_fields(key, value).items():
                    keys.setdefault("fields", {})[name] = [
                        _as_in_json(pattern, item) for pattern in patterns.text_patterns(item)
                    ]
    if "tool" in keys:
        keys["tool"] = _tools(keys["tool"], vocabulary)
    if node.at.source.base and not having(NAMES_PATHS).isdisjoint(keys):
        keys["in"] = node.at.source.base
    return Condition(keys, node)


def _as_in_json(pattern: TextPattern, node: Node) -> TextPattern:
    """A bare True or FALSE means the payload's true or false."""
    is_boolean = node.plain and str(node.value).lower() in ("true", "false")
    return {"glob": str(node.value).lower()} if is_boolean else pattern
