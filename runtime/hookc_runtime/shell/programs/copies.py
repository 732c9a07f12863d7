"""Where a command puts its copies of a file on this machine."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.shell.line import Command, File
from hookc_runtime.shell.programs.arguments import readings_of
from hookc_runtime.shell.programs.files import files_at, files_named

# With these, a copy may land under a name that the operands do not show.
_RENAMING = ("-b", "-S", "--backup", "--suffix", "--parents", "--write-batch", "--only-write-batch")


def copies_of(file: File, command: Command) -> list[File]:
    """As given and as resolved. Empty unless all that the command does is to copy the file."""
    form = command.forms[-1]
    readings = readings_of(form)
    if "copies" not in readings[0].row.effects or not all(word.known for word in form.words):
        return []
    if system.is_folder(file.path) or any(role == "read" for role, _ in command.redirects):
        return []
    copies: list[File] = []
    for arguments in readings:
        sources = arguments.own_operands
        target = arguments.value_of("-t", "--target-directory")
        is_into = target is not None or len(sources) > 2
        if target is None and len(sources) > 1:
            sources, target = sources[:-1], sources[-1]
        if target is None or target.pattern or arguments.has(*_RENAMING):
            return []
        if arguments.has("-r", "-R", "-a", "--recursive") and not system.is_file(file.path):
            return []
        if ":" in target.text[2:].partition("/")[0] or arguments.with_role("read"):
            return []
        given = [one.given for word in sources for one in files_named("read", word, form.cwd)]
        if file.given not in given:
            return []
        place, name = paths.join(form.cwd, target.text), paths.name(file.given)
        if is_into or place[-1] == "/" or system.is_folder(place):
            place = f"{place}/{name}"
        copies += files_at(place, "write")
    return copies
