"""The settings in a TOML, INI, YAML, JSON or JavaScript file, by the look of its lines."""

from __future__ import annotations

from hookc_runtime.base.regex import regex

_SECTION = r"\s*\[\[?([A-Za-z][^][=,]*)\]\]?\s*(?:#.*)?$"
_WORD = r""""(?:[^"\\]|\\.)*"|'[^']*'|[^\s"'{}[\],:=#]+"""
_TOKEN = rf"(#.*|//.*)|({_WORD})\s*([:=](?!>))?|([{{}}[\]])"
_LONGEST_LINE = 20_000


class Setting:
    """One value. Each item of a list is a setting of its own, with the list's name."""

    def __init__(self, keys: list[str], value: str, number: int) -> None:
        self.name, self.key = ".".join(keys), keys[-1].rpartition(".")[2]
        self.value = value.lower() if value.lower() in ("true", "false") else value
        self.number, self.is_on = number, self.value == "true"

    def __str__(self) -> str:
        return f"{self.name}: {self.value}"


class _Key:
    def __init__(self, name: str, depth: int, indent: int) -> None:
        self.name, self.depth, self.indent = name, depth, indent


def settings_in(text: str) -> list[Setting]:
    """A key holds what is inside its brackets or, outside any, what is indented beneath it."""
    found: list[Setting] = []
    section: list[str] = []
    keys: list[_Key] = []
    depth = 0
    for number, line in enumerate(text.splitlines(), 1):
        heading = regex(_SECTION).match(line[:_LONGEST_LINE]) if not depth else None
        if heading:
            section, keys = [heading[1]], []
            continue
        for token in regex(_TOKEN).finditer(line[:_LONGEST_LINE]):
            word = (token[2] or "").strip("\"'")
            if token[4]:
                depth = max(depth + (1 if token[4] in "{[" else -1), 0)
                keys = [key for key in keys if key.depth <= depth]
            elif token[3]:
                at = token.start()
                keys = [k for k in keys if k.depth < depth or (not depth and k.indent < at)]
                keys.append(_Key(word, depth, at))
            elif word and word != "-" and keys:
                found.append(Setting([*section, *[key.name for key in keys]], word, number))
    return found
