"""Which commands have passed, and on which files."""

from __future__ import annotations

from hookc_runtime.base import paths, state, system
from hookc_runtime.repo.git import GitError
from hookc_runtime.repo.versions import Version, load_version

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.model.rule import CommandPattern, ShellCommand
    from hookc_runtime.shell.line import Command, Line

_KEPT = 3000


def name_of(steps: list[tuple[str, str]]) -> str:
    """The record's name for commands that ran in a row, each with its folder."""
    return "passes/" + system.short_hash(repr([(text, paths.resolved(cwd)) for text, cwd in steps]))


def steps_of(commands: list[Command]) -> list[tuple[str, str]]:
    return [
        ("\0".join(word.text for word in command.forms[0].words), command.forms[0].cwd)
        for command in commands
        if command.forms[0].program != "cd"
    ]


def name_for_line(text: str, line: Line, folder: str) -> str:
    """The same name whether hookc or the agent runs the line, however either quotes it."""
    if line.must_succeed and len(line.must_succeed) == len(line.commands):
        return name_of(steps_of(line.must_succeed))
    return name_of([(text.strip(), folder)])


def accepted_name(accept: list[CommandPattern], folder: str) -> str:
    """The record's name for any run that matched a rule's `accept`."""
    return name_of([(repr(accept), folder)])


def with_report(name: str, pattern: str) -> str:
    """A pass whose report was read has a name of its own."""
    return f"{name}-{system.short_hash(pattern)}" if pattern else name


def reporting_among(commands: list[ShellCommand], pattern: str) -> ShellCommand:
    """The command that writes the report: the one that names it, or else the last."""
    naming = [one for one in commands if pattern and paths.name(pattern) in one["text"]]
    return (naming or commands)[-1]


def name_for_report(folder: str, pattern: str, digest: str) -> str:
    """The record's name for a report of that very content, which was seen to pass."""
    return name_of([(f"{pattern} {digest}", folder)])


def record(names: list[str], now: Version, before: Version | None = None) -> None:
    """What changed since `before` was not checked. Each rule judges that by its own inputs."""
    unchecked = before.differences(now) if before else []
    for name in names:
        state.save(name, {**now.stored(), "unchecked": unchecked})


def trim() -> None:
    state.trim(state.path_of("passes"), _KEPT)


def changed_since(name: str, root: str, current: Callable[[], Version]) -> list[str] | None:
    """The files that have changed since that pass's run began, or None if there is no pass."""
    stored = state.load(name, dict)
    then = load_version(stored)
    if then is None or then.root != root:
        return None
    try:
        return [*stored.get("unchecked", ()), *then.differences(current())]
    except GitError:
        return None
