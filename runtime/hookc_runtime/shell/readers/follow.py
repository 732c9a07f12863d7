"""Follows each command into what it starts, and that into what it starts in turn."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.shell.line import Command, File
from hookc_runtime.shell.programs.files import files_of
from hookc_runtime.shell.programs.starters import READERS, starters_in
from hookc_runtime.shell.readers.start import REMOTE_HOME, Start
from hookc_runtime.shell.walk.walker import MAX_COMMANDS, read_line, read_powershell

MAX_DEPTH = 30
MAX_SOURCE = 2 * 2**20


class Inside:
    """`commands` has all that was found. `fault` is what ended the search early, if anything."""

    def __init__(self, commands: list[Command], home: str, root: str) -> None:
        self.commands: list[Command] = []
        self.fault: Exception | None = None
        self._home, self._root, self._spent = home, root, 0
        self._seen: set[object] = set()
        self._open: list[Start] = []
        for command in commands:
            self._follow(command, None)

    def _follow(self, command: Command, outer: Start | None) -> None:
        is_remote = bool(outer and outer.place)
        for kind, form in starters_in(command):
            if is_remote and kind not in ("ssh", "container", "items"):
                continue  # its files are not here
            try:
                reader = __import__(
                    "hookc_runtime.shell.readers." + READERS[kind], fromlist=["starts"]
                )
                for start in reader.starts(form, command, self._home, self._root):
                    start.place = start.place or (outer.place if outer else None)
                    self._try(start, command)
            except Exception as error:
                self._fail(command, "", error)

    def _try(self, start: Start, command: Command) -> None:
        """A script that names itself is read once more, with those arguments, and no further."""
        place = (start.file, start.line)
        if start.file and [(one.file, one.line) for one in self._open].count(place) > 1:
            return
        self._open.append(start)
        try:
            self._enter(start, command)
        except Exception as error:
            self._fail(command, start.file, error)
        self._open.pop()

    def _fail(self, command: Command, file: str, error: Exception) -> None:
        way = [*(command.way or [command.text]), *[file] * bool(file)]
        text = f"{' → '.join(way)} is too much to look into: {str(error) or type(error).__name__}"
        self.fault = self.fault or paths.TooLarge(text.replace(self._root + "/", ""))

    def _enter(self, start: Start, command: Command) -> None:
        given = [word.text for word in start.arguments or ()]
        identity = (start.text, start.cwd, start.file, start.line, *given, bool(start.place))
        if identity in self._seen or not start.text.strip():
            return
        self._seen.add(identity)
        self._spent += len(start.text) + 100
        if len(self._open) > MAX_DEPTH:
            raise paths.TooLarge(f"it goes more than {MAX_DEPTH} scripts deep")
        if self._spent > MAX_SOURCE:
            raise paths.TooLarge(f"it starts more than {MAX_SOURCE >> 20} MB of code")
        if len(self.commands) > MAX_COMMANDS:
            raise paths.TooLarge(f"it starts more than {MAX_COMMANDS:,} commands")
        home = REMOTE_HOME if start.place else self._home
        read = read_powershell if start.file.lower().endswith(".ps1") else read_line
        found = read(start.text, start.cwd, home, self._root, start.arguments).commands
        shown = paths.within(start.file, self._root) or start.file
        for inner in found:
            number = start.line + start.text.count("\n", 0, max(inner.span[0], 0))
            step = [f"{shown}:{number}" if start.line else shown] if start.file else []
            inner.way = [*(command.way or [command.text]), *step]
            inner.in_file = command.in_file or bool(start.file)
            inner.source_file = start.file
            if start.input is not None:
                inner.input = start.input
            inner.last_switch = inner.last_switch or command.last_switch
            inner.sure_switches = command.sure_switches + inner.sure_switches
            if start.place:
                inner.files = [
                    File(start.place(f.path), f.uses) for f in files_of(inner) if f.path == f.given
                ]
        self.commands += found
        for inner in found:
            self._follow(inner, start)
