"""Walks a line's syntax tree as the shell would, following what can be known ahead."""

from __future__ import annotations

from hookc_runtime import paths, system
from hookc_runtime.regex import regex
from hookc_runtime.shell import effects
from hookc_runtime.shell.expansion import Expander
from hookc_runtime.shell.line import Command, Form, Line, Word
from hookc_runtime.shell.parser import parse
from hookc_runtime.shell.programs import TELLING
from hookc_runtime.shell.syntax import MAX_DEPTH, Node, Part, RawWord
from hookc_runtime.shell.variables import FOLDER, Variables
from hookc_runtime.shell.wrappers import forms_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.shell.expansion import Substitution, Value

MAX_LENGTH = 1_000_000
MAX_COMMANDS = 20_000
MAX_EXPANDED = 8 * MAX_LENGTH


def read_line(text: str, cwd: str, home: str, project: str) -> Line:
    """Raises TooLarge past a limit. Never raises for bad syntax."""
    if len(text) > MAX_LENGTH:
        raise paths.TooLarge(f"the line is longer than {MAX_LENGTH:,} characters")
    walker = Walker(project)
    given = {FOLDER: cwd, "HOME": home, "IFS": " \t\n", "CLAUDE_PROJECT_DIR": project}
    variables = Variables({name: (value,) for name, value in given.items()})
    line = walker.line
    line.deciding = walker.code(text, variables, Streams(), in_place=True)
    if line.error or walker.may_end_early:
        line.deciding = []
    if walker.entered_missing_folder and walker.goes_on_after_failure:
        line.doubt = "a cd may fail"
    if "\0" in text or "\r" in text:
        line.doubt = "it holds a control character"
    folders = variables.get(FOLDER)
    line.final_cwd = folders[-1] if isinstance(folders[-1], str) else None
    return line


class Streams:
    """What a command inherits from around it: its input, and enclosing redirections."""

    def __init__(self, feeders: list[Command] | None = None, text: str | None = None) -> None:
        self.feeders = feeders or []
        self.text = text
        self.redirects: list[tuple[str, Word]] = []
        self.forked = False  # in a pipeline or in the background

    def fed(self, feeders: list[Command], text: str | None) -> Streams:
        streams = Streams(feeders, text)
        streams.redirects, streams.forked = self.redirects, self.forked
        return streams


