"""The commands that Task runs, from a Taskfile and those that it includes."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.readers.choices import UNKNOWN, for_a_shell
from hookc_runtime.shell.readers.formats.yaml import read_yaml
from hookc_runtime.shell.readers.start import Start, nearest, quoted, source_of
from hookc_runtime.shell.readers.tasks import settings
from hookc_runtime.shell.readers.tasks.settings import items, mapping, text, texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

    Variables = dict[str, str]

NAMES = [
    f"{name}{dist}.{ending}"
    for dist in ("", ".dist")
    for ending in ("yml", "yaml")
    for name in ("Taskfile", "taskfile")
]
_MAX_FILES, _MAX_VALUE = 200, 2**16
_ACTION = r"(?s)\{\{-?(.{0,500}?)-?\}\}"


class _Taskfile:
    def __init__(self, path: str, prefix: str, cwd: str, given: Json) -> None:
        self.path, self.prefix, self.cwd, self.given = path, prefix, cwd, given
        try:
            self.data = mapping(read_yaml(source_of(path)))
        except ValueError as error:
            raise ValueError(f"{path} cannot be read at {error}") from None


class _Run:
    def __init__(self, path: str, cwd: str, given: Variables) -> None:
        self.found: list[Start] = []
        self._tasks: dict[str, tuple[Json, _Taskfile]] = {}
        self._files = [_Taskfile(path, "", paths.parent(path), {})]
        self._globals = {"ROOT_DIR": paths.parent(path), "USER_WORKING_DIR": cwd, "CLI_ARGS": ""}
        for file in self._files:  # which grows on the way
            self._load(file)
        self._given = given

    def _load(self, file: _Taskfile) -> None:
        self._globals["TASKFILE_DIR"] = paths.parent(file.path)
        for name, task in mapping(file.data.get("tasks")).items():
            keys = task if isinstance(task, dict) else {"cmds": task}
            for alias in (name, *texts(keys.get("aliases"))):
                self._tasks[file.prefix + alias] = keys, file
        for name, entry in mapping(file.data.get("includes")).items():
            keys = entry if isinstance(entry, dict) else {"taskfile": entry}
            folder = paths.parent(file.path)
            path = paths.absolute(folder, _filled(text(keys.get("taskfile")), self._globals)[0])
            path = _in_folder(path) if system.is_folder(path) else path
            cwd = paths.absolute(folder, text(keys["dir"])) if "dir" in keys else file.cwd
            for alias in (name, *texts(keys.get("aliases"))) if system.is_file(path) else ():
                prefix = file.prefix + ("" if keys.get("flatten") == "true" else alias + ":")
                self._files.append(_Taskfile(path, prefix, cwd, mapping(keys.get("vars"))))
            if len(self._files) > _MAX_FILES:
                raise paths.TooLarge(f"it includes more than {_MAX_FILES} files")

    def run(self, names: list[str]) -> None:
        pending: list[tuple[str, Variables]] = [(name, {}) for name in names]
        seen = set()
        for name, passed in pending:  # which grows on the way
            if (name, repr(passed)) not in seen:
                seen.add((name, repr(passed)))
                for meant in self._meant_by(name):
                    pending += self._run_one(meant, passed)
            settings.check_count(len(pending))

    def _meant_by(self, name: str) -> list[str]:
        listed = settings.matching(name.replace(UNKNOWN, "*"), [*self._tasks])
        wild = [one for one in self._tasks if "*" in one and settings.matching(one, [name])]
        return listed or wild or settings.matching(name + ":default", [*self._tasks])

    def _run_one(self, name: str, passed: Variables) -> list[tuple[str, Variables]]:
        """Returns the tasks that it calls."""
        task, file = self._tasks[name]
        variables = {**self._globals, "TASK": name}
        for given in (self._files[0].data.get("vars"), file.data.get("vars"), file.given):
            variables.update(self._values(given, {**variables, **self._given}, file))
        variables.update({**self._given, **passed})
        variables.update(self._values(task.get("vars"), variables, file))
        cwd = paths.absolute(file.cwd, _filled(text(task.get("dir")) or ".", variables)[0])
        calls = [{"task": one} if isinstance(one, str) else one for one in items(task.get("deps"))]
        steps = [
            one
            for key in ("preconditions", "status", "cmd", "cmds")
            for one in items(task.get(key))
        ]
        called = []
        for step in (*calls, *steps):
            step = mapping(step).get("defer", step)
            keys = mapping(step)
            script = text(keys.get("cmd") or keys.get("sh") or step)
            self._add(script, variables, cwd, file)
            for other in _filled(text(keys.get("task")), variables) if keys.get("task") else ():
                own = self._values(keys.get("vars"), variables, file)
                called.append((other[1:] if other[:1] == ":" else file.prefix + other, own))
        return called

    def _values(self, given: object, known: Variables, file: _Taskfile) -> Variables:
        found: Variables = {}
        for name, value in mapping(given).items():
            self._add(text(mapping(value).get("sh")), known, file.cwd, file)
            filled = _filled(value, {**known, **found}) if isinstance(value, str) else []
            found[name] = filled[0] if len(filled) == 1 else UNKNOWN
        return found

    def _add(self, script: str, variables: Variables, cwd: str, file: _Taskfile) -> None:
        for source in _filled(script, variables) if script else ():
            self.found.append(
                Start(for_a_shell(source), cwd, file.path, getattr(script, "line", 1))
            )


def _filled(template: str, variables: Variables) -> list[str]:
    """A Go template's text: once with each `if` taken, and once with each `else`."""
    found = []
    for takes_else in (False, True):
        pieces, is_skipped = [], [False]
        for at, piece in enumerate(regex(_ACTION).split(template)):
            word = "".join(piece.split()[:1]) if at % 2 else ""
            if word in ("if", "with", "range"):
                is_skipped.append(takes_else)
            elif word == "else":
                is_skipped[-1] = not takes_else
            elif word == "end":
                is_skipped = is_skipped[:-1] or [False]
            elif not any(is_skipped):
                pieces.append(_value(piece.strip(), variables) if at % 2 else piece)
            if len(is_skipped) > 100 or sum(map(len, pieces[-1:])) > _MAX_VALUE:
                raise paths.TooLarge(f"a template gives more than {_MAX_VALUE >> 10} kB")
        found.append("".join(pieces))
    return list(dict.fromkeys(found))


def _value(action: str, variables: Variables) -> str:
    named = regex(r'\.(\w+)(?:\s*\|\s*default\s+"([^"]*)")?$').match(action)
    if named:
        return variables.get(named[1]) or named[2] or ("" if named[1] in variables else UNKNOWN)
    return "" if action == "exeExt" or action[:2] == "/*" else UNKNOWN


def _in_folder(folder: str) -> str:
    return next((f"{folder}/{name}" for name in NAMES if system.is_file(f"{folder}/{name}")), "")


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    arguments = arguments_of(form)
    named = [paths.absolute(form.cwd, one) for one in arguments.texts_of("-t", "--taskfile")]
    path = named[-1] if named else nearest(form.cwd, *NAMES)
    path = _in_folder(path) if system.is_folder(path) else path
    if arguments.runs_nothing or not system.is_file(path):
        return []
    words = [word.text for word in arguments.operands]
    end = arguments.dashes_at if arguments.dashes_at >= 0 else len(words)
    given = dict(word.split("=", 1) for word in words[:end] if "=" in word)
    run = _Run(path, form.cwd, {**given, "CLI_ARGS": quoted(words[end:])})
    run.run([word for word in words[:end] if "=" not in word] or ["default"])
    return run.found
