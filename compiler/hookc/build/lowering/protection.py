"""`self-protect` covers every file that the rules come from or run."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from hookc.build.lowering.lower import with_filters
from hookc.build.targets import Target
from hookc.language.files import PACKS
from hookc.language.model import Json, Rule
from hookc.language.shelf import COPIES
from hookc_runtime.base.paths import TooLarge, escape_wildcards
from hookc_runtime.repo.project import DEPENDENCIES
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.walk.walker import read_line

RULE = "self-protect/files"


def files_behind(rules: list[Rule], sources: set[Path], root: Path) -> set[Path]:
    """The sources, less the packs, and the scripts that the rules' commands name."""
    found = {
        path for path in sources if path.parent != PACKS.resolve() and COPIES not in path.parts
    }
    for rule in rules:
        given = getattr(rule.action, "command", None) or []
        commands = given if isinstance(given, list) else [given]
        lines = [command.get("sh", command["text"]) for command in commands]
        lines.append(str(getattr(rule.action, "handler", {}).get("command", "")))
        folder = root / os.path.expanduser(rule.definition.folder)
        found.update(path for line in lines for path in _scripts_in(line, folder, root))
    return found


def _scripts_in(line: str, folder: Path, root: Path) -> Iterator[Path]:
    try:
        commands = read_line(line, str(folder), str(Path.home()), str(root)).commands
    except TooLarge:
        return
    for form in (form for command in commands for form in command.forms if form.words):
        arguments = arguments_of(form)
        words = [] if arguments.has("-c") else arguments.with_role("program")
        words += form.words[:1] if re.fullmatch("[^=]*/[^=]*", form.program) else []
        for word in words:
            path = Path(os.path.normpath(Path(form.cwd, word.text)))
            if not {*DEPENDENCIES}.isdisjoint(Path(word.text).parts):  # an install puts it back
                continue
            if word.known and (path.is_relative_to(root) or path.is_relative_to(Path.home())):
                yield path


def protecting(rule: Json, files: set[Path], target: Target) -> list[Json]:
    """A copy of the lowered rule for each of these files, so that no line names them all."""
    others = [path for path in files if path.name != target.source.name]
    own = {key: value for key, value in rule.items() if key not in ("tools", "signs")}
    patterns = sorted({_pattern(path, target, target.root) for path in others})
    return [with_filters({**own, "match": [{"writes": [pattern]}]}) for pattern in patterns]


def _pattern(path: Path, target: Target, root: Path) -> str:
    """The same on every machine: a file outside the project is known by the end of its path."""
    if target.scope == "user":
        is_own = path.is_relative_to(Path.home())
        start, rest = ("~/", path.relative_to(Path.home())) if is_own else ("/", path)
    elif path.is_relative_to(root):
        start, rest = "/", path.relative_to(root)
    else:
        names = Path(os.path.relpath(path, root)).parts
        start, rest = "//**/", Path(*[name for name in names if name != ".."][-2:])
    return start + escape_wildcards(rest.as_posix())
