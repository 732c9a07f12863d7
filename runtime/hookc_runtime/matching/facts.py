"""All that conditions ask about a call. Each fact is worked out once, when it is first needed."""

from __future__ import annotations

import time

from hookc_runtime.base import paths, system
from hookc_runtime.secrets.known import Secrets
from hookc_runtime.shell.line import File
from hookc_runtime.shell.programs.catalogue import use_programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.call import Call, FileUse
    from hookc_runtime.model.hit import Hit
    from hookc_runtime.model.options import JournalSettings
    from hookc_runtime.records.history import History
    from hookc_runtime.records.journal.observer import Observer
    from hookc_runtime.records.turn import Turn
    from hookc_runtime.repo.project import Project
    from hookc_runtime.secrets.known import Settings
    from hookc_runtime.shell.line import Command, Line

    Value = TypeVar("Value")

CHANGED = frozenset(("changed",))


def values_at(data: object, dotted: str) -> list[Any]:
    """The values of a dotted field. A list on the way gives each of its items."""
    found = [data]
    for name in dotted.split("."):
        found = [item[name] for item in found if isinstance(item, dict) and name in item]
        found = [
            item for value in found for item in (value if isinstance(value, list) else [value])
        ]
    return [value for value in found if value is not None]


class Facts:
    """`scope` names the records of the rules at work.

    Examples, replays and `verify` use a stand-in, which overrides what would be looked up.
    """

    def __init__(self, call: Call, project: Project, scope: str = "") -> None:
        self.call, self.project, self.scope = call, project, scope
        self.hits: dict[int, Hit | None] = {}  # by the rule's id: a replay asks twice
        self.whole = self  # for a part of a call: the call
        self._programs: dict[str, str] = {}
        self._parts: list[Facts] | None = None
        self._line: Line | Exception | None = None
        self._files: list[File] | None = None
        self.excepted: dict[str, tuple[Hit, str]] = {}  # by rule: what was excused, and why
        self.is_dry = False  # no condition may run a command
        self.unrun: list[str] = []  # the rules whose `succeeds` was assumed for that reason
        self.found: dict[object, Any] = {}  # what conditions have worked out, by keys of their own
        self.journal_settings: JournalSettings = {}
        self.secret_settings: Settings = {}
        self._secrets: Secrets | None = None
        self.given_history: History | None = None  # in place of the stored one
        self.has_filter = False  # see `Agent.has_filter`
        self.has_run_commands = False
        self.began = time.time()
        self.still_to_do: dict[str, dict[str, None]] = {}  # by rule: what its `earlier` asks for
        self.advice: dict[str, dict[str, None]] = {}  # by rule: what its conditions add to its text
        self.observer: Observer | None = None  # see `observer_of`

    def of_another(self, call: Call) -> Facts:
        return Facts(call, self.project, self.scope)

    def answer_to(self, key: str, given: object) -> bool | None:
        """Whether that condition holds, if that is settled without trying it."""
        return None

    def look_up(self, name: object, work: Callable[[], Value]) -> Value:
        if name not in self.found:
            self.found[name] = work()
        value: Value = self.found[name]
        return value

    def text_now(self, path: str) -> str | None:
        from hookc_runtime.repo.diffs import text_at

        return text_at(path)

    def text_before(self, path: str) -> str | None:
        """Before the call, which has yet to run."""
        return self.text_now(path)

    def is_gone(self, file: File) -> bool:
        return not system.lexists(file.path) if "changed" in file.uses else "deletes" in file.uses

    def read_with(self, programs: dict[str, str]) -> None:
        """With a scope's own `programs`. What was worked out with another's no longer holds."""
        use_programs(programs)
        if programs != self._programs:
            self._programs, self._line, self.hits, self.found = programs, None, {}, {}

    def revised(self, tool_input: Json | None, event: str = "") -> Facts:
        call = self.call.agent.revised(self.call, tool_input, event or self.call.event)
        facts = self.of_another(call)
        facts.is_dry, facts.unrun = self.is_dry, self.unrun
        facts.given_history, facts.has_filter = self.given_history, self.has_filter
        facts.journal_settings, facts.secret_settings = self.journal_settings, self.secret_settings
        return facts

    @property
    def parts(self) -> list[Facts]:
        if self._parts is None:
            self._parts = [*map(self.of_another, self.call.parts)]
            for part in self._parts:
                part.whole = self
        return self._parts

    @property
    def root(self) -> str:
        return self.project.root_for(self.call.cwd)

    @property
    def secrets(self) -> Secrets:
        whole, project = self.whole, self.project
        if whole._secrets is None:
            roots = [self.root, project.root]
            whole._secrets = Secrets(roots, project.home, whole.secret_settings, not whole.is_dry)
        return whole._secrets

    @property
    def line(self) -> Line | None:
        if self._line is None and self.call.command:
            try:
                self._line = self._read_line()
            except Exception as error:  # kept, so that each rule fails without the work again
                self._line = error
        if isinstance(self._line, Exception):
            raise self._line
        return self._line

    def _read_line(self) -> Line:
        call = self.call
        from hookc_runtime.shell.walk.walker import read_ended_line, read_line, read_powershell

        if call.shell == "powershell":
            return read_powershell(call.command, call.cwd, self.project.home, self.root)
        read = read_ended_line if call.ended_in_cwd else read_line
        return read(call.command, call.cwd, self.project.home, self.root)

    def commands(self) -> list[Command]:
        """The line's, less each that only repeats an earlier one, and so matches as that does."""
        if "commands" not in self.found:
            firsts: dict[object, Command] = {}
            for command in self.line.commands if self.line else ():
                firsts.setdefault(command.identity(), command)
            self.found["commands"] = list(firsts.values())
        return self.found["commands"]  # type: ignore[no-any-return]

    def inside(self) -> tuple[list[Command], Exception | None]:
        """The commands that the line starts, and the limit that was met in looking, if any."""
        if "inside" not in self.found:
            from hookc_runtime.shell.programs.starters import starters_in

            commands = self.commands()
            found: tuple[list[Command], Exception | None] = ([], None)
            if any(map(starters_in, commands)):
                from hookc_runtime.shell.readers.follow import Inside

                inside = Inside(commands, self.project.home, self.root)
                found = inside.commands, inside.fault
            self.found["inside"] = found
        return self.found["inside"]  # type: ignore[no-any-return]

    def files_of(self, command: Command | None) -> list[File]:
        """The files of one simple command, or of a file tool."""
        if command is not None:
            from hookc_runtime.shell.programs.files import files_of

            files = command.files or files_of(command)
            return self._with_found(command, files) if "find" in self.call.command else files
        if self._files is None:
            self._files = [file for use in self.call.files for file in self._files_for(use)]
        return self._files

    def _with_found(self, command: Command, files: list[File]) -> list[File]:
        if (command, "files") not in self.found:
            if any(file.search and "writes" in file.uses for file in files):
                from hookc_runtime.shell.programs.finder import Finder

                files = files + self.found.setdefault("finder", Finder()).beyond(files)
            self.found[command, "files"] = files
        return self.found[command, "files"]  # type: ignore[no-any-return]

    def path_of(self, given: str) -> str:
        """Of a file tool's path."""
        path = self._at_home(given or ".")
        return paths.join(self.call.cwd, path)

    def _files_for(self, use: FileUse) -> list[File]:
        from hookc_runtime.shell.programs.files import files_at, files_matching

        path = self.path_of(use.path)
        found = files_at(path, use.role)
        if use.names and use.names[0] != "!":
            found += files_matching(use.role, path, self._at_home(use.names))
        return found

    def _at_home(self, path: str) -> str:
        return self.project.home + path[1:] if path[:2] in ("~", "~/", "~\\") else path

    def words(self, deep: bool) -> tuple[str, str, bool]:
        """For the prefilter: all its commands, all its paths, and whether one is a whole tree."""
        if ("words", deep) not in self.found:
            self.found["words", deep] = self._words(deep)
        return self.found["words", deep]  # type: ignore[no-any-return]

    def _words(self, deep: bool) -> tuple[str, str, bool]:
        commands = self.commands()
        inner, fault = self.inside() if deep else ([], None)
        if fault:
            raise fault
        with paths.FoldersResolvedOnce():
            files = [file for one in [None, *commands, *inner] for file in self.files_of(one)]
        used = [file for file in files if len(file.uses) > 1]
        return (
            "\n".join([form.text for command in (*commands, *inner) for form in command.forms]),
            "\n".join([file.path for file in used]).lower(),
            any("tree" in file.uses or "wipes" in file.uses for file in used),
        )

    @property
    def turn(self) -> Turn:
        from hookc_runtime.records.turn import Turn

        return Turn(self.call, self.scope)

    @property
    def history(self) -> History:
        from hookc_runtime.records.history import StoredHistory

        whole = self.whole
        if "history" not in whole.found:
            whole.found["history"] = StoredHistory(self.call.session, self.scope, not whole.is_dry)
        return whole.given_history or whole.found["history"]

    def files_may_have_changed(self) -> None:
        self.has_run_commands = True
        if self.whole.observer:
            self.whole.observer.forget()

    def folder_for(self, hit: Hit) -> str:
        """Where the rule's commands run."""
        project, cwd = self.project, self.call.cwd
        if hit.commands:
            from hookc_runtime.shell.programs.switches import worked_in

            place = worked_in(hit.commands[0])
            cwd = place if project.holds(place) else cwd
        near = hit.files[0].path if hit.files else cwd
        return project.folder(hit.rule.get("folder", ""), near if project.holds(near) else cwd)

    def branches(self, command: Command | None, file: File | None = None) -> list[str]:
        """Those that may be out when the command runs, the likeliest first. "" is none."""
        if command:
            from hookc_runtime.shell.programs.switches import branches_at

            return branches_at(command, self.project)
        checkout = self.project.checkout_of(file.path if file else self.call.cwd)
        return [checkout.branch() if checkout else ""]

    def env(self, name: str) -> str | None:
        return system.getenv(name)
