"""The scripts that a Composer command runs."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.readers.start import Start, nearest, quoted
from hookc_runtime.shell.readers.tasks.settings import JsonFile, mapping, matching, texts

_DUMP = "pre-autoload-dump post-autoload-dump"
_INSTALL = f"pre-install-cmd post-install-cmd pre-update-cmd post-update-cmd {_DUMP}"
# The scripts of its own verbs. With no lock file, an install is an update.
_EVENTS = {
    **dict.fromkeys(("install", "i"), _INSTALL),
    **dict.fromkeys(
        ("update", "u", "upgrade", "require", "r", "remove", "rm"),
        f"pre-update-cmd post-update-cmd {_DUMP}",
    ),
    **dict.fromkeys(("dump-autoload", "dumpautoload"), _DUMP),
    "status": "pre-status-cmd post-status-cmd",
    "archive": "pre-archive-cmd post-archive-cmd",
}
_PHP_CALLBACK = r"[\w\\]+::\w+$"


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    arguments, file = arguments_of(form), JsonFile(nearest(form.cwd, "composer.json"))
    words = [word.text for word in arguments.operands]
    if arguments.runs_nothing or not words:
        return []
    scripts = mapping(file.data.get("scripts"))
    if words[0] in _EVENTS:
        return [start for name in _EVENTS[words[0]].split() for start in _of(file, name, [])]
    name, *passed_on = words[1:] or [""] if words[0] in ("run", "run-script") else words
    aliases = mapping(file.data.get("scripts-aliases"))
    names = matching(name, [*scripts]) or [one for one in aliases if name in texts(aliases[one])]
    return [start for one in names for start in _of(file, one, passed_on)]


def _of(file: JsonFile, name: str, passed_on: list[str]) -> list[Start]:
    found = []
    for source in texts(mapping(file.data.get("scripts")).get(name)):
        if regex(_PHP_CALLBACK).match(source) or source.startswith("@putenv"):
            continue
        if source.startswith(("@php ", "@composer ")):
            source = source[1:]
        elif source[:1] == "@":  # another script
            source = "composer run -- " + source[1:]
        found.append(file.start(name, f"{source} {quoted(passed_on)}"))
    return found
