"""The package scripts that turbo runs."""

from __future__ import annotations

from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.readers.packages.manifest import Package
from hookc_runtime.shell.readers.packages.workspaces import Workspace
from hookc_runtime.shell.readers.start import Start, nearest, quoted
from hookc_runtime.shell.readers.tasks.settings import JsonFile, mapping, texts

_OWN_VERBS = "bin daemon gen generate info link login logout ls prune query scan unlink".split()
_ROOT = "//"


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    arguments = arguments_of(form)
    words = [word.text for word in arguments.operands]
    end = arguments.dashes_at if arguments.dashes_at >= 0 else len(words)
    asked = words[1:end] if words[:1] in (["run"], ["watch"]) else words[:end]
    if arguments.runs_nothing or not asked or words[0] in _OWN_VERBS:
        return []
    workspace = Workspace(Package(nearest(form.cwd, "package.json")))
    members = workspace.members() or [workspace.root]
    filters = arguments.texts_of("-F", "--filter")
    picked = workspace.picked(filters, form.cwd) if filters else members
    rules = {one.path: _rules_in(one.folder) for one in (workspace.root, *members, *picked)}
    shared = rules[workspace.root.path]
    pending = [(package, name) for name in asked for package in picked]
    pending += [
        (workspace.root, f"{_ROOT}#{name}") for name in asked if f"{_ROOT}#{name}" in shared
    ]
    found, seen = [], set()
    for package, task in pending:  # which grows on the way
        if (task if "#" in task or task[:1] == "^" else (package.path, task)) in seen:
            continue
        seen.update([task, (package.path, task)])
        owner, _, name = task.rpartition("#")
        if task[:1] == "^":  # in those that it depends on, which may be any
            pending += [(one, task[1:]) for one in members]
            continue
        owners = [one for one in members if one.name == owner] if owner else [package]
        for one in [workspace.root] if owner == _ROOT else owners:
            found += one.run(name, quoted(words[end:]) if name in asked else "")
            own = shared.get(f"{owner or one.name}#{name}", shared.get(name))
            for rule in map(
                mapping, () if arguments.has("--only") else (own, rules[one.path].get(name))
            ):
                pending += [
                    (one, other) for other in texts(rule.get("dependsOn")) + texts(rule.get("with"))
                ]
    return found


def _rules_in(folder: str) -> dict[str, object]:
    data = JsonFile(folder + "/turbo.json").data or JsonFile(folder + "/turbo.jsonc").data
    return mapping(data.get("tasks", data.get("pipeline")))
