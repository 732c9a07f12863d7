"""How a rule's command or script is started. Windows may have no sh, and reads no `#!` line."""

from __future__ import annotations

import sys

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex

_PLACEHOLDER = r"\$\{(HOOKC_\d+|@)\}"
_ENDINGS = (".exe", ".cmd", ".bat")
_SIMPLE = r"""(?:[\w./:=@,+ -]|'[^'$]*'|"(?:[^"$`\\]|%s)*")+""" % _PLACEHOLDER  # noqa: UP031


def find_sh() -> str | None:
    """Git for Windows has one, but puts only git on PATH."""
    if not system.WINDOWS:
        return "sh"
    folders = paths.ancestors(paths.absolute("/", _on_path("git") or "/"))[1:4]
    beside_git = (f"{folder}/bin/sh.exe" for folder in folders)
    return next(filter(system.is_file, beside_git), None) or _on_path("sh")


def _on_path(name: str) -> str | None:
    """With its ending, as for npm.cmd. Never from the current folder, where Windows looks first."""
    endings = [""] if name.lower().endswith(_ENDINGS) else _ENDINGS
    folders = filter(None, (system.getenv("PATH") or "").split(";"))
    found = (f"{folder}\\{name}{ending}" for folder in folders for ending in endings)
    return next(filter(system.is_file, found), None)


def is_simple(source: str) -> bool:
    """Whether it is one program with arguments, which takes no shell to run."""
    return bool(regex(_SIMPLE).fullmatch(source)) and "=" not in source.split()[0]


def command_argv(
    source: str, variables: dict[str, str], arguments: list[str], folder: str
) -> list[str]:
    """Raises OSError if this system cannot run the command as it is meant."""
    shell = find_sh()
    if shell:
        return [shell, "-c", source, "sh", *arguments]
    if not is_simple(source):
        raise OSError("it is more than a program with arguments, and needs Git for Windows' sh")
    import shlex

    values, argv = {**variables, "@": " ".join(arguments)}, []
    for word in shlex.split(source):
        filled = regex(_PLACEHOLDER).sub(lambda found: values[found[1]], word)
        argv += arguments if word == "${@}" else [filled]
    return _with_program(argv, folder)


def script_argv(path: str) -> list[str]:
    """By its first line, so that it needs no run bit."""
    with open(path, "rb") as file:
        first = file.readline(500)
    if not first.startswith(b"#!"):
        is_python = path.endswith(".py")
        return (
            [sys.executable, path]
            if is_python
            else [path]
            if b"\0" in first
            else [find_sh() or "sh", path]
        )
    words = first[2:].decode("utf-8", "surrogateescape").strip().split(None, 1)
    if not system.WINDOWS:
        return [*words, path]
    words = " ".join(words).split()
    while paths.name(words[0]) == "env" or words[0] == "-S":
        del words[0]
    name = paths.name(words[0])
    if name in ("sh", "bash"):  # a bash on PATH may be WSL's, which sees other files
        return [(find_sh() or "sh.exe")[:-6] + name + ".exe", *words[1:], path]
    return _with_program([name, *words[1:], path], paths.parent(path))


def _with_program(argv: list[str], folder: str) -> list[str]:
    name = argv[0]
    found = paths.absolute(folder, name) if "/" in name else _on_path(name)
    if name in ("python", "python3") and (not found or "WindowsApps" in found):
        found = sys.executable  # in place of nothing, or of the Store's stand-in
    is_batch = (found or "").lower().endswith((".bat", ".cmd"))
    if is_batch and regex(r'[&|<>^%!"()\r\n]').search("".join(argv[1:])):
        raise OSError(f"{name} is a batch file, and would read one of its arguments as code")
    return [found or name, *argv[1:]]
