"""Reads the first document of a YAML file. It has no keys that are lists or mappings."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.shell.readers.formats.scanner import Scanner, Text, unescaped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

    from hookc_runtime.base.jsonio import Json

_BLANK = r"(?:[ \t\n]|(?<![^ \t\n])#.*)*"
_QUOTED = r""""(?:[^"\\]|\\[\s\S])*"|'(?:[^']|'')*'"""
_PLAIN = r"(?:[^\s:]|:(?=\S)|[ \t]+(?=[^\s#:]|:\S))+"
_PLAIN_IN_FLOW = r"(?:[^\s:,\[\]{}]|:(?=[^\s,\[\]{}])|\s+(?=[^\s#:,\[\]{}]))+"
_KEY = rf"""({_QUOTED}|(?![-?][ \n]|["'\[{{&*!|>]){_PLAIN})[ \t]*:(?!\S)"""
_DASH = r"-(?!\S)"
_END = r"(?m)\Z|^(?:---|\.\.\.)(?!\S)"


def read_yaml(text: str) -> object:
    """Raises ValueError with the line."""
    return _Yaml(text).document()


class _Yaml(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._anchors: dict[str, object] = {}

    def document(self) -> object:
        self.take(rf"{_BLANK}(?:%.*{_BLANK})*(?:---(?!\S))?")
        value = self._node(-1, 0)
        self.take(_BLANK)
        self.need(_END, "the end of the file")
        return value

    def _column(self) -> int:
        """Of what comes next, or -1 at the end."""
        self.take(_BLANK)
        return -1 if self.peek(_END) else self.at - self.text.rfind("\n", 0, self.at) - 1

    def _node(self, indent: int, depth: int, is_value: bool = False) -> object:
        """What is indented further than its parent. A key's list need not be."""
        self.check_depth(depth)
        column = self._column()
        if column < indent or (column == indent and not (is_value and self.peek(_DASH))):
            return Text()
        if found := self.take(r"&([^\s,\[\]{}]+)|!\S*"):
            value = self._anchors[found[1]] = self._node(indent, depth + 1, is_value)
            return value
        if self.peek(_DASH):
            items = []
            while self._column() == column and self.take(_DASH):
                items.append(self._node(column, depth + 1))
            return items
        if self.peek(_KEY):
            mapping: Json = {}
            while self._column() == column:
                key = self.need(_KEY, "a key")[1]
                _put(mapping, _unquoted(key), self._node(column, depth + 1, is_value=True))
            return mapping
        if found := self.take(r"([|>])([-+\d]*).*"):
            return self._block(found, indent)
        return self._flow(depth) if self.peek(r"""["'\[{*]""") else self._plain(indent)

    def _plain(self, indent: int) -> Text:
        start = self.at
        self.need(_PLAIN, "a value")
        while self.take(
            rf"[ \t]*\n(?:[ \t]*\n)* {{{indent + 1}}}[ \t]*(?!#|---\s|\.\.\.\s){_PLAIN}"
        ):
            continue
        return self.located(_folded(self.text[start : self.at]), start)

    def _block(self, header: Match[str], indent: int) -> Text:
        start, digits = self.at + 1, header[2].strip("+-")
        first = self.peek(r"(?:\n *(?=\n))*\n( *)")
        width = max(indent, 0) + int(digits[0]) if digits else len(first[1]) if first else 0
        width = min(max(width, indent + 1), 10_000)
        lines = []
        while found := self.take(rf"\n(?: {{{width}}}(.*)| *(?=\n))"):
            lines.append(found[1] or "")
        text = "\n".join(lines) + ("\n" if lines and self.peek("\n") else "")
        if header[1] == ">":  # a break between two lines that are not indented is a space
            text = regex(r"(?m)^(\S.*)\n(\n*)(?=\S)").sub(lambda x: x[1] + (x[2] or " "), text)
        if "+" not in header[2]:
            bare = text.rstrip("\n")
            text = bare if "-" in header[2] or not bare else text[: len(bare) + 1]
        return self.located(text, start)

    def _flow(self, depth: int) -> object:
        self.check_depth(depth)
        self.take(_BLANK)
        start = self.at
        if found := self.take(r"\*([^\s,\[\]{}]+)"):
            if found[1] not in self._anchors:
                raise self.error(f"there is no anchor `{found[1]}`")
            return self._anchors[found[1]]
        if found := self.take(r"&([^\s,\[\]{}]+)|![^\s,\[\]{}]*"):
            value = self._anchors[found[1]] = self._flow(depth + 1)
            return value
        if opening := self.take(r"[\[{]"):
            return self._collection(opening[0] == "{", depth)
        found = self.take(_QUOTED) or self.need(_PLAIN_IN_FLOW, "a value")
        return self.located(_unquoted(found[0]), start)

    def _collection(self, is_mapping: bool, depth: int) -> object:
        items: list[object] = []
        mapping: Json = {}
        while self.take(_BLANK) and not self.take(r"\}" if is_mapping else r"\]"):
            item = self._flow(depth + 1)
            self.take(_BLANK)
            has_colon = self.take(":" + _BLANK)
            if has_colon or is_mapping:
                if not isinstance(item, str):
                    raise self.error("a key must be text")
                value = self._flow(depth + 1) if has_colon and not self.peek(r"[,\]}]") else Text()
                _put(mapping, item, value)
                item = {item: value}
            items.append(item)
            self.take(_BLANK + ",?")
        return mapping if is_mapping else items


def _put(mapping: Json, key: str, value: object) -> None:
    if key != "<<":
        mapping[key] = value
        return
    for merged in value if isinstance(value, list) else [value]:
        for name, item in merged.items() if isinstance(merged, dict) else ():
            mapping.setdefault(name, item)


def _folded(text: str) -> str:
    """One line break is a space, and each further one stays."""
    breaks = regex(r"(?<![ \t])[ \t]*\n(\s*)")
    return breaks.sub(lambda found: "\n" * found[1].count("\n") or " ", text)


def _unquoted(text: str) -> str:
    if text[0] == '"':
        joined = regex(r"(?<!\\)((?:\\\\)*)\\\n[ \t]*").sub(r"\1", text[1:-1])
        return unescaped(_folded(joined))
    return _folded(text[1:-1]).replace("''", "'") if text[0] == "'" else _folded(text)
