"""Walks a line's syntax tree as the shell would, following what can be known ahead."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form, Line, Word
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.switches import may_switch
from hookc_runtime.shell.programs.wrappers import forms_of
from hookc_runtime.shell.syntax.bash import parse
from hookc_runtime.shell.syntax.tree import MAX_DEPTH, Node, Part, RawWord
from hookc_runtime.shell.walk import effects
from hookc_runtime.shell.walk.expansion import Expander
from hookc_runtime.shell.walk.progress import Streams, Walk
from hookc_runtime.shell.walk.variables import FOLDER, Variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.shell.walk.expansion import Substitution, Value

MAX_LENGTH = 1_000_000
MAX_COMMANDS = 20_000
_LONG_SCRIPT = 1000  # commands
_FEW_SWITCHES = 8  # past so many, a switch of branch counts as one that may have failed


def read_line(
    text: str, cwd: str, home: str, project: str, script: list[Word] | None = None
) -> Line:
    """Raises TooLarge past a limit. Never raises for bad syntax. `script` is $0 and on."""
    if len(text) > MAX_LENGTH:
        raise paths.TooLarge(f"the line is longer than {MAX_LENGTH:,} characters")
    walker = Walker(project)
    given = {FOLDER: cwd, "HOME": home, "IFS": " \t\n", "CLAUDE_PROJECT_DIR": project}
    variables = Variables({name: (value,) for name, value in given.items()})
    variables.set("USERPROFILE", [home, None])  # Git Bash has it, and other systems do not
    if script:
        walker.follows_calls_up_to = _LONG_SCRIPT
        variables.set_arguments(script[1:])
        for name in ("0", "BASH_SOURCE"):
            variables.set(name, [script[0].text])
    line = walker.line
    line.must_succeed = walker.code(text, variables, Streams(), in_place=True)
    if line.error or walker.may_end_early:
        line.must_succeed = []
    if walker.entered_missing_folder and walker.goes_on_after_failure:
        line.uncertainty = "a cd may fail"
    if "\0" in text or "\r" in text:
        line.uncertainty = "it holds a control character"
    folders = variables.get(FOLDER)
    line.final_cwd = folders[-1] if isinstance(folders[-1], str) else None
    return line


def read_powershell(
    text: str, cwd: str, home: str, project: str, script: list[Word] | None = None
) -> Line:
    from hookc_runtime.shell.walk.powershell.commands import PowerShell

    if len(text) > MAX_LENGTH:
        raise paths.TooLarge(f"the line is longer than {MAX_LENGTH:,} characters")
    walker = Walker(project)
    shell = PowerShell(walker, cwd, home)
    if script:
        folder = paths.parent(paths.absolute(cwd, script[0].text))
        shell.session.assign("PSScriptRoot", [Word(folder)])
    shell.code(text, in_place=True)
    return walker.line


def read_ended_line(text: str, cwd: str, home: str, project: str) -> Line:
    """As `read_line`, where `cwd` is the folder that the line ended in."""
    line = read_line(text, cwd, home, project)
    if line.final_cwd is None or line.final_cwd == cwd:
        return line
    # From here it would move as it did before, so that move can be undone.
    shared = next(up for up in paths.ancestors(cwd) if paths.within(line.final_cwd, up) is not None)
    down, ups = paths.within(line.final_cwd, shared), paths.ancestors(cwd).index(shared)
    if down and not cwd.endswith("/" + down):
        return line
    start = cwd.removesuffix("/" + down if down else "") + "/_" * ups  # their names are lost
    return read_line(text, start or "/", home, project)


class Walker(Walk):
    def code(
        self, text: str, variables: Variables, streams: Streams, in_place: bool = False
    ) -> list[Command]:
        self.spend(len(text))
        tree, error = parse(text, self.depth, in_place)
        first = len(self.line.commands)
        outer_level = self.handing_on
        if not in_place:
            self.handing_on += 1
        must_succeed = self.visit(tree, variables, streams)
        self.handing_on = outer_level
        if error:
            self.line.error, self.line.uncertainty = error, f"it does not parse: {error}"
            if len(self.line.commands) == first:
                self.record(Command([Form([Word(text, known=False)], self.project)]))
            for command in self.line.commands[first:]:
                command.opaque = True
        return must_succeed

    def visit(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        self.spend(20)
        if node.kind == "simple":
            return self._simple(node, variables, streams)
        outer_depth = self.depth
        if node.kind == "list":
            self.depth += 1
        if self.depth > MAX_DEPTH:
            raise paths.TooLarge(f"the line is nested more than {MAX_DEPTH} deep")
        if node.redirects:
            expanders = self.expanders([r.target for r in node.redirects], variables, streams)
            streams = self._redirected(node, expanders, streams)
        if node.kind not in ("list", "chain", "pipe", "group", "subshell"):
            self.goes_on_after_failure = True
        if node.kind == "list":
            must_succeed = self.sequence(node, variables, streams)
        elif node.kind == "chain":
            must_succeed = self._chain(node, variables, streams)
        elif node.kind == "pipe":
            must_succeed = self._pipe(node, variables, streams)
        else:
            from hookc_runtime.shell.walk.control import VISITS

            must_succeed = VISITS[node.kind](self, node, variables, streams)
            if node.kind not in ("group", "subshell"):
                self.switched = []
        self.depth = outer_depth
        return must_succeed

    def _chain(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        before = variables.copy()
        must_succeed = self.visit(node.children[0], variables, streams)
        running = variables.copy()  # `variables` collects every point where the chain may stop
        sure_before = self.sure_switches
        for operator, child in zip(node.operators, node.children[1:]):
            switched = self.switched
            if operator == "||":
                self.goes_on_after_failure = True
                running = variables.copy()
                running.merge(before)
                self.sure_switches = sure_before
            elif switched and switched not in self.sure_switches:
                self.sure_switches = [*self.sure_switches[-_FEW_SWITCHES:], switched]
            latest = self.visit(child, running, streams)
            variables.merge(running)
            if operator == "||":
                running = variables.copy()
                must_succeed = []
                self.switched = _either(switched, self.switched)
                continue
            self.switched = self.switched or switched
            if latest:
                must_succeed += latest
            else:
                must_succeed = []
        self.sure_switches = sure_before
        # Last in the list is the folder where it ends if every step succeeds.
        ends = running.get(FOLDER)
        variables.values[FOLDER] = (*[f for f in variables.get(FOLDER) if f not in ends], *ends)
        return must_succeed

    def _pipe(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        streams = streams.with_input(streams.feeders, streams.text)
        streams.forked = True
        must_succeed: list[Command] = []
        stages: list[Command] = []
        for stage in node.children:
            first = len(self.line.commands)
            must_succeed = self.visit(stage, variables.copy(), streams)
            ran = self.line.commands[first:]
            if stage.kind == "simple":
                stages += must_succeed
            if stage is not node.children[-1]:
                streams = streams.with_input(ran, self._output(stage, ran, must_succeed))
        if len(stages) == len(node.children) > 1:
            stages[-1].pipeline = stages
        return must_succeed

    def _output(self, node: Node, ran: list[Command], must_succeed: list[Command]) -> str | None:
        while node.kind in ("list", "group", "subshell") and len(node.children) == 1:
            node = node.children[0]
        if node.kind != "simple" or len(must_succeed) != 1 or not ran:
            return None
        if any(role == "write" for role, _ in must_succeed[0].redirects):
            return None
        from hookc_runtime.shell.programs.output import printed_by

        return printed_by(must_succeed[0], self.project)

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
                    variables.make_unsure([part.text])
            elif part.kind == "math":
                variables.make_unsure(regex(r"[A-Za-z_]\w*").findall(part.text)[:50])
            elif part.body is not None:
                first = len(self.line.commands)
                inherited = Streams(streams.feeders, streams.text)
                must_succeed = self.visit(part.body, variables.copy(), inherited)
                commands = self.line.commands[first:]
                output = self._output(part.body, commands, must_succeed)
                if output is not None and commands[0].text == "cat" and len(commands) == 1:
                    commands[0].only_text = True
                else:
                    self.line.doubt("it uses a command's output")
                ran[id(part)] = (output and output.rstrip("\n"), commands)

    def _redirected(self, node: Node, expanders: list[Expander], streams: Streams) -> Streams:
        redirects = list(streams.redirects)
        self.spend(len(redirects))
        feeders, text = streams.feeders, streams.text
        for redirect in node.redirects:
            operator = redirect.operator
            for word, expander in self._targets(redirect.target, operator, expanders):
                if operator[0] == "<" and redirect.descriptor in ("", "0"):
                    feeders = word.feeders
                    text = _inline_text(word, operator)
                if not _is_inline(operator) and word.text != "/dev/null":
                    target = _anchored(word, self.folder_of(expander.value_of(FOLDER)))
                    target.operator = redirect.descriptor + operator
                    if operator[0] == "<":
                        redirects.append(("read", target))
                    if ">" in operator:
                        redirects.append(("write", target))
        streams = streams.with_input(feeders, text)
        streams.redirects = redirects
        return streams

    def _targets(
        self, raw: RawWord, operator: str, expanders: list[Expander]
    ) -> list[tuple[Word, Expander]]:
        """Each file or text that a redirection may name. Another descriptor is neither."""
        found = []
        for expander in expanders:
            words = [expander.whole(raw.parts)] if _is_inline(operator) else expander.words(raw)
            for word in words:
                self.spend(len(word.text))
                if not word.known:
                    self.line.uncertainty = "a word in it is not known ahead"
                is_descriptor = operator[-1] == "&" and regex(r"[0-9]*-?$").match(word.text)
                if not is_descriptor:
                    found.append((word, expander))
        return found

    def _simple(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        span = (node.start, node.end) if node.start >= 0 else self.span()
        self.holders.append(span)
        folders = variables.values[FOLDER]
        words = [Word(raw.parts[0].text, start=raw.start) for raw in node.words if raw.is_plain]
        if len(words) < len(node.words) or node.assignments or node.redirects or len(folders) > 1:
            commands = self._expanded(node, variables, streams)
        else:
            commands = [self.run(words, variables, streams, self.folder_of(folders[0]))]
        self.holders.pop()
        self.switched = [*commands] if commands == [self.last_switch] else []
        return commands if len(commands) == 1 else []

    def _expanded(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        """One command for each choice of values."""
        raws = [*node.assignments, *node.words, *[r.target for r in node.redirects]]
        expanders = self.expanders(raws, variables, streams)
        outcomes, commands = [], []
        for expander in expanders:
            outcome = variables.copy() if len(expanders) > 1 else variables
            own = self._redirected(node, [expander], streams) if node.redirects else streams
            words = [expander.whole(raw.parts) for raw in node.assignments]
            cwd = self.folder_of(expander.value_of(FOLDER))
            for raw in node.words:
                if _is_declared_value(raw, words):
                    words.append(expander.whole(raw.parts))
                else:
                    words += expander.words(raw)
            commands.append(self.run(words, outcome, own, cwd))
            if not node.words:
                effects.assign_all(node.assignments, expander, outcome)
            outcomes.append(outcome)
        if len(outcomes) > 1:
            variables.values = outcomes[0].values
            for outcome in outcomes[1:]:
                variables.merge(outcome, is_branch=False)
        return commands

    def span(self) -> tuple[int, int]:
        return self.holders[-1] if self.holders else (-1, -1)

    def run(self, words: list[Word], variables: Variables, streams: Streams, cwd: str) -> Command:
        """Records one simple command, and follows what it does to the rest of the line."""
        piped: list[Word] = []
        substituted = []
        for word in words:
            substituted += word.feeders
            if not word.known:
                self.line.uncertainty = "a word in it is not known ahead"
            if "xargs" in word.text or word.text == "parallel":
                from hookc_runtime.shell.programs.output import words_from

                piped = piped or words_from(streams.feeders, streams.text)
        forms, opaque = forms_of(words, cwd, piped)
        self.spend(sum([len(form.text) for form in forms]))
        command = Command(forms)
        command.opaque = opaque
        command.redirects, command.input = streams.redirects, streams.text
        command.feeders = streams.feeders + substituted if substituted else streams.feeders
        self.record(command)
        effects.follow(self, command, variables, streams)
        return command

    def record(self, command: Command) -> None:
        if len(self.line.commands) >= MAX_COMMANDS:
            raise paths.TooLarge(f"the line has more than {MAX_COMMANDS:,} commands")
        command.span, command.handed_on = self.span(), self.handing_on > 0
        command.last_switch, command.sure_switches = self.last_switch, self.sure_switches
        form = command.forms[-1]
        if form.program == "git" and may_switch(arguments_of(form)):
            self.last_switch = command
        self.line.commands.append(command)


def _either(first: list[Command], second: list[Command]) -> list[Command]:
    """After `a || b`, the branch has surely been switched only if both sides switch it."""
    if first and second and len(first) + len(second) <= _FEW_SWITCHES:
        return first + second
    return []


def _is_declared_value(raw: RawWord, earlier: list[Word]) -> bool:
    """As in `export A=$b`, where the shell does not split the value."""
    is_declaring = bool(earlier) and earlier[0].text in effects.DECLARING
    return is_declaring and raw.parts[0].kind == "text" and "=" in raw.parts[0].text


def _is_inline(operator: str) -> bool:
    """A here-document or a here-string."""
    return operator[:2] == "<<"


def _inline_text(word: Word, operator: str) -> str | None:
    if operator == "<<<":
        return word.text + "\n"
    return word.text if _is_inline(operator) else None


def _anchored(word: Word, cwd: str) -> Word:
    """A redirection's target, fixed to the folder where the shell opens it."""
    if word.text[:2] in ("<(", ">("):
        return word
    pattern = word.pattern and paths.join(paths.escape_wildcards(cwd), word.pattern)
    return Word(paths.join(cwd, word.text), word.known, pattern)
