"""Edits JSON as text, so that whatever is not edited keeps its bytes."""

import json
import re
from pathlib import Path
from typing import Any

from hookc.failure import Failure, read_text

MAX_DEPTH = 100
_BLANK = re.compile(r"[ \t\r\n]*")
_TEXT_OR_COMMENT = re.compile(r'(?s)("[^"\\]*(?:\\.[^"\\]*)*"?)|//[^\r\n]*|/\*.*?(?:\*/|\Z)')
_DECODER = json.JSONDecoder()


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def without_comments(text: str) -> str:
    """Blanks take their place, so that every position stays."""
    return _TEXT_OR_COMMENT.sub(lambda found: found[1] or re.sub(r"[^\t\r\n]", " ", found[0]), text)


def parse_json(text: str, shown: str) -> Any:
    text = text.removeprefix("\ufeff")
    try:
        return json.loads(text, parse_constant=_refuse_constant) if text.strip(" \t\r\n") else {}
    except json.JSONDecodeError as error:
        rest, hint = text[error.pos :], ""
        if rest.startswith(("//", "/*")):
            hint = ". JSON has no comments, and the agent runs no hook from a file with one"
        elif re.match(r",\s*[]}]", text[: error.pos].rstrip()[-1:] + rest) or re.match(
            r",\s*[]}]", rest
        ):
            hint = ". Take out the trailing comma before the closing bracket"
        elif rest.startswith("<<<<<<<"):
            hint = ". Resolve the merge conflict first"
        raise Failure(
            f"{shown}:{error.lineno}:{error.colno}: not valid JSON: {error.msg}{hint} [bad-json]"
        ) from None
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Failure(f"{shown}:1:1: not valid JSON: {cause} [bad-json]") from None


def read_json(path: Path, shown: str, comments: bool = False) -> Any:
    """A missing file reads as an empty object."""
    text = read_text(path, shown) if path.exists() else ""
    return parse_json(without_comments(text) if comments else text, shown)


def read_object(path: Path) -> dict[str, Any]:
    data = read_json(path, str(path))
    if not isinstance(data, dict):
        raise Failure(f"{path}: expected a JSON object")
    return data


class Value:
    """A JSON value, with the text around it in its parent."""

    def __init__(self, opening: str) -> None:
        self.opening = opening  # a bracket, or the whole text of anything else
        self.items: list[Value] = []
        self.closing_blank = ""
        self.key: str | None = None
        self.blank_before = self.key_text = self.blank_after = ""

    @property
    def is_object(self) -> bool:
        return self.opening == "{"

    @property
    def is_array(self) -> bool:
        return self.opening == "["

    def get(self, key: str) -> "Value | None":
        """Of duplicate keys the last one counts, as in the client."""
        return next((item for item in reversed(self.items) if item.key == key), None)

    def remove(self, item: "Value") -> None:
        """A comment before it stays."""
        at = self.items.index(item)
        del self.items[at]
        kept = item.blank_before if item.blank_before.strip() else ""
        if at < len(self.items):
            self.items[at].blank_before = kept + self.items[at].blank_before
        else:
            self.closing_blank = kept + self.closing_blank

    def data(self) -> Any:
        return json.loads(without_comments(self.text()))

    def text(self) -> str:
        if not (self.is_object or self.is_array):
            return self.opening
        pieces = [
            item.blank_before + item.key_text + item.text() + item.blank_after
            for item in self.items
        ]
        return self.opening + ",".join(pieces) + self.closing_blank + "]}"[self.is_object]


class Document:
    def __init__(self, text: str, shown: str, comments: bool = False) -> None:
        bare = without_comments(text) if comments else text
        parse_json(bare, shown)
        self._shown, self._newline = shown, "\r\n" if "\r\n" in text else "\n"
        start = len(bare) - len(bare.removeprefix("\ufeff").lstrip())
        if bare[start:]:
            self.root, end = self._read(text, bare, start, 0)
            self._start, self._end = text[:start], text[end:]
        else:
            self.root, self._end = Value("{"), self._newline
            self._start = text + self._newline if text != bare else ""
        first = self.root.items[0].blank_before if self.root.items else "\n  "
        self._indent = _indent_of(first) if "\n" in first else None
        spaced = not self.root.items or self.root.items[0].key_text.endswith(" ")
        self._colon = ": " if spaced else ":"

    def text(self) -> str:
        return self._start + self.root.text() + self._end

    def _read(self, text: str, bare: str, at: int, depth: int) -> tuple[Value, int]:
        """`bare` is the text without its comments, which are kept as blanks are."""

        def blank(at: int) -> str:
            found = _BLANK.match(bare, at)
            return text[at : found.end()] if found else ""

        if depth > MAX_DEPTH:
            raise Failure(f"{self._shown}: nested more than {MAX_DEPTH} deep [too-deep]")
        if text[at] not in "{[":
            end = _DECODER.raw_decode(text, at)[1]
            return Value(text[at:end]), end
        value = Value(text[at])
        while True:
            before = blank(at + 1)
            start = at = at + 1 + len(before)
            if text[at] in "}]":
                value.closing_blank = before
                return value, at + 1
            key = None
            if value.is_object:
                key, at = _DECODER.raw_decode(text, at)
                at = bare.index(":", at) + 1
                at += len(blank(at))
            item, end = self._read(text, bare, at, depth + 1)
            item.key, item.key_text, item.blank_before = key, text[start:at], before
            value.items.append(item)
            after = blank(end)
            at = end + len(after)
            if text[at] != ",":
                value.closing_blank = after
                return value, at + 1
            item.blank_after = after

    def append(self, parent: Value, key: str | None, data: object, depth: int) -> Value:
        """Adds an item at this depth (1 for the root's), laid out like the rest of the file."""
        if self._indent is None:
            before = " " if parent.items and self._colon == ": " else ""
        elif parent.items and "\n" in parent.items[-1].blank_before:
            before = self._newline + _indent_of(parent.items[-1].blank_before)
        else:
            before = self._newline + self._indent * depth
            if not parent.items and not parent.closing_blank.strip():
                parent.closing_blank = self._newline + self._indent * (depth - 1)
        item = self._laid_out(data, before)
        item.key = key
        item.key_text = "" if key is None else json.dumps(key) + self._colon
        parent.items.append(item)
        return item

    def replace(self, parent: Value, old: Value, data: object) -> None:
        item = self._laid_out(data, old.blank_before)
        item.key, item.key_text, item.blank_after = old.key, old.key_text, old.blank_after
        parent.items[parent.items.index(old)] = item

    def _laid_out(self, data: object, before: str) -> Value:
        comma = ", " if self._indent is None and self._colon == ": " else ","
        text = json.dumps(
            data, indent=self._indent, separators=(comma, self._colon), ensure_ascii=False
        )
        text = text.replace("\n", self._newline + _indent_of(before))
        item = self._read(text, text, 0, 0)[0]
        item.blank_before = before
        return item


def _indent_of(blank: str) -> str:
    line = blank.rpartition("\n")[2]
    return line[: len(line) - len(line.lstrip())]
