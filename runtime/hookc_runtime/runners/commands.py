"""A command that starts a known runner: what run it is, and how to make it run other tests."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.base.text import shell_word
from hookc_runtime.runners.rows import RUNNERS, Runner
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.catalogue import row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.runners.output import FailedTest

MANAGERS = ("npm", "pnpm", "yarn", "bun")
TRACEABLE = r".*\.(?:[cm]?[jt]sx?|vue|svelte)"  # a runner can tell which tests import such a file
# Before a runner's own words, these change nothing about its tests.
_NEUTRAL = (
    r"UV_(?:OFFLINE|NO_SYNC|FROZEN)=\w+|GOPROXY=off|CARGO_NET_OFFLINE=\w+|(?:NO|FORCE)_COLOR=\w*"
    r"|--(?:no-sync|offline|frozen|locked|no-install|no|quiet)|-q|npx|bunx|npm|pnpm|yarn|exec|--"
)
_MOST_SELECTED = 200


class RunnerCommand:
    """`command` is as written. It may reach the runner through a package's script."""

    def __init__(self, runner: type[Runner], command: Command, inner: Command, length: int) -> None:
        self.runner, self._command = runner, command
        self._is_script = inner is not command
        self._arguments = [word.text for word in inner.forms[-1].words[length:]]
        self._launchers = _launchers(command) + (_launchers(inner) if self._is_script else [])
        self._folder = inner.cwd
        self.is_related = runner.related in self._arguments

    def identity(self, without: list[str] | None = None) -> list[tuple[str, str]]:
        """Equal for two commands that run the same tests in the same way.

        `without` has the files of a related run, and gives the identity of the whole run.
        """
        runner, kept, is_value = self.runner, [], False
        for word in self._arguments:
            name, equals, _ = word.partition("=")
            takes_value = regex(runner.for_output_with_value).fullmatch(name)
            if not (is_value or takes_value or regex(runner.for_output).fullmatch(word)):
                kept.append(word)
            is_value = bool(takes_value and not equals)
        if without is not None and self.is_related:
            kept = [word for word in kept if word not in (runner.related, *without)]
        return [("\0".join([*self._launchers, runner.__name__, *kept]), self._folder)]

    def whole(self, files: list[str]) -> str:
        """Of a related run of those files: the line that runs all the tests."""
        return _line(self._words(files))

    def to_the_end(self) -> str:
        """The line that goes on after a failure."""
        return _line(self._with(self._words(None), [*self.runner.to_the_end]))

    def only(self, tests: list[FailedTest], files: list[str]) -> str:
        """The line that runs those tests. `files` are those of a related run."""
        runner, words = self.runner, self._with(self._words(files), [*self.runner.to_the_end])
        names = [*dict.fromkeys(test.test for test in tests)]
        if runner.select and all(names) and len(names) <= _MOST_SELECTED:
            words = self._with(words, _selecting(runner, names))
        places = [*dict.fromkeys(test.file for test in tests)]
        if runner.file_as and all(places) and len(places) <= _MOST_SELECTED:
            is_path = runner.file_as == "path"
            words = self._with(words, [_safe(p) if is_path else _escaped(p) for p in places])
        return _line(words)

    def _words(self, without: list[str] | None) -> list[str]:
        words = [word.text for word in self._command.forms[0].words]
        if without is None or not self.is_related or self._is_script:
            return words
        return [word for word in words if word not in (self.runner.related, *without)]

    def _with(self, words: list[str], more: list[str]) -> list[str]:
        """npm keeps the options before a `--` for itself, and cargo passes on those after one."""
        if self._is_script and self._command.forms[-1].program == "npm":
            return [*words, *(["--"] if "--" not in words else []), *more]
        if self.runner.select == "--" and "--" in words:
            at = len(words) if more[:1] == ["--"] else words.index("--")
            return [*words[:at], *[w for w in more if w not in words], *words[at:]]
        return [*words, *[w for w in more if w not in self.runner.to_the_end or w not in words]]


def runner_command(command: Command, home: str, root: str) -> RunnerCommand | None:
    """None unless it starts one known runner, and nothing else."""
    if any(not word.known or word.pattern for word in command.forms[0].words):
        return None
    if found := _direct(command, command):
        return found
    if command.forms[-1].program not in MANAGERS:
        return None
    started = started_by([command], home, root)
    return _direct(command, started[0]) if len(started) == 1 else None


def started_by(commands: list[Command], home: str, root: str) -> list[Command]:
    """Less the install that pnpm may make of its own accord."""
    from hookc_runtime.shell.readers.follow import Inside

    inside = Inside(commands, home, root).commands
    unasked = [one for one in inside if one.text == "pnpm install" and not one.in_file]
    return inside[: inside.index(unasked[0])] if unasked else inside


def _direct(command: Command, inner: Command) -> RunnerCommand | None:
    words = [word.text for word in inner.forms[-1].words]
    for runner in RUNNERS:
        for start in map(str.split, runner.starts):
            if words[: len(start)] == start:
                return RunnerCommand(runner, command, inner, len(start))
    return None


def _launchers(command: Command) -> list[str]:
    """What stands before the last form and may matter, such as `uv run` or a variable."""
    found = []
    for outer, inner in zip(command.forms, command.forms[1:]):
        if not is_transparent(outer):
            found += [word.text for word in outer.words[: -len(inner.words)] or outer.words[:1]]
    found = [word.removeprefix("./") for word in found if not regex(_NEUTRAL).fullmatch(word)]
    return [word for word in found if paths.parent("/" + word) != "/node_modules/.bin"]


def is_transparent(form: Form) -> bool:
    """Whether it only wraps another command, as `time` does."""
    row = row_of(form.program)
    return "is-transparent" in row_of(row.like[0] if row.like else form.program).effects


def _selecting(runner: type[Runner], names: list[str]) -> list[str]:
    if runner.select == "--":
        return ["--", *names]
    if not runner.select_between:
        return [word for name in names for word in (runner.select, name)]
    names = [*map(_escaped, names)] if runner.select_between == "|" else names
    value = runner.select_as.format(runner.select_between.join(names))
    return [runner.select, "\\" + value if value[0] == "-" else value]


def _escaped(text: str) -> str:
    return regex(r"[\\^$.*+?()[\]{}|]").sub(r"\\\g<0>", text)


def _safe(path: str) -> str:
    return "./" + path if path[0] == "-" else path


def _line(words: list[str]) -> str:
    pieces, is_front = [], True
    for word in words:
        is_front = is_front and bool(regex(r"\w+=").match(word))
        name, _, value = word.partition("=")
        pieces.append(f"{name}={shell_word(value)}" if is_front else shell_word(word))
    return " ".join(pieces)
