"""The targets that nx runs: commands in project.json and nx.json, and package scripts."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.repo.project import MADE_AGAIN
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of
from hookc_runtime.shell.readers.choices import UNKNOWN, for_a_shell
from hookc_runtime.shell.readers.packages.manifest import Package
from hookc_runtime.shell.readers.packages.workspaces import Workspace
from hookc_runtime.shell.readers.start import Start, nearest
from hookc_runtime.shell.readers.tasks.settings import (
    JsonFile,
    items,
    mapping,
    matching,
    text,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json


class _Project:
    def __init__(self, folder: str, workspace: JsonFile) -> None:
        self.folder, self._workspace = folder, workspace
        self._package, self._file = (
            Package(folder + "/package.json"),
            JsonFile(folder + "/project.json"),
        )
        in_package = mapping(self._package.data.get("nx"))
        named = text(self._file.data.get("name") or in_package.get("name"))
        self.name = named or self._package.name or paths.name(folder)
        self._targets = {
            **mapping(in_package.get("targets")),
            **mapping(self._file.data.get("targets")),
        }

    def target(self, name: str) -> Json:
        """With the workspace's defaults. Empty if the project has no such target."""
        if name not in self._targets and name not in self._package.scripts:
            return {}
        default = mapping(mapping(self._workspace.data.get("targetDefaults")).get(name))
        own = mapping(self._targets.get(name))
        options = {**mapping(default.get("options")), **mapping(own.get("options"))}
        return {**default, **own, "options": options}

    def starts(self, name: str) -> list[Start]:
        target = self.target(name)
        options = mapping(target.get("options"))
        found = []
        for given in (
            target,
            options,
            *map(mapping, mapping(target.get("configurations")).values()),
        ):
            listed = [*items(given.get("command")), *items(given.get("commands"))]
            cwd = paths.absolute(
                self._workspace.folder, self._filled(text(options.get("cwd")) or ".")
            )
            for source in (text(mapping(one).get("command", one)) for one in listed):
                file = self._file if self._file.data else self._workspace
                found.append(file.start(name, for_a_shell(self._filled(source)), cwd))
        return found or self._package.run(text(options.get("script")) or name)

    def _filled(self, source: str) -> str:
        source = source.replace("{projectRoot}", self.folder).replace("{projectName}", self.name)
        source = source.replace("{workspaceRoot}", self._workspace.folder)
        return regex(r"\{args(?:\.\w+)?\}").sub(UNKNOWN, source)


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    arguments, workspace = arguments_of(form), JsonFile(nearest(form.cwd, "nx.json"))
    if arguments.runs_nothing or not arguments.operands or not workspace.path:
        return []
    files = paths.expand_glob(workspace.folder, "**/project.json", MADE_AGAIN)
    packages = Workspace(Package(workspace.folder + "/package.json")).members()
    folders = [*map(paths.parent, files), *[package.folder for package in packages]]
    projects = [_Project(one, workspace) for one in dict.fromkeys(folders or [workspace.folder])]
    patterns, targets = _asked_for(arguments, [project.name for project in projects])
    picked = [one for one in projects if any(matching(pattern, [one.name]) for pattern in patterns)]
    pending = [(project, name) for project in picked or projects for name in targets]
    found, seen = [], set(pending)
    for project, name in pending:  # which grows on the way
        found += project.starts(name)
        for entry in items(project.target(name).get("dependsOn")):
            other = text(mapping(entry).get("target", entry))
            is_elsewhere = other[:1] == "^" or len(mapping(entry)) > 1  # which may be any project
            needed = {(one, other.lstrip("^")) for one in (projects if is_elsewhere else [project])}
            pending += needed - seen
            seen |= needed
    return found


def _asked_for(arguments: Arguments, projects: list[str]) -> tuple[list[str], list[str]]:
    """Patterns for the projects, and the targets."""
    verb, *rest = [word.text for word in arguments.operands]

    def listed(*options: str) -> list[str]:
        return [one for value in arguments.texts_of(*options) for one in value.split(",")]

    if verb in ("run-many", "affected"):  # a list goes on in the words after its option
        return listed("-p", "--projects") + rest, listed("-t", "--target", "--targets") + rest
    if verb == "run" and rest:
        project, _, target = rest[0].partition(":")
        target = target if project in projects else rest[0]
        return [project], [target, target.rpartition(":")[0]]  # a configuration may follow
    return rest[:1] + listed("--project"), [verb]
