"""Code that a command runs: `sh -c`, `eval`, text fed to a shell, a file that the line wrote."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Word
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of
from hookc_runtime.shell.programs.catalogue import has_effect
from hookc_runtime.shell.programs.output import printed_by
from hookc_runtime.shell.programs.wrappers import is_assignment
from hookc_runtime.shell.walk.progress import Streams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.shell.walk.progress import Walk
    from hookc_runtime.shell.walk.variables import Variables

_SAME_SHELL = ("eval", "source", ".")
_STANDARD_INPUT = ("-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")
# In Python, Node, Ruby, Perl and PHP: a literal string handed to the shell.
_SHELL_CALL = (
    r"""\b(?:system|popen|execSync|exec|shell_exec|getoutput|subprocess\.\w+)\s*\(?\s*"""
    r"""(?:"([^"\\]{1,2000})"|'([^'\\]{1,2000})')"""
)
_LIST_CALL = r"""\bsubprocess\.\w+\(\s*\[((?: *(?:"[^"\\]*"|'[^'\\]*') *,?){1,50})\]"""


def follow_code(walker: Walk, command: Command, variables: Variables, streams: Streams) -> None:
    form = command.forms[-1]
    if arguments_of(form).runs_nothing:
        return
    for earlier in command.forms:
        if earlier.words and not earlier.words[0].known and not is_assignment(earlier.words[0]):
            command.code_feeders = command.code_feeders + earlier.words[0].feeders
    is_same_shell = form.program in _SAME_SHELL
    inner = variables if is_same_shell else _child_of(variables, command)
    _Code(walker, command, inner).follow(streams)
    if is_same_shell and (command.opaque or form.program != "eval"):
        variables.make_unsure()


class _Code:
    """Finds where a command's code is, and walks it with the variables that it would have."""

    def __init__(self, walker: Walk, command: Command, variables: Variables) -> None:
        self.walker, self.command, self.variables = walker, command, variables
        self.form = command.forms[-1]
        self.is_shell = has_effect(self.form.program, "is-a-shell") or self.form.program in (
            "source",
            ".",
        )
        self.arguments = arguments_of(self.form)
        while self.is_shell and (rest := self.arguments.rest) and rest[0].text[:1] == "+":
            skipped = 2 if rest[0].text[-1] in "oO" else 1  # as in `bash +o history -c ...`
            self.arguments = Arguments([self.form.words[0], *rest[skipped:]])

    def follow(self, streams: Streams) -> None:
        arguments, command, rest = self.arguments, self.command, self.arguments.rest
        given = arguments.with_role("code")
        if self.is_shell and (arguments.has("-c") or arguments_of(self.form).has("-c")):
            given = rest[:1]
            self._take_arguments(rest, streams)
        elif arguments.with_role("line"):
            given = [Word(" ".join(word.text for word in rest), all(word.known for word in rest))]
            given[0].feeders = [feeder for word in rest for feeder in word.feeders]
        elif self.form.program == "awk":
            for word in arguments.with_role("script"):
                self._run_shell_calls(word.text, streams)
        elif arguments.with_role("source"):
            for word in arguments.with_role("source"):
                self._run_shell_calls(word.text, streams)
                command.code_feeders += word.feeders if word.text[:1] in ("$", "`") else []
        elif "program" in arguments.row.roles or _starts_a_shell(command):
            self._run_file_or_input(streams)
        elif not given:
            self._run_by_path(streams)
        for word in given:
            self._run(word.text, word.known, word.feeders, streams)

    def _run(self, text: str | None, known: bool, feeders: list[Command], streams: Streams) -> None:
        self.command.code_feeders = self.command.code_feeders + feeders
        self.command.opaque = self.command.opaque or not known or text is None
        if text is not None:
            self.walker.code(text, self.variables, streams)

    def _take_arguments(self, rest: list[Word], streams: Streams) -> None:
        """After `sh -c` come the code, $0 and the arguments. xargs may supply any of them."""
        self.variables.set_arguments(rest[2:])
        self.variables.set("0", rest[1:2] or [None])
        if not rest:
            self.command.opaque = True
            self.command.code_feeders += streams.feeders
        if len(rest) < 3 and any(form.program == "xargs" for form in self.command.forms):
            self.variables.set_arguments(None)

    def _run_file_or_input(self, streams: Streams) -> None:
        walker, arguments, rest = self.walker, self.arguments, self.arguments.rest
        if self.is_shell and arguments.has("-n"):
            return
        from_input = (
            not rest or rest[0].text in _STANDARD_INPUT or (self.is_shell and arguments.has("-s"))
        )
        if from_input:
            text, feeders = streams.text, streams.feeders
            source = [word for role, word in streams.redirects if role == "read"][-1:]
        else:
            source, feeders = rest[:1], rest[0].feeders if rest[0].text[:2] == "<(" else []
            text = printed_by(feeders[0], walker.project) if len(feeders) == 1 else None
        if source and text is None and not feeders:
            text, feeders = _written_earlier(walker, self.form.cwd, source[0])
        drained = streams.with_input([], None)
        if text is None:
            if feeders:
                self._run(None, False, feeders, streams)
        elif self.is_shell or _starts_a_shell(self.command):
            known = not (from_input and walker.line.uncertainty and "$" in text)
            self._run(text, known, feeders, drained if from_input else streams)
        else:
            self._run_shell_calls(text, drained)

    def _run_by_path(self, streams: Streams) -> None:
        """A program that this line wrote, unless its first line names another language."""
        for word in [form.words[0] for form in self.command.forms if "/" in form.program][-1:]:
            text, feeders = _written_earlier(self.walker, self.form.cwd, word)
            if feeders and (text is None or not regex(r"#!(?!.*sh\b)").match(text)):
                self._run(text, True, feeders, streams)

    def _run_shell_calls(self, source: str, streams: Streams) -> None:
        for found in regex(_SHELL_CALL).finditer(source):
            if found[0].startswith("exec") and "child_process" not in source:
                continue  # Python's exec takes Python
            self.walker.code(found[1] or found[2], self.variables, streams)
        for found in regex(_LIST_CALL).finditer(source):
            line = regex(r"""(["'])\s*,""").sub(lambda end: end[1] + " ", found[1])
            self.walker.code(line, self.variables, streams)


