"""The tasks that a mise command runs: from its TOML files, and from its folders of scripts."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of
from hookc_runtime.shell.readers.choices import UNKNOWN, for_a_shell
from hookc_runtime.shell.readers.formats.toml import read_toml
from hookc_runtime.shell.readers.start import Start, quoted, source_of, with_variables
from hookc_runtime.shell.readers.tasks import settings
from hookc_runtime.shell.readers.tasks.settings import items, mapping, text, texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

# In one folder, the weakest first. NAME is for `mise -E NAME`.
_CONFIGS = (
    ".config/mise/config.toml .config/mise.toml .mise/config.toml mise/config.toml .mise.toml "
    "mise.toml .mise.NAME.toml mise.NAME.toml .mise.local.toml mise.local.toml"
).split()
_TASK_FOLDERS = ("mise-tasks", ".mise-tasks", ".mise/tasks", ".config/mise/tasks", "mise/tasks")
_RUNNING = (["run"], ["r"], ["watch"], ["w"], ["tasks", "run"], ["task", "run"])
_OWN_VERBS = (
    "activate cache config current doctor e en env exec fmt generate help i install latest link "
    "list lock ls outdated plugins prune registry reshim search set settings shell sync t task "
    "tasks tool trust u uninstall unset unuse up upgrade use version where which x"
).split()
_OTHER_LANGUAGE = r"\s*#!(?!.*\b(?:ba|da|z|k)?sh\b)"


class _Task:
    def __init__(self, given: object, file: str, folder: str, config: Json) -> None:
        self.keys: Json = given if isinstance(given, dict) else {"run": given}
        self.file, self.folder, self.config = file, folder, config

    def filled(self, template: str, arguments: list[str]) -> str:
        """Both arms of a condition stay, each on a line of its own."""
        values = {"config_root": self.folder, "cwd": self.folder}
        values.update({f"vars.{k}": text(v) for k, v in mapping(self.config.get("vars")).items()})
        given = iter(arguments)

        def value(name: str) -> str:
            return next(given, UNKNOWN) if name.startswith("arg(") else values.get(name, UNKNOWN)

        template = regex(r"(?s)\{%.{0,300}?%\}").sub("\n", template)
        return regex(r"(?s)\{\{(.{0,300}?)\}\}").sub(lambda x: value(x[1].strip()), template)

    def starts(self, arguments: list[str]) -> list[Start]:
        shell = text(self.keys.get("shell"))
        scripts = [] if shell and regex(_OTHER_LANGUAGE).match("#!" + shell) else self.scripts()
        folder = text(self.keys.get("dir") or mapping(self.config.get("task_config")).get("dir"))
        cwd = paths.absolute(self.folder, self.filled(folder or ".", []))
        variables = {**mapping(self.config.get("env")), **mapping(self.keys.get("env"))}
        known = {k: v for k, v in variables.items() if isinstance(v, str) and "{{" not in v}
        found = []
        for script in scripts:
            source = self.filled(script, arguments).rstrip()
            if script is scripts[-1] and "arg(" not in script and not self.keys.get("usage"):
                source += " " + quoted(arguments)
            source = with_variables(for_a_shell(source), known)
            found.append(Start(source, cwd, self.file, getattr(script, "line", 1)))
        if file := text(self.keys.get("file")):
            path = paths.absolute(self.folder, self.filled(file, []))
            found.append(Start(quoted([path, *arguments]), cwd))
        return found

    def scripts(self) -> list[str]:
        listed = texts(self.keys.get("run_windows") if system.WINDOWS else None)
        listed = listed or texts(self.keys.get("run"))
        return [script for script in listed if not regex(_OTHER_LANGUAGE).match(script)]

    def others(self) -> list[list[str]]:
        """The tasks that it has run, each with its arguments."""
        found = []
        for entry in (*items(self.keys.get("depends")), *items(self.keys.get("depends_post"))):
            found.append(texts(entry) if isinstance(entry, list) else text(entry).split())
        for key in ("depends", "depends_post", "run"):
            for entry in map(mapping, items(self.keys.get(key))):
                names = [*texts(entry.get("task")), *texts(entry.get("tasks"))]
                found += [[*name.split(), *texts(entry.get("args"))] for name in names]
        return [words for words in found if words]


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    pending = [(form.cwd, words) for words in _asked_for(form)]
    profile = "".join(arguments_of(form).texts_of("-E", "--env")[-1:])
    known: dict[str, dict[str, _Task]] = {}
    found, seen = [], set()
    for folder, (name, *arguments) in pending:  # which grows on the way
        if name[:2] == "//":  # in a monorepo: //folder:task
            place, _, name = name[2:].partition(":")
            folders = paths.expand_glob(root, place.replace("...", "**"), ("node_modules",))
            pending += [(one, [name, *arguments]) for one in folders or [root]]
            continue
        if folder not in known:
            known[folder] = _tasks_at(folder, profile)
        for meant in settings.matching(name.removeprefix(":"), [*known[folder]]):
            task = known[folder][meant]
            if (id(task), *arguments) not in seen:
                seen.add((id(task), *arguments))
                found += task.starts(arguments)
                pending += [(folder, words) for words in task.others()]
        settings.check_count(len(pending))
    return found


def _asked_for(form: Form) -> list[list[str]]:
    """Each task's name and arguments. `:::` stands between two."""
    operands = arguments_of(form).operands
    names = [word.text for word in operands]
    verb = next((verb for verb in _RUNNING if names[: len(verb)] == verb), [])
    if not verb and (not names or names[0] in _OWN_VERBS):
        return []
    end = form.words.index(operands[len(verb)]) if names[len(verb) :] else len(form.words)
    own = Arguments(form.words[:end])
    if own.runs_nothing or own.has("-h", "--help"):
        return []
    groups: list[list[str]] = [[]]
    for word in form.words[end:]:
        if word.text == ":::":
            groups.append([])
        elif word.text != "--":
            groups[-1].append(word.text)
    return [group or ["default"] for group in groups]


