"""The tasks that `deno task` runs, from deno.json or package.json."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import split_at_operand
from hookc_runtime.shell.readers.packages.manifest import Package
from hookc_runtime.shell.readers.start import Start, nearest, quoted
from hookc_runtime.shell.readers.tasks.settings import JsonFile, mapping, matching, text, texts

_NAMES = ("deno.json", "deno.jsonc")


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    options, words = split_at_operand(form.words)
    if not words:
        return []
    name, passed_on = words[0].text, quoted([word.text for word in words[1:]])
    if options.has("--eval"):
        return [Start(f"{name} {passed_on}", form.cwd)]
    named = [paths.absolute(form.cwd, one) for one in options.texts_of("-c", "--config")]
    own = JsonFile(named[-1] if named else nearest(form.cwd, *_NAMES))
    above = JsonFile(nearest(paths.parent(own.folder), *_NAMES))
    if options.has("-r", "--recursive", "-f", "--filter"):
        files = [own, *_members(own), *_members(above)]
        return [start for file in files for start in _run(file, name, passed_on)]
    found = _run(own, name, passed_on)
    if not found and "workspace" in above.data:
        found = _run(above, name, passed_on)
    return found or Package(nearest(form.cwd, "package.json")).run(name, passed_on)


def _members(file: JsonFile) -> list[JsonFile]:
    given = file.data.get("workspace")
    patterns = [
        f"{one}/{name}" for one in texts(mapping(given).get("members", given)) for name in _NAMES
    ]
    found = [path for one in patterns for path in paths.expand_glob(file.folder, one)]
    return [JsonFile(paths.normal(path)) for path in found]


def _run(file: JsonFile, name: str, passed_on: str) -> list[Start]:
    tasks = mapping(file.data.get("tasks"))
    asked = matching(name, [*tasks])
    pending, found = [*asked], []
    for one in pending:  # which grows on the way
        source = text(mapping(tasks[one]).get("command", tasks[one]))
        found.append(
            file.start(one, f"{source} {passed_on}" if source and one in asked else source)
        )
        needed = texts(mapping(tasks[one]).get("dependencies"))
        pending += [other for other in needed if other in tasks and other not in pending]
    return found
