"""Walks a PowerShell line into the same commands, reads and writes as a bash line."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import WINDOWS_SHELLS, Command, Word
from hookc_runtime.shell.programs.arguments import Arguments
from hookc_runtime.shell.programs.cmdlets import NAMES, Bound
from hookc_runtime.shell.programs.windows_programs import as_posix
from hookc_runtime.shell.syntax.powershell import Element, Token
from hookc_runtime.shell.walk.powershell import dotnet, items
from hookc_runtime.shell.walk.powershell.expressions import Expressions
from hookc_runtime.shell.walk.powershell.shells import code_of
from hookc_runtime.shell.walk.powershell.values import as_input, unknown
from hookc_runtime.shell.walk.progress import Streams
from hookc_runtime.shell.walk.variables import FOLDER, Variables

_PARAMETER = r"(?s)-([A-Za-z]\w*)(?::(.*))?$"
_DIFFERENT_ON_WINDOWS = ("find", "tree", "diff", "date", "test")


class PowerShell(Expressions):
    """Programs that are no cmdlets go to the bash walker, which knows their wrappers and code."""

    def started_by(self, command: Command) -> None:
        """The command is `pwsh`, `powershell` or `cmd`."""
        program, *words = command.forms[-1].words
        name, cwd = program.text.lower().removesuffix(".exe"), self.session.cwd
        self._nested(command, code_of(name, words, command.input), words)
        self.session.cwd = cwd

    def _command(self, element: Element, feeders: list[Command], fed: list[Word]) -> list[Word]:
        tokens, variables = element.tokens, self.session.variables
        outer = variables.get("_", [])
        if fed and any(kind == "block" for token in tokens for kind, _ in token.parts):
            variables["_"] = fed
        lists = [self._argument(token) for token in tokens]
        variables["_"] = outer
        if not tokens or not tokens[0].parts or tokens[0].parts[0][0] == "block":
            return []
        program = lists[0][0]
        program.text = self.session.aliases.get(program.text.lower(), program.text)
        name = NAMES.get(program.text.lower().rpartition("management\\")[2])
        if not (name and program.known):
            self._native(lists, element, Streams(feeders, as_input(fed)))
            return []
        arguments = [a for pair in zip(tokens[1:], lists[1:]) for a in self._parameters(*pair)]
        written = [word for words in lists for word in words]
        return self._cmdlet(Bound(name, arguments), written, element, feeders, fed)

    def _splat_name(self, token: Token) -> str:
        found = regex(r"@(\w+)").fullmatch(self._text, token.start, token.end)
        return found[1].lower() if found else ""

    def _argument(self, token: Token) -> list[Word]:
        words = self._words(token)
        splatted = self.session.variables.get(self._splat_name(token), [])
        return [Word(word.text, word.known) for word in splatted] or words

    def _parameters(self, token: Token, words: list[Word]) -> list[tuple[str, list[Word]]]:
        """Each is a parameter as typed, or "", and the words of its value."""
        if table := self.session.tables.get(self._splat_name(token)):
            return [entry for entry in table if entry[0]]
        parameter = None if token.is_quoted else regex(_PARAMETER).match(words[0].text)
        if not parameter:
            return [("", words)]
        return [(parameter[1], [words[0].piece(parameter[2]), *words[1:]] if parameter[2] else [])]

    def _cmdlet(
        self,
        bound: Bound,
        written: list[Word],
        element: Element,
        feeders: list[Command],
        fed: list[Word],
    ) -> list[Word]:
        session, name = self.session, bound.name
        if bound.unknown:
            self.doubt(f"hookc cannot vouch for `{bound.unknown}` of {name}")
        if name in ("Invoke-Expression", "Start-Process"):
            command = self._record([bound.spelled_out()], Streams(feeders))
            given = [*bound.at("1"), *bound.at("2")] or fed or unknown("")
            self._nested(command, " ".join([word.text for word in given]), given)
            return []
        operands = items.operands_of(session, bound, feeders, fed)
        posix = bound.as_posix(operands)
        if name == "New-Object" and operands:
            posix = dotnet.as_posix(session, operands[0].text, "new", bound.at("2"))
        content = bound.at("<") or ([] if name in items.TAKING_ITEMS else fed)
        streams = Streams(feeders, as_input(content))
        command = self._record([bound.spelled_out(), written, posix], streams)
        command.forms[1].readings = [Arguments(written[:1])]
        command.redirects = self._redirects(element)
        self._change_session(bound, operands)
        return items.output_of(session, bound, command, operands, fed)

    def _change_session(self, bound: Bound, operands: list[Word]) -> None:
        session, name = self.session, bound.name
        if name == "Push-Location":
            session.pushed.append(session.cwd)
        if name == "Pop-Location" and session.pushed:
            session.cwd = session.pushed.pop()
        elif name == "Set-Location" or (name == "Push-Location" and operands):
            target = operands[0].text if operands else session.home
            session.cwd = paths.absolute(session.cwd, target)
        elif name == "Set-Alias" and operands and bound.at("2"):
            self.doubt("it gives a name another meaning")
            session.aliases[operands[0].text.lower()] = bound.at("2")[0].text

    def _native(self, lists: list[list[Word]], element: Element, streams: Streams) -> None:
        session, words = self.session, [word for words in lists for word in words]
        folder, slash, program = words[0].text.replace("\\", "/").rpartition("/")
        if "-" not in program or "." in program:  # else it is a cmdlet or a function
            is_script = program.lower().endswith((".ps1", ".sh"))
            program = program if is_script else program.lower()
            program = regex(r"\.(?:exe|cmd|bat)$").sub("", program)
        words[0] = Word(folder + slash + program, words[0].known)
        if program in WINDOWS_SHELLS:
            self.started_by(self._record([[Word(program), *words[1:]]], streams))
            return
        if posix := as_posix(program, words[1:], session.path):
            self.doubt(f"hookc cannot vouch for the switches of `{program}`")
            self._record([words, posix], streams).redirects = self._redirects(element)
            return
        if any(len(one) > 1 or one[0].text == "--%" or '"' in one[0].text for one in lists):
            self.doubt("PowerShell may take its arguments apart")
        if program in _DIFFERENT_ON_WINDOWS:
            self.doubt(f"`{program}` is another program on Windows")
        for word in words[1:]:
            if word.text[:2] in ("~/", "~\\"):
                word.text = session.home + word.text[1:]
            word.pattern = word.text if "*" in word.text else ""
        streams.redirects = self._redirects(element)
        variables = Variables({FOLDER: (session.cwd,), "HOME": (session.home,)})
        self.walker.run(words, variables, streams, session.cwd)
