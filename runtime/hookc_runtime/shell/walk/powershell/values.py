"""What a token stands for, as far as the line tells: variables, lists and the items of a pipeline.

A value is a list of words. It has the items of an array, or each value that a variable may have.
"""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.shell.walk.progress import Walk

_OWN_PATH = (".fullname", ".path", ".pspath", ".providerpath")


def unknown(written: str = "$(…)") -> list[Word]:
    return [Word(written, known=False)]


def member_of(items: list[Word], member: str) -> list[Word]:
    """An item of the file system is kept as its path."""
    if member.lower() in _OWN_PATH:
        return items
    if member.lower() == ".name":
        return [Word(paths.name(item.text), item.known) for item in items]
    return [Word(item.text + member, known=False) for item in items]


def some_of(items: list[Word]) -> list[Word]:
    """What a filter leaves of a folder's listing is not the whole folder."""
    return [Word(item.text[:-1] + "_") if item.pattern[-2:] == "/*" else item for item in items]


def as_input(items: list[Word]) -> str | None:
    return "".join([item.text + "\n" for item in items]) if items else None


class Session:
    """What the statements so far have set."""

    def __init__(self, walker: Walk, cwd: str, home: str) -> None:
        self.walker, self.cwd, self.home = walker, cwd, home
        self.doubt = walker.line.doubt
        self.pushed: list[str] = []  # the folders that Pop-Location returns to
        self.tables: dict[str, list[tuple[str, list[Word]]]] = {}  # for splatting
        self.aliases: dict[str, str] = {}
        self.open_blocks = self.open_conditions = 0
        given = {
            **dict.fromkeys(("home", "env:home", "env:userprofile"), home),
            **dict.fromkeys(("env:temp", "env:tmp"), "/tmp"),
            **dict.fromkeys(("env:windir", "env:systemroot"), "C:/Windows"),
            **{"env:systemdrive": "C:", "env:appdata": home + "/AppData/Roaming", "null": ""},
            **{"env:claude_project_dir": walker.project, "true": "True", "false": "False"},
        }
        self.variables = {name: [Word(text)] for name, text in given.items()}

    def get(self, name: str) -> list[Word]:
        key = _key(name)
        found = [Word(self.cwd)] if key == "pwd" else self.variables.get(key) or unknown("$" + name)
        return some_of(found) if self.open_conditions else found

    def assign(self, name: str, items: list[Word], adds: bool = False) -> None:
        """A block may not run, so there the earlier values stay too."""
        key = _key(name)
        earlier = self.variables.get(key, []) if adds or self.open_blocks else []
        if key != "null":
            self.walker.spend(len(earlier) + len(items))
            self.variables[key] = list({word.text: word for word in earlier + items}.values())

    def joined(self, starts: list[Word], ends: list[Word], between: str = "") -> list[Word]:
        """Each of the first with each of the second."""
        if len(starts) > 1 or len(ends) > 1:
            longest = sum(
                [max([len(word.text) for word in side] or [0]) for side in (starts, ends)]
            )
            self.walker.spend(len(starts) * len(ends) * (longest + 20))
        return [Word(a.text + between + b.text, a.known and b.known) for a in starts for b in ends]

    def path(self, word: Word) -> Word:
        text = word.text.replace("\\", "/").removeprefix("FileSystem::")
        text = self.home + text[1:] if text[:2] in ("~", "~/") else text
        if regex(r"\w\w+:|//").match(text):
            self.doubt(f"{word.text} is not a local file")
        text = "./" + text if text[:1] == "-" else text
        return Word(text, word.known, text if paths.has_wildcard(text) else "")


def _key(name: str) -> str:
    key = name.lower().removeprefix("global:").removeprefix("script:")
    return "_" if key == "psitem" else key
