"""Reads TOML. Numbers, booleans and dates stay as they are written."""

from __future__ import annotations

from hookc_runtime.shell.readers.formats.scanner import Scanner, Text, unescaped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_BLANK = r"(?:[ \t\n]|#.*)*"
_STRINGS = (
    (r'(?s)"""\n?((?:[^"\\]|\\.|"(?!"")|"(?="""))*)"""', unescaped),
    (r"(?s)'''\n?((?:[^']|'(?!'')|'(?='''))*)'''", str),
    (r'"((?:[^"\\\n]|\\.)*)"', unescaped),
    (r"'([^'\n]*)'", str),
)


def read_toml(text: str) -> Json:
    """Raises ValueError with the line."""
    return _Toml(text).document()


class _Toml(Scanner):
    def document(self) -> Json:
        root: Json = {}
        table = root
        while self.take(_BLANK) and self.at < len(self.text):
            if self.take(r"\[\["):
                *path, name = self._key()
                self.need(r"\]\]", "]]")
                table, tables = {}, self._table(root, path).setdefault(name, [])
                if not isinstance(tables, list):
                    raise self.error(f"`{name}` is no list of tables")
                tables.append(table)
            elif self.take(r"\["):
                table = self._table(root, self._key())
                self.need(r"\]", "]")
            else:
                self._pair(table, 0)
        return root

    def _table(self, table: Json, path: list[str]) -> Json:
        for name in path:
            inner = table.setdefault(name, {})
            table = inner[-1] if isinstance(inner, list) and inner else inner
            if not isinstance(table, dict):
                raise self.error(f"`{name}` is no table")
        return table

    def _key(self) -> list[str]:
        path: list[str] = []
        while not path or self.take(r"\."):
            self.take(r"[ \t]*")
            quoted = self._string()
            path.append(self.need(r"[\w-]+", "a key")[0] if quoted is None else quoted)
            self.take(r"[ \t]*")
        self.check_depth(len(path))
        return path

    def _pair(self, table: Json, depth: int) -> None:
        *path, name = self._key()
        self.need(r"=[ \t]*", "=")
        self._table(table, path)[name] = self._value(depth)

    def _string(self) -> Text | None:
        for pattern, meaning in _STRINGS if self.peek("[\"']") else ():
            if found := self.take(pattern):
                return self.located(meaning(found[1]), found.start(1))
        return None

    def _value(self, depth: int) -> object:
        self.check_depth(depth)
        if self.take(r"\["):
            items = []
            while self.take(_BLANK) and not self.take(r"\]"):
                items.append(self._value(depth + 1))
                self.take(_BLANK + ",?")
            return items
        if self.take(r"\{"):
            table: Json = {}
            while self.take(_BLANK) and not self.take(r"\}"):
                self._pair(table, depth + 1)
                self.take(_BLANK + ",?")
            return table
        text = self._string()
        if text is not None:
            return text
        bare = self.need(r"[\w+.:-]+(?: \d[\w+.:-]*)?", "a value")
        return self.located(bare[0], bare.start())
