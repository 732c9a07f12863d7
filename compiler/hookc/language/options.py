"""Reads an action's options, or the file's, into their model class."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import attrs
import cattrs

from hookc.language import model, patterns
from hookc.language.diagnostics import Invalid, Problems, nearest
from hookc.language.nodes import Node
from hookc.language.shell_commands import shell_command
from hookc.language.vocabulary import Vocabulary
from hookc_runtime.base.times import seconds_in

T = TypeVar("T")
MAX_SECONDS = 20 * 86400  # the client's timers overflow at 24 days
_NATIVE_TEXT = ("type", "command", "args", "url", "server", "tool", "prompt", "statusMessage", "if")


def _seconds(node: Node, most: int = MAX_SECONDS) -> float:
    seconds = seconds_in(node.text())
    if not seconds or seconds > most:
        message = f"`{node.text()}` is not a duration up to {most // 86400}d"
        message += ". Write seconds, or 90s, 10m, 24h"
        raise Invalid(node.at, message, "bad-value")
    return int(seconds) if seconds == int(seconds) else seconds


def _size(node: Node) -> int:
    found = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([kmgt])(i?))?b?", node.text().lower())
    if not found or not float(found[1]):
        raise Invalid(
            node.at,
            f"`{node.text()}` is not a size. Write bytes, or 500kB, 200MB, 2GB",
            "bad-value",
        )
    return int(float(found[1]) * (1024 if found[3] else 1000) ** " kmgt".index(found[2] or " "))


def _fitting(pattern: str, expected: str) -> Callable[[Node], str]:
    def read(node: Node) -> str:
        if not re.fullmatch(pattern, node.text()):
            raise Invalid(node.at, f"expected {expected}", "bad-value")
        return node.text()

    return read


def _choice(node: Node, kind: object) -> str:
    choices = model.CHOICES[kind]
    if node.text().lower() not in choices:
        raise Invalid(
            node.at, f"unknown value `{node.text()}`{nearest(node.text(), choices)}", "bad-value"
        )
    return node.text().lower()


def _sounds(node: Node) -> dict[str, str]:
    named = node.value if isinstance(node.value, dict) else {"*": node}
    return {name: item.text() for name, item in named.items()}


_file_name = _fitting(r"(?!\.\.?$)[^/\\\0]+", "a file's name, such as package.json")


def _glob(node: Node) -> str:
    if node.plain and node.text().lower() == "false":
        raise Invalid(node.at, "to switch a rule off, give it `disabled: true`", "bad-value")
    return node.text()


_READERS: dict[Any, Callable[[Node], Any]] = {
    str: Node.text,
    bool: patterns.boolean,
    model.Text: Node.text,
    model.Seconds: _seconds,
    model.Period: lambda node: _seconds(node, 3650 * 86400),
    model.Size: _size,
    model.Count: lambda node: int(_fitting(r"[1-9][0-9]{0,5}", "a whole number from 1 up")(node)),
    model.Retries: lambda node: int(_fitting(r"[0-9]{1,2}", "a whole number from 0 to 99")(node)),
    model.Url: _fitting(r"https?://[^\s/@]+(/\S*)?", "an http(s) address, with no password in it"),
    model.EnvName: _fitting(r"[A-Za-z_][A-Za-z0-9_]*", "a variable's name, not its value"),
    model.Provider: lambda node: _choice(node, model.Provider),
    model.OnError: lambda node: _choice(node, model.OnError),
    model.Channels: lambda node: [_choice(item, model.Channels) for item in patterns.some(node)],
    model.Sounds: _sounds,
    model.FileNames: lambda node: [_file_name(item) for item in patterns.some(node)],
    model.Globs: lambda node: [*map(_glob, patterns.some(node))],
    model.Regexes: lambda node: [patterns.regex_of(item) for item in node.items()],
    model.PathPatterns: patterns.path_patterns,
    model.CommandPatterns: patterns.command_patterns,
    model.ShellCommand: shell_command,
    model.ShellCommands: lambda node: [shell_command(item) for item in patterns.some(node)],
}


def _hook(read: Callable[[Node], Any]) -> Callable[[Node, object], Any]:
    return lambda node, _: read(node)


_converter = cattrs.BaseConverter(detailed_validation=False)
for _kind, _read in _READERS.items():
    _converter.register_structure_hook(_kind, _hook(_read))


@cache
def fields_of(kind: type) -> "dict[str, attrs.Attribute[Any]]":
    """By the key that users write."""
    return {field.metadata.get("key") or field.name: field for field in attrs.fields(kind)}


def as_mapping(action: str, node: Node) -> Node:
    """Spells out the short form, where a value stands for the action's first option."""
    if isinstance(node.value, dict):
        return node
    if node.is_null or (node.plain and node.text().lower() == "true" and action not in _COMMANDS):
        return Node(node.at, {})
    first = (
        "command" if action == "native" else next(iter(fields_of(model.ACTIONS[action].options)))
    )
    return Node(node.at, {first: node}, keys={first: node.at})


_COMMANDS = ("run", "require", "native")  # `true` is a program, too


def read_options(kind: type[T], node: Node, what: str, problems: Problems) -> T | None:
    errors, values = problems.errors, {}
    fields = fields_of(kind)  # type: ignore[arg-type]
    given = node.known_keys(fields, what, problems)
    misspelt = problems.errors > errors
    for key, field in fields.items():
        if key in given:
            with problems.collecting():
                values[field.name] = _converter.structure(given[key], field.type)  # type: ignore[arg-type]
        elif field.default is attrs.NOTHING and not misspelt:
            problems.error(node.at, f"{what} needs `{key}`", "missing-key")
    return kind(**values) if problems.errors == errors else None


def plain_options(options: object) -> model.Json:
    kind: type = type(options)
    values = {key: getattr(options, field.name) for key, field in fields_of(kind).items()}
    return {key: value for key, value in values.items() if value is not None}


def read_native(node: Node, vocabulary: Vocabulary, is_foreign: bool) -> model.Native:
    given = node.mapping()
    handler = {key: item.data(key not in _NATIVE_TEXT) for key, item in given.items()}
    handler.pop("matcher", None)
    handler = handler if "type" in handler or is_foreign else {"type": "command", **handler}
    for key in () if is_foreign else vocabulary.handler_needs.get(str(handler["type"]), ()):
        if not handler.get(key):
            raise Invalid(node.at, f"a {handler['type']} handler needs `{key}`", "missing-key")
    return model.Native(given["matcher"].text() if "matcher" in given else None, handler)
