"""The files that `patch` or `git apply` would change, by the headers of the diff."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.repo.project import Project
from hookc_runtime.shell.line import Command, Word
from hookc_runtime.shell.programs.arguments import Arguments
from hookc_runtime.shell.programs.output import files_fed_to

MAX_DIFF = 2**20
_NAME = r'"?([^\t\n\r"]+)(?:["\t\r].*)?\n'
_HEADER = rf"(?m)^--- {_NAME}\+\+\+ {_NAME}@@ "
_RENAME = rf"(?m)^rename from {_NAME}rename to {_NAME}"
_ONLY_LOOKS = ("--dry-run", "--check", "--cached", "--stat", "--numstat", "--summary")


def patched_by(command: Command, arguments: Arguments) -> list[tuple[str, Word]]:
    is_git = arguments.key == "git apply"
    if arguments.has(*_ONLY_LOOKS) and not arguments.has("--apply"):
        return []
    if not is_git and (arguments.own_operands or arguments.has("-o", "--output")):
        return []  # the line names the file
    diff, folder = _diff_for(command, arguments), command.cwd
    checkout = Project(folder).checkout_of(folder) if is_git and "diff --git " in diff else None
    folder = paths.join(checkout.top if checkout else folder, _text(arguments, "--directory", "."))
    strip = _text(arguments, "-p", "1" if is_git else "")
    pairs = [[_stripped(name, strip) for name in pair] for pair in regex(_HEADER).findall(diff)]
    # In a plain diff the old name is often that of a copy, which stays.
    pairs = [[old and (new or old), new] for old, new in pairs] + regex(_RENAME).findall(diff)
    roles = []
    for old, new in [pair[::-1] for pair in pairs] if arguments.has("-R", "--reverse") else pairs:
        roles += [("delete", old)] if old and old != new else []
        roles += [("write", new)] if new else []
    return [(role, Word(paths.join(folder, name))) for role, name in roles]


def _text(arguments: Arguments, option: str, default: str) -> str:
    return [default, *arguments.texts_of(option)][-1]


def _diff_for(command: Command, arguments: Arguments) -> str:
    given = arguments.with_role("read") + files_fed_to(command)
    files = [paths.join(command.cwd, word.text) for word in given]
    texts = [system.read_text(path) for path in files if 0 < system.size_of(path) <= MAX_DIFF]
    return "\n".join([command.input or "", *texts])


def _stripped(name: str, count: str) -> str:
    """Without a count, only the last name is left. No file is ""."""
    steps = [] if name == "/dev/null" else name.split("/")
    return "/".join(steps[int(count) :] if count.isdecimal() else steps[-1:])
