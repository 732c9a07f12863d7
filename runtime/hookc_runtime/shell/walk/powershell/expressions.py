"""Pipelines and expressions: the values that they give, and the code inside them."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form, Word
from hookc_runtime.shell.syntax.powershell import Element, Token, parse
from hookc_runtime.shell.walk.powershell import dotnet
from hookc_runtime.shell.walk.powershell.values import Session, member_of, unknown
from hookc_runtime.shell.walk.progress import Streams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.shell.walk.progress import Walk

_CONDITION = r"(?i)(?:if|elseif|else|switch)\b"
_ASSIGNMENT = r"(?i)(?:\[[\w.\[\]]+\]\s*)?\$\{?([\w:]+)\}?\s*(\+?=|in\b)"


class Expressions:
    def __init__(self, walker: Walk, cwd: str, home: str) -> None:
        self.walker, self.line = walker, walker.line
        self.session = Session(walker, cwd, home)
        self.doubt = walker.line.doubt
        self._text = ""

    def code(self, text: str, in_place: bool = False) -> None:
        walker, outer, first = self.walker, self._text, len(self.line.commands)
        walker.spend(len(text))
        walker.depth += 1
        walker.handing_on += not in_place
        (elements, error), self._text = parse(text, walker.depth), text
        self._run(elements)
        if error:
            self.line.error = error
            self.doubt(f"it does not parse: {error}")
            self._record([unknown(text)])
            for command in self.line.commands[first:]:
                command.opaque = True
        walker.depth -= 1
        walker.handing_on -= not in_place
        self._text = outer

    def _nested(self, command: Command, text: str | None, given: list[Word]) -> None:
        self.doubt("it runs text as code")
        command.code_feeders = [*command.feeders, *[one for word in given for one in word.feeders]]
        command.opaque = text is None or not all(word.known for word in given)
        if text:
            self.code(text)

    def _command(self, element: Element, feeders: list[Command], fed: list[Word]) -> list[Word]:
        raise NotImplementedError  # commands.PowerShell has it

    def _run(self, elements: list[Element]) -> list[Word]:
        """Returns what the pipelines give, where that is known: text, or the paths of items."""
        outputs: list[list[Word]] = []
        walker, before = self.walker, 0
        for element in elements:
            feeders = self.line.commands[before:] if element.is_piped else []
            fed = outputs.pop() if element.is_piped and outputs else []
            before = len(self.line.commands)
            own = (element.start, element.end)
            walker.holders.append(walker.span() if walker.handing_on else own)
            if element.is_command:
                outputs.append(self._command(element, feeders, fed))
            else:
                outputs.append(self._expression(element))
            walker.holders.pop()
        return [word for output in outputs for word in output or unknown()]

    def _record(self, spellings: list[list[Word]], streams: Streams | None = None) -> Command:
        command = Command([Form(words, self.session.cwd) for words in spellings if words])
        if streams:
            command.feeders, command.input = streams.feeders, streams.text
        self.walker.record(command)
        return command

    def _redirects(self, element: Element) -> list[tuple[str, Word]]:
        found = []
        for operator, token in element.redirects:
            for word in (self.session.path(word) for word in self._words(token) if word.text):
                word.text = paths.join(self.session.cwd, word.text)
                word.operator = operator.lstrip("*")
                found.append(("read" if operator == "<" else "write", word))
        return found

    def _words(self, token: Token) -> list[Word]:
        """Walks the code in the token too."""
        first, parts = len(self.line.commands), token.parts
        done: list[Word] = []
        current, last = [Word("")], ""
        if called := regex(dotnet.STATIC_CALL).match(self._text, token.start):
            at = [*[kind for kind, _ in parts], "code"].index("code")
            given = self._run(parts[at][1]) if at < len(parts) else []
            inner = self.line.commands[first:]
            current = self._call(called[1], called[2], given, inner) or unknown(called[0] + "…)")
            parts, last = parts[at + 1 :], "code"
        for kind, value in parts:
            is_bare = kind in ("text", "other") and not token.is_quoted
            if is_bare:
                self._method(value, current)
            if kind == "list":
                done += current
                current = [Word("")]
            elif is_bare and last in ("var", "code") and regex(r"\.\w+$").match(value):
                self.doubt("it reads a property")
                current = member_of(current, value)
            else:
                current = self.session.joined(current, self._part(kind, value))
            last = kind
        found = done + current
        for word in found:
            word.feeders, word.start = self.line.commands[first:], token.start
            word.known = word.known and (token.is_quoted or word.text[:1] != "@")
            self.walker.spend(len(word.text))
            if not word.known:
                self.doubt("a word in it is not known ahead")
        return found

    def _part(self, kind: str, value: Any) -> list[Word]:
        if kind == "var":
            return self.session.get(value)
        if kind not in ("code", "block"):
            return [Word(value, known=kind == "text")]
        self.doubt("it holds a block or a subexpression")
        self.session.open_blocks += kind == "block"
        given = self._run(value)
        self.session.open_blocks -= kind == "block"
        return given if kind == "code" and given else unknown()

    def _call(self, kind: str, method: str, given: list[Word], inner: list[Command]) -> list[Word]:
        """`inner` are the commands among its arguments."""
        self.doubt("it calls .NET")
        if words := dotnet.as_posix(self.session, kind, method, given):
            self._record([words], Streams([], "".join([word.text for word in given[1:2]])))
        elif f"{kind} {method}".lower() == "scriptblock create":
            command = self._record([[Word("Invoke-Expression"), *given]], Streams(inner))
            self._nested(command, "".join([word.text for word in given]), given)
        else:
            self._method("::" + method, [])
        return dotnet.result_of(self.session, kind, method, given)

    def _method(self, text: str, owners: list[Word]) -> None:
        if regex(dotnet.DOWNLOADS).search(text):
            self._record([[Word("Invoke-WebRequest")], [Word("curl")]])
        elif regex(dotnet.HIDES_ITS_WORK).search(text):
            self._record([unknown(text)]).opaque = True
            if text.lower() == ".delete":  # perhaps of a file or a folder
                self._record([[Word("rm"), Word("-r"), *map(self.session.path, owners)]])

    def _expression(self, element: Element) -> list[Word]:
        self.doubt("it holds an expression")
        is_condition = regex(_CONDITION).match(self._text, element.start) is not None
        self.session.open_conditions += is_condition
        values = [self._words(token) for token in element.tokens]
        self.session.open_conditions -= is_condition
        found = self._sum(values)
        if element.value:
            self._assign(element)
            found = []
        if element.redirects:
            written = found or unknown(self._text[element.start : element.end])
            self._record([[Word("echo"), *written]]).redirects = self._redirects(element)
        return found

    def _sum(self, values: list[list[Word]]) -> list[Word]:
        """One value, or texts with + between them. Empty for any other expression."""
        if len(values) % 2 == 0 or any(words[0].text != "+" for words in values[1::2]):
            return []
        found = values[0]
        for words in values[2::2]:
            found = self.session.joined(found, words)
        return found

    def _assign(self, element: Element) -> None:
        target = regex(_ASSIGNMENT).match(self._text, element.start)
        tokens = element.value[0].tokens
        if target and len(tokens) == 1 and regex(r"@\{").match(self._text, tokens[0].start):
            table = [self._entry(entry) for entry in tokens[0].parts[0][1]]
            self.session.tables[target[1].lower()] = table
            self._run(element.value[1:])
        elif target:
            self.session.assign(target[1], self._run(element.value), adds=target[2] == "+=")
        else:
            self._run(element.value)

    def _entry(self, entry: Element) -> tuple[str, list[Word]]:
        keys = [word.text for token in entry.tokens for word in self._words(token)]
        return "".join(keys), self._run(entry.value)
