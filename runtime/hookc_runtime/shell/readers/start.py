"""Shell source that a command would run."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.shell.programs.wrappers import is_assignment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.shell.line import Command, Word

MAX_FILE = 512 * 2**10
REMOTE_HOME = "/home/remote"


class Start:
    def __init__(self, text: str, cwd: str, file: str = "", line: int = 1) -> None:
        self.text, self.cwd = text, cwd
        self.file, self.line = file, line  # where the text stands, unless that is in the line
        self.arguments: list[Word] | None = None  # $0 and on
        self.input: str | None = None  # for a database's client: the file's statements
        self.place: Callable[[str], str] | None = None  # on another machine: a path, as seen here


def source_of(path: str) -> str:
    """A file's text, or "" if there is none."""
    if not system.is_file(path):
        return ""
    if system.size_of(path) > MAX_FILE:
        raise paths.TooLarge(f"{path} is over {MAX_FILE >> 10} kB")
    return system.read_text(path).removeprefix("\ufeff").replace("\r\n", "\n")


def nearest(folder: str, *names: str) -> str:
    """The first such file in the folder or above it."""
    places = (f"{up.rstrip('/')}/{name}" for up in paths.ancestors(folder) for name in names)
    return next((path for path in places if system.is_file(path)), "")


def quoted(texts: list[str]) -> str:
    return " ".join(["'" + text.replace("'", "'\\''") + "'" for text in texts])


def assignments_before(command: Command) -> dict[str, str]:
    """The variables that the line sets for the command, where their values are known."""
    words = [form.words[0] for form in command.forms if form.words]
    return dict(word.text.split("=", 1) for word in words if word.known and is_assignment(word))


def with_variables(text: str, variables: dict[str, str]) -> str:
    """Shell source that sets those variables first which the text uses."""
    if "$" not in text:
        return text
    used = [name for name in variables if "$" + name in text or "${" + name in text]
    return "".join([f"{name}={quoted([variables[name]])}; " for name in used]) + text
