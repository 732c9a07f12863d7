"""The team's own tasks: how they run their tests, and what their formatting tasks run."""

import json
import re
from pathlib import Path

from hookc_runtime.base.paths import TooLarge
from hookc_runtime.base.system import read_text
from hookc_runtime.shell.readers.follow import Inside
from hookc_runtime.shell.walk.walker import read_line

_MANAGERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock*": "bun"}
# How to run a task, and the files of which one must be in the folder.
_RUNNERS = {
    "mise run": ("mise.toml", ".mise.toml", ".config/mise.toml", "mise-tasks", ".mise"),
    "just": ("[jJ]ustfile", ".justfile"),
    "task": ("[tT]askfile.y*ml", "[tT]askfile.dist.y*ml"),
    "deno task": ("deno.json", "deno.jsonc"),
    "composer": ("composer.json",),
    "make": ("[mM]akefile", "GNUmakefile"),
}
_FORMATTING = ("format", "fmt", "format:fix", "format:write", "prettier", "fix", "lint:fix")


def has(folder: Path, *patterns: str) -> bool:
    return any(any(folder.glob(pattern)) for pattern in patterns)


def text_of(folder: Path, *names: str) -> str:
    return "\n".join(read_text(str(folder / name)) for name in names)


def package_manager(folder: Path, root: Path) -> str:
    locked = [
        name for place in (folder, root) for lock, name in _MANAGERS.items() if has(place, lock)
    ]
    return locked[0] if locked else "npm"


def package_scripts(folder: Path) -> dict[str, str]:
    try:
        scripts = json.loads(text_of(folder, "package.json").removeprefix("\ufeff"))["scripts"]
        return {name: str(text) for name, text in scripts.items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        return {}


def commands_of(line: str, folder: Path) -> list[str]:
    """What the line would start, by the readers that the guards use. Nothing is run."""
    place, home = folder.as_posix(), Path.home().as_posix()
    try:
        inside = Inside(read_line(line, place, home, place).commands, home, place)
    except TooLarge:
        return []
    return [form.text for command in inside.commands if command.in_file for form in command.forms]


def _runners_in(folder: Path) -> list[str]:
    return [runner for runner, files in _RUNNERS.items() if has(folder, *files)]


def test_task(folder: Path) -> str:
    """The line that runs a task runner's `test`, or "" if none has one."""
    for runner in _runners_in(folder):
        is_target = re.search(
            r"(?m)^test *:", text_of(folder, "Makefile", "makefile", "GNUmakefile")
        )
        if is_target if runner == "make" else commands_of(f"{runner} test", folder):
            return f"{runner} test"
    return ""


def formatting_commands(folder: Path) -> str:
    """All that its formatting tasks and scripts run, one command on each line."""
    runners = [*_runners_in(folder), *(["npm run"] if has(folder, "package.json") else [])]
    lines = [f"{runner} {name}" for runner in runners for name in _FORMATTING]
    return "\n".join(command for line in lines for command in commands_of(line, folder))
