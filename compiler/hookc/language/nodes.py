"""YAML as a tree in which every value knows its place, and every scalar is the text as typed."""

import re
from collections.abc import Iterable
from typing import Any

import yaml
from attrs import define, evolve, field

from hookc.language.diagnostics import Invalid, Position, Problems, Source, nearest

MAX_DEPTH = 40
MAX_VALUES = 500_000  # with every alias written out
MAX_CHARACTERS = 16 * 2**20
LINE_BREAK = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")  # as YAML counts lines
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NO_BREAK = re.compile(r"(^ *|[:-])\xa0")  # where YAML needs a space
_QUOTE_IT = "Put the text in quotes"


@define(eq=False)
class Node:
    at: Position
    value: "str | list[Node] | dict[str, Node]"
    plain: bool = False  # a scalar with no quotes
    keys: dict[str, Position] = field(factory=dict)
    end: tuple[int, int] = (0, 0)  # line and column, from 0, where its text ends
    flow: bool = False
    size: tuple[int, int, int] = (1, 0, 0)  # values, characters, depth

    @property
    def is_null(self) -> bool:
        return self.plain and self.value in ("", "~", "null", "Null", "NULL")

    def text(self) -> str:
        if not isinstance(self.value, str):
            found = "a list" if isinstance(self.value, list) else "a mapping"
            hint = f". If it holds `: `, {_QUOTE_IT.lower()}" if found == "a mapping" else ""
            raise Invalid(self.at, f"expected text, found {found}{hint}", "wrong-type")
        if self.plain and not self.value:
            raise Invalid(self.at, "a value is missing here", "missing-value")
        return self.value

    def mapping(self) -> "dict[str, Node]":
        if self.is_null:
            return {}
        if not isinstance(self.value, dict):
            found = "a list" if isinstance(self.value, list) else "text"
            raise Invalid(
                self.at, f"expected a mapping (`key: value`), found {found}", "wrong-type"
            )
        return self.value

    def known_keys(self, valid: Iterable[str], what: str, problems: Problems) -> "dict[str, Node]":
        """The mapping, less its `x-` keys and the unknown ones, which are reported."""
        valid, found = list(valid), {}
        for key, node in self.mapping().items():
            if key in valid:
                found[key] = node
            elif not key.startswith("x-"):
                message = f"unknown key `{key}` in {what}{nearest(key, valid)}"
                problems.error(self.keys[key], message, "unknown-key")
        return found

    def items(self) -> "list[Node]":
        """One value stands for a list of one. Lists inside lists, from aliases, are flattened."""
        if isinstance(self.value, list):
            return [item for node in self.value for item in node.items()]
        return [self]

    def data(self, typed: bool = True) -> Any:
        """Plain data. With `typed`, bare numbers, true, false and null are what JSON makes them."""
        if isinstance(self.value, dict):
            return {key: node.data(typed) for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.data(typed) for node in self.value]
        if not typed or not self.plain:
            return self.value
        if re.fullmatch(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]*[1-9]|\.0)?", self.value):
            return float(self.value) if "." in self.value else int(self.value)
        return {"true": True, "false": False, "null": None}.get(self.value.lower(), self.value)


def load_nodes(text: str, source: Source, problems: Problems) -> Node:
    """Raises Invalid if the text is not YAML, or is past a limit."""
    text = text.removeprefix("\ufeff")
    source = evolve(source, lines=tuple(LINE_BREAK.split(text)))
    try:
        return _Builder(source, problems).build(yaml.parse(text, _LOADER))
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, source) from None
    except yaml.YAMLError:
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        before = text[: found.start() if found else 0]
        at = Position(source, before.count("\n") + 1, len(before) - before.rfind("\n"))
        message = "the file holds a control character. If it is UTF-16, save it as UTF-8"
        raise Invalid(at, message, "encoding") from None