def _tasks_at(cwd: str, profile: str) -> dict[str, _Task]:
    """By name and by alias. A nearer file's task replaces another's."""
    tasks: dict[str, _Task] = {}
    for folder in reversed(paths.ancestors(cwd)):
        names = [f"{folder.rstrip('/')}/{name.replace('NAME', profile)}" for name in _CONFIGS]
        configs = {path: _toml(source_of(path)) for path in names if system.is_file(path)}
        merged = {key: value for config in configs.values() for key, value in config.items()}
        included = mapping(merged.get("task_config")).get("includes")
        for name in _TASK_FOLDERS if included is None else texts(included):
            tasks.update(_included(paths.absolute(folder, name), folder, merged))
        for path, config in configs.items():
            for name, given in mapping(config.get("tasks")).items():
                if name in tasks and isinstance(given, dict) and not given.get("run"):
                    given = {**tasks[name].keys, **given}  # it only adds to a script's task
                tasks[name] = _Task(given, path, folder, merged)
    aliases = {alias: task for task in tasks.values() for alias in texts(task.keys.get("alias"))}
    return {**aliases, **tasks}


def _included(path: str, folder: str, config: Json) -> dict[str, _Task]:
    if path.endswith(".toml"):
        listed = _toml(source_of(path))
        return {name: _Task(given, path, folder, config) for name, given in listed.items()}
    found = {}
    scripts = paths.expand_glob(path, "**/*") if system.is_folder(path) else []
    for script in filter(system.is_file, scripts):
        name = script[len(path) + 1 :].replace("/", ":").removesuffix(":_default")
        head = source_of(script) if system.size_of(script) < 2**16 else ""
        comments = regex(r"(?m)^(?:#|//) ?(?:MISE|\[MISE\]|mise) (.*)").findall(head)
        keys = {key: value for line in comments for key, value in _toml(line).items()}
        task = _Task({**keys, "file": script}, script, folder, config)
        found[name] = found[regex(r"\.\w+$").sub("", name)] = task
    return found


def _toml(source: str) -> Json:
    try:
        return read_toml(source)
    except ValueError:
        return {}  # nor can mise read it
