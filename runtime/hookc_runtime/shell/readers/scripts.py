"""Shell and PowerShell scripts, run or sourced."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form, Word
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.output import files_fed_to
from hookc_runtime.shell.readers.start import Start, source_of

_ENDINGS = ("sh", "bash", "zsh", "command", "ps1")  # or none, for one that is run by its path


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    words, by_path = _script_and_arguments(form, command), "/" in form.program
    path = paths.absolute(form.cwd, words[0].text) if words else ""
    if not system.is_file(path) or (by_path and not _is_shell_script(path)):
        return []
    if _is_from_autotools(path):
        return []
    start = Start(source_of(path), form.cwd, path)
    start.arguments = words
    return [start]


def _script_and_arguments(form: Form, command: Command) -> list[Word]:
    if "/" in form.program:
        return form.words
    if form.program in ("pwsh", "powershell"):
        named = [word for word in form.words if word.text.lower().endswith(".ps1")]
        return [Word(word.text.replace("\\", "/")) for word in named[:1]]
    arguments = arguments_of(form)
    if arguments.has("-c", "-n"):
        return []
    if arguments.rest and not arguments.has("-s"):
        return arguments.rest
    return files_fed_to(command)[:1]


def _is_shell_script(path: str) -> bool:
    _, dot, ending = paths.name(path).rpartition(".")
    if dot and ending not in _ENDINGS:
        return False
    if ending == "ps1":
        return True
    head = _head_of(path)
    if head[:2] == "#!":
        return regex(r"#!.*\b(?:ba|da|z|k|a)?sh\b").match(head) is not None
    return "\0" not in head


def _is_from_autotools(path: str) -> bool:
    """Such scripts are far too large to read, and none of their text is the project's own."""
    is_named_so = paths.name(path) in ("configure", "config.status", "libtool", "ltmain.sh")
    return is_named_so and regex(r"(?m)^#.*(?:GNU|Generated) ").search(_head_of(path)) is not None


def _head_of(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return file.read(300).removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    except OSError:
        return "\0"
