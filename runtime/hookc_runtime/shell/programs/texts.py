"""What a line would leave in each file, as far as the line itself tells."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.repo.project import MADE_AGAIN, NEVER_SOURCE
from hookc_runtime.shell.line import Command, File, Form, Word
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.files import files_of
from hookc_runtime.shell.programs.output import printed_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

DELETING = (
    "rm",
    "grm",
    "git rm",
    "unlink",
    "rimraf",
    "trash",
    "trash-put",
    "shred",
    "find",
    "gfind",
)
COPYING = ("cp", "gcp", "mv", "gmv", "git mv")
_SILENT = ("", ":", "true")


class Texts:
    """The files as they would be. None is a text that cannot be known, and "" also a lost file."""

    def __init__(self, read: Callable[[str], str | None], wanted: Callable[[str], bool]) -> None:
        self._read, self.wanted = read, wanted
        self.before: dict[str, str | None] = {}
        self.after: dict[str, str | None] = {}
        self.writers: dict[str, list[object]] = {}
        self.writer: object = None  # the command or the call that is being followed

    def of(self, path: str) -> str | None:
        return self.after[path] if path in self.after else self._read(path)

    def put(self, path: str, text: str | None, appends: bool = False) -> None:
        if path not in self.before and self.wanted(path):
            self.before[path] = self.after[path] = self.of(path)
        if appends:
            start = self.of(path)
            text = None if start is None else start + (text or "")  # at least what it had stays
        self.after[path] = text
        self.writers.setdefault(path, []).append(self.writer)


def follow(commands: list[Command], texts: Texts, project: str) -> None:
    opened: set[int] = set()  # a group's redirection is opened once for all its commands
    for command in commands:
        texts.writer, key = command, arguments_of(command.forms[-1]).key
        targets = [word for role, word in command.redirects if role == "write"]
        redirected = [paths.normal(word.text) for word in targets]
        output = _output(command, texts, project) if targets or key == "tee" else None
        for word, path in zip(targets, redirected):
            text = output if word.operator[:1] in ">&1" else ""
            texts.put(path, text, ">>" in word.operator or id(word) in opened)
            opened.add(id(word))
        own = [file for file in files_of(command) if file.given not in redirected]
        written = [file for file in own if "writes" in file.uses]
        if key in COPYING:
            _copy([file for file in own if "reads" in file.uses], written, texts, project)
            continue
        appends = key == "tee" and arguments_of(command.forms[-1]).has("-a", "--append")
        empties = key in DELETING or (key == "truncate" and _empties(command.forms[-1]))
        for file in written:
            for path in _files_under(file, project) if empties else [file.path]:
                texts.put(path, "" if empties else output if key == "tee" else None, appends)


def _empties(form: Form) -> bool:
    size = arguments_of(form).value_of("-s", "--size")
    return size is not None and size.text == "0"


def _output(command: Command, texts: Texts, project: str) -> str | None:
    form = command.forms[-1]
    if form.program in _SILENT:
        return ""
    names = [word.text for word in form.words[1:]]
    if form.program == "cat" and names and not any(name[:1] == "-" for name in names):
        found = [texts.of(paths.absolute(form.cwd, name)) for name in names]
        return None if None in found else "".join([text or "" for text in found])
    # A word that is not known ahead counts as it is written.
    as_written = Command([Form([Word(word.text) for word in form.words], form.cwd)])
    as_written.input = command.input
    return printed_by(as_written, project)


def _copy(sources: list[File], written: list[File], texts: Texts, project: str) -> None:
    places = {file.given for file in written if "reads" not in file.uses}
    # Where a folder's contents are copied, each of them is written too. The folder stands for them.
    targets = [f for f in written if f.given in places and paths.parent(f.given) not in places]
    by_name: dict[str, list[File]] = {}
    for file in targets:
        by_name.setdefault(paths.name(file.given), []).append(file)
    for source in (file for file in sources if file.path == file.given):
        named = by_name.get(paths.name(source.given))
        for path in _files_under(source, project):
            inside = path[len(source.path) :]
            for target in named or targets:
                is_seen = texts.wanted(target.path + inside)
                texts.put(target.path + inside, texts.of(path) if is_seen else None)
            if "writes" in source.uses:
                texts.put(path, "")


def _files_under(file: File, project: str) -> list[str]:
    """Of a folder, those that are the project's own."""
    if not system.is_folder(file.path) or system.link_target(file.path):
        return [file.path]
    start = project if paths.within(project, file.path) is not None else file.path
    inside = paths.within(paths.resolved(start), paths.resolved(project))
    if inside is None or any(name in MADE_AGAIN for name in inside.split("/")):
        return []
    import os

    found: list[str] = []
    for folder, folders, names in os.walk(start):
        folders[:] = [name for name in folders if name not in NEVER_SOURCE]
        found += [f"{folder}/{name}".replace(os.sep, "/") for name in names]
        if len(found) > paths.MAX_WILDCARD_FILES:
            raise paths.TooLarge(f"{file.given} holds over {paths.MAX_WILDCARD_FILES:,} files")
    return found