class Walker:
    """Each visit returns the commands that must have succeeded last, if the node succeeded."""

    def __init__(self, project: str) -> None:
        self.line = Line()
        self.project = project
        self.functions: dict[str, Node] = {}
        self.calling: list[str] = []
        self.written: dict[str, Command] = {}  # path -> the command in this line that wrote it
        self.written_to = 0  # how many of the line's commands `written` covers
        self.holders: list[tuple[int, int]] = []  # spans of the commands that are being entered
        self.handing_on = 0
        self.guesses: dict[int, Word] = {}  # the words at which a guessed command began
        self.depth = self.expanded = 0
        self.may_end_early = self.entered_missing_folder = self.goes_on_after_failure = False

    def spend(self, characters: int) -> None:
        self.expanded += characters
        if self.expanded > MAX_EXPANDED:
            raise paths.TooLarge(f"the line expands to more than {MAX_EXPANDED:,} characters")

    def code(
        self, text: str, variables: Variables, streams: Streams, in_place: bool = False
    ) -> list[Command]:
        self.spend(len(text))
        tree, error = parse(text, self.depth, in_place)
        first = len(self.line.commands)
        self.handing_on += not in_place
        deciding = self.visit(tree, variables, streams)
        self.handing_on -= not in_place
        if error:
            self.line.error, self.line.doubt = error, f"it does not parse: {error}"
            if len(self.line.commands) == first:
                self.record(Command([Form([Word(text, known=False)], self.project)]))
            for command in self.line.commands[first:]:
                command.opaque = True
        return deciding

    def visit(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        self.spend(20)
        if node.kind == "simple":
            return self._simple(node, variables, streams)
        nests = node.kind == "list"
        self.depth += nests
        if self.depth > MAX_DEPTH:
            raise paths.TooLarge(f"the line is nested more than {MAX_DEPTH} deep")
        if node.redirects:
            expanders = self.expanders([r.target for r in node.redirects], variables, streams)
            streams = self._redirected(node, expanders, streams)
        if node.kind not in ("list", "chain", "pipe", "group", "subshell"):
            self.goes_on_after_failure = True
        if node.kind in _VISITS:
            deciding = _VISITS[node.kind](self, node, variables, streams)
        else:
            from hookc_runtime.shell.control import VISITS

            deciding = VISITS[node.kind](self, node, variables, streams)
        self.depth -= nests
        return deciding

    def sequence(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        deciding: list[Command] = []
        self.goes_on_after_failure |= len(node.children) > 1
        for child in node.children:
            deciding = self.visit(child, variables, streams)
        return deciding

    def _chain(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        before = variables.copy()
        deciding = self.visit(node.children[0], variables, streams)
        running = variables.copy()  # `variables` collects every point where the chain may stop
        for operator, child in zip(node.operators, node.children[1:]):
            if operator == "||":
                self.goes_on_after_failure = True
                running = variables.copy()
                running.merge(before)
            latest = self.visit(child, running, streams)
            variables.merge(running)
            if operator == "||":
                running, deciding = variables.copy(), []
            else:
                deciding += latest
                deciding = deciding if latest else []
        # Last in the list is the folder where it ends if every step succeeds.
        ends = running.get(FOLDER)
        variables.values[FOLDER] = (*[f for f in variables.get(FOLDER) if f not in ends], *ends)
        return deciding

    def _pipe(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        streams = streams.fed(streams.feeders, streams.text)
        streams.forked = True
        deciding: list[Command] = []
        for stage in node.children:
            first = len(self.line.commands)
            deciding = self.visit(stage, variables.copy(), streams)
            ran = self.line.commands[first:]
            streams = streams.fed(ran, self._output(stage, ran, deciding))
        return deciding

    def _output(self, node: Node, ran: list[Command], deciding: list[Command]) -> str | None:
        while node.kind in ("list", "group", "subshell") and len(node.children) == 1:
            node = node.children[0]
        if node.kind != "simple" or len(deciding) != 1 or not ran:
            return None
        if any(role == "write" for role, _ in deciding[0].redirects):
            return None
        if deciding[0].forms[-1].program not in TELLING:
            return None
        from hookc_runtime.shell.output import printed_by

        return printed_by(deciding[0], self.project)

    def folder(self, variables: Variables) -> str:
        return self._folder_of(variables.get(FOLDER)[-1])

    def _folder_of(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        self.line.doubt = self.line.doubt or "its folder is not known ahead"
        return self.project + "/$PWD"

    def expanders(
        self, words: list[RawWord], variables: Variables, streams: Streams
    ) -> list[Expander]:
        """Walks the substitutions in the words. One expander for each choice of values."""
        names = [FOLDER]
        ran: dict[int, Substitution] = {}
        for word in words:
            self._substitute(word.parts, variables, streams, names, ran)

        def expander(choice: dict[str, Value]) -> Expander:
            def value_of(name: str) -> Value:
                values = variables.get(name)
                return choice.get(name, values[0] if len(values) == 1 else None)

            return Expander(value_of, ran)

        return [expander(choice) for choice in variables.choices(names)]

    def _substitute(
        self,
        parts: list[Part],
        variables: Variables,
        streams: Streams,
        names: list[str],
        ran: dict[int, Substitution],
    ) -> None:
        for part in parts:
            if part.kind == "text":
                if part.text[:1] == "~":
                    names.append("HOME")
                continue
            self._substitute(part.inner, variables, streams, names, ran)
            if part.kind == "var":
                names.append("@" if part.text == "*" else part.text)
                if part.operator in ("=", ":="):
                    variables.doubt([part.text])
            elif part.kind == "math":
                variables.doubt(regex(r"[A-Za-z_]\w*").findall(part.text)[:50])
            elif part.body is not None:
                first = len(self.line.commands)
                inherited = Streams(streams.feeders, streams.text)
                deciding = self.visit(part.body, variables.copy(), inherited)
                commands = self.line.commands[first:]
                output = self._output(part.body, commands, deciding)
                if output is not None and commands[0].text == "cat" and len(commands) == 1:
                    commands[0].only_text = True
                else:
                    self.line.doubt = self.line.doubt or "it uses a command's output"
                ran[id(part)] = (output and output.rstrip("\n"), commands)

    def _redirected(self, node: Node, expanders: list[Expander], streams: Streams) -> Streams:
        redirects = list(streams.redirects)
        self.spend(len(redirects))
        feeders, text = streams.feeders, streams.text
        for redirect in node.redirects:
            operator, raw = redirect.operator, redirect.target
            for expander in expanders:
                inline = operator[:2] == "<<"
                for word in [expander.whole(raw.parts)] if inline else expander.words(raw):
                    self.spend(len(word.text))
                    if not word.known:
                        self.line.doubt = "a word in it is not known ahead"
                    if operator[-1] == "&" and regex(r"[0-9]*-?$").match(word.text):
                        continue
                    if operator[0] == "<" and redirect.descriptor in ("", "0"):
                        feeders, text = word.feeders, None
                        if inline:
                            text = word.text + "\n" * (operator == "<<<")
                    if not inline and word.text != "/dev/null":
                        target = _anchored(word, self._folder_of(expander.value_of(FOLDER)))
                        redirects += [("read", target)] if operator[0] == "<" else []
                        redirects += [("write", target)] if ">" in operator else []
        streams = streams.fed(feeders, text)
        streams.redirects = redirects
        return streams

    def _simple(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        span = (node.start, node.end) if node.start >= 0 else self.span()
        self.holders.append(span)
        raws = [*node.assignments, *node.words, *[r.target for r in node.redirects]]
        expanders = self.expanders(raws, variables, streams)
        outcomes, commands = [], []
        for expander in expanders:
            outcome = variables.copy() if len(expanders) > 1 else variables
            own = self._redirected(node, [expander], streams) if node.redirects else streams
            words = [expander.whole(raw.parts) for raw in node.assignments]
            cwd = self._folder_of(expander.value_of(FOLDER))
            for raw in node.words:
                declares = (
                    words and words[0].text in effects.DECLARING and raw.parts[0].kind == "text"
                )
                assigns = declares and "=" in raw.parts[0].text
                words += [expander.whole(raw.parts)] if assigns else expander.words(raw)
            commands.append(self.run(words, outcome, own, cwd))
            if not node.words:
                effects.assign_all(node.assignments, expander, outcome)
            outcomes.append(outcome)
        if len(outcomes) > 1:
            variables.values = outcomes[0].values
            for outcome in outcomes[1:]:
                variables.merge(outcome, is_branch=False)
        self.holders.pop()
        return commands if len(commands) == 1 else []

    def span(self) -> tuple[int, int]:
        return self.holders[-1] if self.holders else (-1, -1)

    def run(self, words: list[Word], variables: Variables, streams: Streams, cwd: str) -> Command:
        """Records one simple command, and follows what it does to the rest of the line."""
        piped = []
        if any("xargs" in word.text or word.text == "parallel" for word in words):
            from hookc_runtime.shell.output import words_from

            piped = words_from(streams.feeders, streams.text)
        forms, opaque = forms_of(words, cwd, piped)
        self.spend(sum(len(form.text) for form in forms))
        command = Command(forms)
        command.opaque = opaque
        command.redirects, command.input = streams.redirects, streams.text
        substituted = [feeder for word in words for feeder in word.feeders]
        command.feeders = streams.feeders + substituted if substituted else streams.feeders
        if not all(word.known for word in words):
            self.line.doubt = "a word in it is not known ahead"
        self.record(command)
        effects.follow(self, command, variables, streams)
        return command

    def guess(self, words: list[Word], variables: Variables, streams: Streams, cwd: str) -> None:
        """Records a command that may run. It is a guard's business, and nothing else's."""
        if id(words[0]) not in self.guesses:
            self.guesses[id(words[0])] = words[0]
            first, self.handing_on = len(self.line.commands), self.handing_on + 1
            self.run(words, variables, streams, cwd)
            self.handing_on -= 1
            for command in self.line.commands[first:]:
                command.guessed = True

    def record(self, command: Command) -> None:
        if len(self.line.commands) >= MAX_COMMANDS:
            raise paths.TooLarge(f"the line has more than {MAX_COMMANDS:,} commands")
        command.span, command.handed_on = self.span(), self.handing_on > 0
        self.line.commands.append(command)

    def enter(self, folder: str, variables: Variables) -> None:
        variables.set("OLDPWD", variables.get(FOLDER))
        variables.values[FOLDER] = (folder,)
        variables.values.pop("PWD", None)
        self.entered_missing_folder |= not system.is_folder(folder)


def _anchored(word: Word, cwd: str) -> Word:
    """A redirection's target, fixed to the folder where the shell opens it."""
    if word.text[:2] in ("<(", ">("):
        return word
    pattern = word.pattern and paths.join(paths.escape_wildcards(cwd), word.pattern)
    return Word(paths.join(cwd, word.text), word.known, pattern)


_VISITS = {"list": Walker.sequence, "chain": Walker._chain, "pipe": Walker._pipe}