def _syntax_error(error: yaml.MarkedYAMLError, source: Source) -> Invalid:
    mark = error.problem_mark or error.context_mark
    at = Position(source, mark.line + 1 if mark else 1, mark.column + 1 if mark else 1)
    line = source.lines[at.line - 1] if at.line <= len(source.lines) else ""
    words, hint = f"{error.problem} {error.context or ''}".strip(), ""
    if any(text.startswith("<<<<<<< ") for text in source.lines):
        hint = "Resolve the merge conflict first"
    elif any(text.startswith("```") for text in (line.strip(), *source.lines)):
        hint = "Take out the Markdown fences"
    elif "\t" in line[: at.column]:
        hint = "Indent with spaces, not tabs"
    elif odd := [n for n, text in enumerate(source.lines[: at.line], 1) if _NO_BREAK.search(text)]:
        hint = f"Line {odd[-1]} holds a no-break space: use a plain one"
    elif "alias" in words:
        hint = "A pattern that starts with * needs quotes"
    elif "escape" in words:
        hint = "Backslashes are simplest inside single quotes"
    elif "mapping values" in words or ("flow" in words and "{{" in line):
        hint = f"If this is text, {_QUOTE_IT.lower()}; if it is a key, check its indentation"
    return Invalid(at, f"not valid YAML: {words}" + (f". {hint}" if hint else ""), "bad-yaml")


class _Builder:
    """Builds from the parser's events, so that limits hold before any recursion."""

    def __init__(self, source: Source, problems: Problems) -> None:
        self.source, self.problems = source, problems
        self.anchors: dict[str, Node] = {}
        self.open: list[tuple[Node, list[Node], str | None]] = []

    def build(self, events: Iterable[Any]) -> Node:
        documents: list[Node] = []
        for event in events:
            node = self._finished_by(event)
            if node is not None:
                (self.open[-1][1] if self.open else documents).append(node)
        documents = [node for node in documents if not node.is_null]
        if len(documents) > 1:
            raise Invalid(documents[1].at, "the file must hold one YAML document", "bad-yaml")
        return documents[0] if documents else Node(Position(self.source, 1, 1), "", plain=True)

    def _finished_by(self, event: Any) -> Node | None:
        at = Position(self.source, event.start_mark.line + 1, event.start_mark.column + 1)
        end = (event.end_mark.line, event.end_mark.column)
        tag = getattr(event, "tag", None)
        if tag and tag != "tag:yaml.org,2002:str":
            raise Invalid(at, f"YAML reads `{tag}` as a tag. {_QUOTE_IT}", "bad-yaml")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = (
                    f"no anchor `&{event.anchor}` comes before this. If it is a pattern, quote it"
                )
                raise Invalid(at, message, "bad-yaml")
            return evolve(self.anchors[event.anchor], end=end)
        if isinstance(event, yaml.CollectionStartEvent):
            if len(self.open) >= MAX_DEPTH:
                raise Invalid(at, f"nested more than {MAX_DEPTH} deep", "too-deep")
            empty: Any = {} if isinstance(event, yaml.MappingStartEvent) else []
            self.open.append((Node(at, empty, flow=bool(event.flow_style)), [], event.anchor))
            return None
        if isinstance(event, yaml.ScalarEvent):
            if not event.value.isascii() and re.search("[\ud800-\udfff]", event.value):
                raise Invalid(at, "the text holds half of a surrogate pair", "encoding")
            node = Node(at, event.value, not event.style and not tag, end=end)
            node.size, anchor = (1, len(event.value), 0), event.anchor
        elif isinstance(event, yaml.CollectionEndEvent):
            node, children, anchor = self.open.pop()
            node.end = end if node.flow else children[-1].end
            self._fill(node, children)
        else:
            return None
        if anchor:
            self.anchors[anchor] = node
        return node

    def _fill(self, node: Node, children: list[Node]) -> None:
        values, characters, depths = zip((1, 0, 0), *(c.size for c in children), strict=True)
        node.size = (sum(values), sum(characters), max(depths) + 1)
        if node.size[0] > MAX_VALUES or node.size[1] > MAX_CHARACTERS:
            message = f"with aliases written out, this is over {MAX_VALUES:,} values or 16 MB"
            raise Invalid(node.at, message, "too-large")
        if node.size[2] > MAX_DEPTH:
            raise Invalid(node.at, f"nested more than {MAX_DEPTH} deep", "too-deep")
        if not isinstance(node.value, dict):
            node.value = children
            return
        merged: list[Node] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key.value, str):
                message = f"text that starts with {{{{ reads as a mapping. {_QUOTE_IT}"
                raise Invalid(node.at, message if key.flow else "a key must be text", "bad-yaml")
            if key.value == "<<" and key.plain:
                merged += value.items()
            elif key.value in node.value:
                message = f"duplicate key `{key.value}` (first on line {node.keys[key.value].line})"
                self.problems.error(key.at, message, "duplicate-key")
            else:
                node.value[key.value], node.keys[key.value] = value, key.at
        for other in merged:
            for name, value in other.mapping().items():
                node.value.setdefault(name, value)
                node.keys.setdefault(name, other.keys[name])
