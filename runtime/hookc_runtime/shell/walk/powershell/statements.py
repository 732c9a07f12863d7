"""Walks a PowerShell line into the same commands, reads and writes as a bash line."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form, Line, Word
from hookc_runtime.shell.programs.arguments import Arguments
from hookc_runtime.shell.programs.cmdlets import CMDLETS, FILE_CALLS, NAMES, Bound
from hookc_runtime.shell.programs.output import printed_by
from hookc_runtime.shell.programs.table import WINDOWS_SHELLS
from hookc_runtime.shell.syntax.powershell import Element, Token, parse
from hookc_runtime.shell.walk.progress import Streams
from hookc_runtime.shell.walk.variables import FOLDER, Variables
from hookc_runtime.shell.walk.windows_shells import code_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.shell.walk.progress import Walk

_FILE_CALL = r"(?i)\[(?:System\.)?IO\.(?:File|Directory)\]::([a-z]+)\("
_NO_PATHS = ("Write-Output", "Write-Host", "Invoke-WebRequest", "Invoke-RestMethod")


class PowerShell:
    """Programs that are no cmdlets go to the bash walker, which knows their wrappers and code."""

    def __init__(self, walker: Walk, cwd: str, home: str) -> None:
        self.walker, self.cwd, self.home = walker, cwd, home
        self.line: Line = walker.line
        self.variables = {
            **dict.fromkeys(("home", "env:home", "env:userprofile"), home),
            **dict.fromkeys(("env:temp", "env:tmp"), "/tmp"),
            **dict.fromkeys(("env:windir", "env:systemroot"), "C:/Windows"),
            **{"env:systemdrive": "C:", "env:appdata": home + "/AppData/Roaming", "null": ""},
            **{"env:claude_project_dir": walker.project, "true": "True", "false": "False"},
        }
        self._text = ""

    def doubt(self, why: str) -> None:
        self.line.uncertainty = self.line.uncertainty or why

    def code(self, text: str, in_place: bool = False) -> None:
        walker, outer, first = self.walker, self._text, len(self.line.commands)
        walker.spend(len(text))
        walker.depth, walker.handing_on = walker.depth + 1, walker.handing_on + (not in_place)
        (elements, error), self._text = parse(text, walker.depth), text
        self.run(elements)
        if error:
            self.line.error = error
            self.doubt(f"it does not parse: {error}")
            self._record([[Word(text, known=False)]], [], None)
            for command in self.line.commands[first:]:
                command.opaque = True
        walker.depth, walker.handing_on = walker.depth - 1, walker.handing_on - (not in_place)
        self._text = outer

    def run(self, elements: list[Element]) -> list[Word] | None:
        """Returns what the last one gives, where that is known: text, or the paths of items."""
        items: list[Word] | None = None
        before = len(self.line.commands)
        for element in elements:
            feeders = self.line.commands[before:] if element.is_piped else []
            before, walker = len(self.line.commands), self.walker
            walker.holders.append(
                walker.span() if walker.handing_on else (element.start, element.end)
            )
            fed = items if element.is_piped else None
            items = (self._command if element.is_command else self._expression)(
                element, feeders, fed
            )
            walker.holders.pop()
        return items

    def words(self, token: Token) -> list[Word]:
        found, first = [Word("")], len(self.line.commands)
        for kind, value in token.parts:
            word, text = found[-1], None
            if kind == "list":
                found.append(Word(""))
                continue
            if kind in ("code", "block"):
                self.doubt("it holds a block or a subexpression")
                given = self.run(value)
                if kind == "code" and given and len(token.parts) == 1:
                    return given
                text = given[0].text if kind == "code" and given and given[0].known else None
            elif kind != "other":
                text = (
                    {**self.variables, "pwd": self.cwd}.get(value.lower())
                    if kind == "var"
                    else value
                )
            if kind == "text" and not token.is_quoted:
                self._method(value)
            written = f"${value}" if kind == "var" else value if kind == "other" else "$(…)"
            word.text, word.known = (
                word.text + (written if text is None else text),
                word.known and text is not None,
            )
        for word in found:
            word.feeders, word.start = self.line.commands[first:], token.start
            word.known = word.known and (token.is_quoted or word.text[:1] != "@")
            self.walker.spend(len(word.text))
            if not word.known:
                self.doubt("a word in it is not known ahead")
        return found

    def _method(self, text: str) -> None:
        """Of .NET's other methods, those that download, run code or delete."""
        if regex(r"(?i)\.Download(?:String|Data|File)$").search(text):
            self._record([[Word("Invoke-WebRequest")], [Word("curl")]], [], None)
        elif regex(r"(?i)(?:\.(?:Invoke\w*|Delete)|::(?:Create|Start))$").search(text):
            self._record([[Word(text, known=False)]], [], None).opaque = True

    def _path(self, word: Word) -> Word:
        text = word.text.replace("\\", "/").removeprefix("FileSystem::")
        text = self.home + text[1:] if text[:2] in ("~", "~/") else text
        if regex(r"\w\w+:|//").match(text):
            self.doubt(f"{word.text} is not a local file")
        text = "./" + text if text[:1] == "-" else text
        return Word(text, word.known, text if paths.has_wildcard(text) else "")

    def _record(
        self, spellings: list[list[Word]], feeders: list[Command], fed: str | None
    ) -> Command:
        command = Command([Form(words, self.cwd) for words in spellings if words])
        command.feeders, command.input = feeders, fed
        self.walker.record(command)
        return command

    def _redirects(self, element: Element) -> list[tuple[str, Word]]:
        found = []
        for operator, token in element.redirects:
            for word in (self._path(word) for word in self.words(token) if word.text):
                word.text, word.operator = paths.join(self.cwd, word.text), operator.lstrip("*")
                found.append(("read" if operator == "<" else "write", word))
        return found

    def _expression(
        self, element: Element, feeders: list[Command], fed: list[Word] | None
    ) -> list[Word] | None:
        self.doubt("it holds an expression")
        source, tokens = self._text[element.start : element.end], element.tokens
        values = [self.words(token) for token in tokens if not self._file_call(token)]
        assigned = self.run(element.value)
        if element.value and tokens and tokens[0].parts[0][0] == "var":
            name = tokens[0].parts[0][1].lower()
            is_plain = regex(r"\$[\w:]+\s*=").match(source) and assigned and assigned[0].known
            self.variables.pop(name, None)
            self.variables.update({name: assigned[0].text} if is_plain and assigned else {})
        items = values[0] if len(values) == len(tokens) == 1 and not element.value else None
        if element.redirects:
            echo = self._record([[Word("echo"), *(items or [Word(source, known=False)])]], [], None)
            echo.redirects = self._redirects(element)
        return items

    def _file_call(self, token: Token) -> bool:
        called = regex(_FILE_CALL).match(self._text, token.start)
        known = [
            row
            for start, row in FILE_CALLS.items()
            if called and called[1].lower().startswith(start)
        ]
        if known:
            given = self.run(next(value for kind, value in token.parts if kind == "code")) or []
            (program, count), text = known[0], "".join([word.text for word in given[1:2]])
            self._record([[*map(Word, program.split()), *map(self._path, given[:count])]], [], text)
            for value in [value for kind, value in token.parts if kind in ("code", "block")][1:]:
                self.run(value)
        return bool(known)

    def _command(
        self, element: Element, feeders: list[Command], fed: list[Word] | None
    ) -> list[Word] | None:
        if [kind for token in element.tokens[:1] for kind, _ in token.parts[:1]] in ([], ["block"]):
            for token in element.tokens:
                self.words(token)
            return None
        lists = [self.words(token) for token in element.tokens]
        program, text = lists[0][0], fed and "\n".join([word.text for word in fed]) + "\n"
        name = (
            NAMES.get(program.text.lower().rpartition("management\\")[2]) if program.known else None
        )
        if not name:
            self._native(lists, element, Streams(feeders, text or None))
            return None
        arguments = []
        for token, words in zip(element.tokens[1:], lists[1:]):
            parameter = (
                None
                if token.is_quoted
                else regex(r"(?s)-([A-Za-z]\w*)(?::(.*))?$").match(words[0].text)
            )
            if parameter:
                words = [words[0].piece(parameter[2]), *words[1:]] if parameter[2] else []
            arguments.append((parameter[1] if parameter else "", words))
        return self._cmdlet(Bound(name, arguments), lists, element, feeders, fed)

    def _cmdlet(
        self,
        bound: Bound,
        lists: list[list[Word]],
        element: Element,
        feeders: list[Command],
        fed: list[Word] | None,
    ) -> list[Word] | None:
        name, first, second = bound.name, bound.at("1"), bound.at("2")
        if bound.unknown:
            self.doubt(f"hookc cannot vouch for `{bound.unknown}` of {name}")
        if name in ("Invoke-Expression", "Start-Process"):
            command = self._record([bound.spelled_out()], feeders, None)
            given = [*first, *second] or fed or [Word("", known=False)]
            self._nested(command, " ".join([word.text for word in given]), given)
            return None
        takes_items = name in (
            "Remove-Item",
            "Get-Content",
            "Copy-Item",
            "Move-Item",
            "Clear-Content",
        )
        if name == "Select-String":
            operands = [*first[:1], *map(self._path, second or [w for w in fed or () if w.pattern])]
            self.doubt(
                "it searches what another command lists"
                * any(
                    c.forms[0].program[:5] == "Get-C" and c.forms[-1].program == "ls"
                    for c in feeders
                )
            )
        elif name in _NO_PATHS:
            operands = first
        else:
            self.doubt("its files come from another command" * (takes_items and not first))
            operands = self._narrowed(bound, [*map(self._path, first or (fed or []) * takes_items)])
            beside = (
                paths.parent(paths.join(self.cwd, operands[0].text)) + "/"
                if operands and name == "Rename-Item"
                else ""
            )
            operands += [self._path(Word(beside + word.text, word.known)) for word in second]
        content = bound.at("<") or (fed if not takes_items else None)
        text = "\n".join([word.text for word in content]) + "\n" if content else None
        written = [word for words in lists for word in words]
        command = self._record(
            [bound.spelled_out(), written, bound.as_posix(operands)], feeders, text
        )
        command.forms[1].readings, command.redirects = (
            [Arguments(written[:1])],
            self._redirects(element),
        )
        if name == "Set-Location":
            self.cwd = paths.absolute(self.cwd, operands[0].text) if operands else self.home
        return self._output(bound, command, operands, fed)

    def _narrowed(self, bound: Bound, places: list[Word]) -> list[Word]:
        """A filter picks names inside the paths."""
        names = [word.text for key in ("Filter", "Include") for word in bound.values.get(key, [])]
        folders = [word.text.removesuffix("*").removesuffix("/") or "." for word in places] or ["."]
        return [
            self._path(Word(f"{folder}/{name}")) for folder in folders for name in names
        ] or places

    def _output(
        self, bound: Bound, command: Command, operands: list[Word], fed: list[Word] | None
    ) -> list[Word] | None:
        if bound.name == "Get-ChildItem":
            is_narrowed = "Filter" in bound.values or "Include" in bound.values
            places = operands or [Word(".")]
            return [
                w if w.pattern or is_narrowed else self._path(Word(w.text + "/*")) for w in places
            ]
        if bound.name == "Where-Object":  # some of them, and so not the whole folder
            return [
                self._path(Word(word.text.removesuffix("*") + "_"))
                if word.pattern[-2:] == "/*"
                else word
                for word in fed or ()
            ]
        if bound.name in ("Get-Item", "Resolve-Path"):
            return operands
        text = (
            printed_by(command, self.walker.project)
            if CMDLETS[bound.name][1] in ("echo", "pwd")
            else None
        )
        return (
            [Word(text.removesuffix("\n"))]
            if text
            else fed
            if bound.name == "Sort-Object"
            else None
        )

    def started_by(self, command: Command) -> None:
        program, *words = command.forms[-1].words
        name, cwd = program.text.lower().removesuffix(".exe"), self.cwd
        self._nested(command, code_of(name, words, command.input), words)
        self.cwd = cwd

    def _nested(self, command: Command, text: str | None, given: list[Word]) -> None:
        self.doubt("it runs text as code")
        command.code_feeders = [*command.feeders, *[one for word in given for one in word.feeders]]
        command.opaque = text is None or not all(word.known for word in given)
        if text:
            self.code(text)

    def _native(self, lists: list[list[Word]], element: Element, streams: Streams) -> None:
        words = [word for words in lists for word in words]
        bare = paths.name(words[0].text.replace("\\", "/"))
        program = (
            regex(r"(?i)\.(?:exe|cmd|bat)$").sub("", bare).lower()
            if "-" not in bare or "." in bare
            else bare
        )
        words[0] = Word(words[0].text[: -len(bare) or None] + program, words[0].known)
        if program in WINDOWS_SHELLS:
            command = self._record([[Word(program), *words[1:]]], streams.feeders, streams.text)
            return self.started_by(command)
        self.doubt(
            "PowerShell may take its arguments apart"
            * any(len(one) > 1 or one[0].text == "--%" or '"' in one[0].text for one in lists)
        )
        self.doubt(
            f"`{program}` is another program on Windows"
            * (program in ("find", "tree", "diff", "date", "test"))
        )
        for word in words[1:]:
            word.text = self.home + word.text[1:] if word.text[:2] in ("~/", "~\\") else word.text
            word.pattern = word.text if "*" in word.text else ""
        streams.redirects = self._redirects(element)
        self.walker.run(
            words, Variables({FOLDER: (self.cwd,), "HOME": (self.home,)}), streams, self.cwd
        )
        return None
