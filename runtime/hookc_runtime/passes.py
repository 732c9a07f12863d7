"""Which commands have passed, and on which files."""

from __future__ import annotations

from hookc_runtime import fingerprint, paths, state, system
from hookc_runtime.path_patterns import path_matches
from hookc_runtime.process import GitError
from hookc_runtime.shell.line import Command, File
from hookc_runtime.shell.walk import read_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.actions import Step
    from hookc_runtime.jsonio import Json

_KEPT = 300


def name_of(steps: list[tuple[str, str]]) -> str:
    """The record's name for commands that ran in a row, each with its folder."""
    return "passes/" + system.short_hash(repr([(text, paths.resolved(cwd)) for text, cwd in steps]))


def steps_of(commands: list[Command]) -> list[tuple[str, str]]:
    return [
        ("\0".join(word.text for word in command.forms[0].words), command.forms[0].cwd)
        for command in commands
        if command.forms[0].program != "cd"
    ]


def name_for_line(text: str, step: Step) -> str:
    """The same name whether hookc or the agent runs the line, however either quotes it."""
    line = read_line(text, step.folder, step.call.project.home, step.call.root)
    if line.deciding and len(line.deciding) == len(line.commands):
        return name_of(steps_of(line.deciding))
    return name_of([(text.strip(), step.folder)])


def accepted_name(step: Step) -> str:
    """The record's name for any run that matched the rule's `accept`."""
    return name_of([(repr(step.options["accept"]), step.folder)])


def record(names: list[str], root: str) -> None:
    now = fingerprint.take(root)
    for name in names:
        state.save(name, now, _KEPT)


def _load(name: str) -> Json | None:
    found: Json | None = state.load(name, dict)
    return found if fingerprint.is_whole(found) else None


def stands(name: str, step: Step) -> bool:
    then, root = _load(name), step.call.root
    if then is None or then["root"] != root:
        return False
    try:
        changed = fingerprint.differences(then, fingerprint.take(root))
    except GitError:
        return False
    inputs, base = step.options.get("inputs"), step.hit.rule.get("folder", "")
    files = (File(f"{root}/{name}", frozenset(("changed",))) for name in changed)
    return not any(
        not inputs or path_matches(inputs, file, step.call.project, base, False) for file in files
    )
