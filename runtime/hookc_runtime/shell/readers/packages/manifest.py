"""One package.json."""

from __future__ import annotations

from hookc_runtime.base import jsonio, paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.readers.start import Start, source_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_STRING = r'("(?:[^"\\\n]|\\.)*"?)'


def lenient_json(text: str) -> Json:
    """With comments and trailing commas, as Bun reads it. Empty if it is no object even so."""
    try:
        data = jsonio.loads(text or "{}")
    except ValueError:
        text = regex(_STRING + r"|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)").sub(r"\1", text)
        try:
            data = jsonio.loads(regex(_STRING + r"|,(?=\s*[]}])").sub(r"\1", text))
        except ValueError:
            return {}  # nor can the tool read it
    return data if isinstance(data, dict) else {}


class Package:
    def __init__(self, path: str) -> None:
        self.path, self.folder = path, paths.parent(path)
        self._text = source_of(path)
        self.data = lenient_json(self._text)
        self.name = str(self.data.get("name", ""))
        given = self.data.get("scripts")
        listed = given.items() if isinstance(given, dict) else ()
        self.scripts = {name: text for name, text in listed if isinstance(text, str)}

    def start(self, name: str, passed_on: str = "") -> Start:
        at = max(self._text.find(f'"{name}"', max(self._text.find('"scripts"'), 0)), 0)
        line = self._text.count("\n", 0, at) + 1
        return Start(f"{self.scripts[name]} {passed_on}", self.folder, self.path, line)

    def starts(self, names: list[str]) -> list[Start]:
        """Those of them that it has."""
        return [self.start(name) for name in names if name in self.scripts]

    def run(self, name: str, passed_on: str = "") -> list[Start]:
        """The script, with those before and after it."""
        if name not in self.scripts:
            return []
        before, after = self.starts(["pre" + name]), self.starts(["post" + name])
        return [*before, self.start(name, passed_on), *after]