def git_message(walker: Walk, command: Command) -> str | None:
    """As git puts it together: each -m is a paragraph, and -F names a file or the input."""
    form = command.forms[-1]
    arguments = arguments_of(form)
    file = arguments.value_of("-F", "--file")
    if file is None:
        texts = [word.text for name, word in arguments.values if name in ("-m", "--message")]
        return "\n\n".join(texts) if texts else None
    if file.text in _STANDARD_INPUT:
        redirected = [word for role, word in command.redirects if role == "read"]
        if command.input is not None or not redirected:
            return command.input
        file = redirected[-1]
    text, writers = _written_earlier(walker, form.cwd, file)
    path = paths.absolute(form.cwd, file.text)
    return text if writers or not 0 < system.size_of(path) < 2**20 else system.read_text(path)


def _starts_a_shell(command: Command) -> bool:
    form = command.forms[-1]
    if form.program == "sudo":
        return arguments_of(form).has("-s", "-i")
    return form.program in ("su", "at", "batch") and not arguments_of(form).with_role("code")


def _child_of(variables: Variables, command: Command) -> Variables:
    """A new shell gets the command's own assignments, and may or may not get the others."""
    child = variables.copy()
    child.make_unsure()
    child.set_arguments(None)
    child.values["."] = (command.cwd,)
    for form in command.forms:
        if form.words and is_assignment(form.words[0]):
            name, _, value = form.words[0].text.partition("=")
            child.set(name, [value if form.words[0].known else None])
    return child


def _written_earlier(walker: Walk, cwd: str, word: Word) -> tuple[str | None, list[Command]]:
    """The text and the writer of a file that an earlier command of this line wrote."""
    earlier = walker.line.commands[walker.written_to : -1]
    if earlier:
        from hookc_runtime.shell.programs.files import files_of

        walker.written_to += len(earlier)
        for command in earlier:
            if not has_effect(command.forms[-1].program, "keeps-content"):
                written = [file.path for file in files_of(command) if "writes" in file.uses]
                walker.written.update(dict.fromkeys(written, command))
    writer = walker.written.get(paths.absolute(cwd, word.text))
    return (printed_by(writer, walker.project), [writer]) if writer else (None, [])
