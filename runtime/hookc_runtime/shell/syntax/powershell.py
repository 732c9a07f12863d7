"""PowerShell's grammar, as far as it takes to find every command and its arguments."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.syntax.tree import MAX_DEPTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PLAIN = str.maketrans(
    "\u2013\u2014\u2015\u2018\u2019\u201a\u201b\u201c\u201d\u201e\xa0\r", "---''''\"\"\" \n"
)
_BLANK = r"(?s)(?:[ \t\f\v]|`\n\n?|<#.*?#>|#[^\n]*)*"
_KEYWORD = (
    r"(?i)(?:(return|throw|exit)|(switch|enum)|if|elseif|else|foreach|for|while|do|until|try|catch"
    r"|finally|function|filter|param|begin|process|end|trap|break|continue|class|using)(?![\w.\\/-])"
)
_STARTS_EXPRESSION = r"""[$"'(\[@{+!,-]|\d[\d.]*(?:[kmgt]b)?(?![\w\\/-])"""
_VARIABLE = r"\$(?:\{([^}]*)\}|((?:\w+:(?=\w))?\w+|[$?^]))"
_OPENER = r"[$@]?\(|@?\{"
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "\0"}


class Token:
    """`parts` are (kind, value): text, var, list (a comma), code (in brackets), block or other."""

    def __init__(self, start: int) -> None:
        self.start = self.end = start
        self.parts: list[tuple[str, Any]] = []
        self.is_quoted = False


class Element:
    """One stage of a pipeline: a command, or else an expression."""

    def __init__(self, start: int, is_command: bool, is_piped: bool) -> None:
        self.start = self.end = start
        self.is_command, self.is_piped = is_command, is_piped
        self.tokens: list[Token] = []
        self.redirects: list[tuple[str, Token]] = []
        self.value: list[Element] = []  # what follows =, `in` or `return`


def parse(text: str, depth: int = 0) -> tuple[list[Element], str]:
    """All that could be read, and the syntax error if there is one."""
    parser = _Parser(text.translate(_PLAIN), depth)
    return parser.statements(""), parser.error


class _Parser:
    def __init__(self, text: str, depth: int) -> None:
        self.text, self.at, self.depth, self.error = text, 0, depth, ""
        self.in_brackets = False  # plain round ones hold a pipeline, so a keyword is a command
        self.is_chained = False  # likewise after && and ||

    def take(self, pattern: str) -> str:
        found = regex(pattern).match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found[0] if found else ""

    def statements(self, closer: str, commands: bool = True) -> list[Element]:
        """With no `commands`, as in a hash table, a bare word at the start is a key."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise paths.TooLarge(f"the line is nested more than {MAX_DEPTH} deep")
        found: list[Element] = []
        while True:
            self.take(_BLANK)
            here = self.text[self.at : self.at + 1]
            if not here or here == closer:
                self.error = self.error or (f"a {closer} is missing" if here != closer else "")
                break
            if here in ")}":
                self.error, self.at = self.error or f"a {here} closes nothing", self.at + 1
            elif self.take(r"&&|\|\|"):
                self.is_chained = True
            elif not self.take(r"[;\n]"):
                found += self.pipeline(closer, commands)
        self.at, self.depth = self.at + len(here), self.depth - 1
        return found

    def pipeline(self, closer: str, commands: bool = True) -> list[Element]:
        found: list[Element] = []
        while True:
            is_piped = bool(self.take(r"\s*\|(?!\|)"))
            if found and not is_piped:
                self.take(r"&(?!&)")
                return found
            while self.take(_BLANK) or self.take(r"\n"):
                continue
            found.append(self.element(closer, commands, is_piped))

    def element(self, closer: str, commands: bool, is_piped: bool) -> Element:
        start = self.at
        is_statement = commands and not (is_piped or self.in_brackets or self.is_chained)
        keyword = regex(_KEYWORD).match(self.text, start) if is_statement else None
        self.is_chained = False
        is_called = self.take(r"&(?!&)|\.(?=[\s$'\"({])")
        is_expression = keyword or not commands or regex(_STARTS_EXPRESSION).match(self.text, start)
        element = Element(start, bool(is_called or not is_expression), is_piped)
        if keyword and keyword[1]:
            self.at = keyword.end()
        while True:
            self.take(_BLANK)
            here = self.text[self.at : self.at + 1]
            if here in ";\n|&)}" or here == closer:
                break
            if (keyword and keyword[1]) or (not element.is_command and self._assigns(element)):
                element.value, element.end = self._nested_pipeline(closer), self.at
                break
            elif self.take(r"[\d*]?>&\d"):
                continue
            elif operator := self.take(r"[\d*]?>>?|<"):
                self.take(_BLANK)
                element.redirects.append((operator, self.token(True, closer)))
            else:
                is_table = bool(keyword and keyword[2])
                element.tokens.append(self.token(element.is_command, closer, is_table))
            element.end = self.at
            if keyword and self.text[self.at - 1] == "}":
                break
            if keyword and not keyword[1]:
                self.take(r"\s*(?=[({])")
        return element

    def _assigns(self, element: Element) -> bool:
        return bool(element.tokens and self.take(r"(?i)(?:[-+*/%]|\?\?)?=|in(?=[\s($@])"))

    def _nested_pipeline(self, closer: str) -> list[Element]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise paths.TooLarge(f"the line is nested more than {MAX_DEPTH} deep")
        outer, self.in_brackets = self.in_brackets, False
        found = self.pipeline(closer)
        while self.take(r"&&|\|\|"):
            self.is_chained = True
            found += self.pipeline(closer)
        self.depth, self.in_brackets = self.depth - 1, outer
        return found

    def token(self, is_argument: bool, closer: str, is_table: bool = False) -> Token:
        token = Token(self.at)
        bare = r"""[^\s;|&(){}'"`$,>]+""" if is_argument else r"""[^\s;|&(){}\[\]'"`$,>=<#@]+"""
        while True:
            here, first = self.text[self.at : self.at + 1], self.at == token.start
            last = token.parts[-1][0] if token.parts else ""
            if here == "(" and is_argument and last == "text" and len(token.parts) == 1:
                break  # `New-Object Type(a)` has two arguments
            if opener := self.take(_OPENER if first or not is_argument else r"\$?\("):
                is_block, outer = opener[-1] == "{", self.in_brackets
                self.in_brackets = opener == "("
                inner = self.statements(
                    "}" if is_block else ")", opener != "@{" and not (is_block and is_table)
                )
                self.in_brackets = outer
                token.parts.append(("block" if is_block else "code", inner))
                if is_block or (is_argument and not regex(r"[.\[\\/,]").match(self.text, self.at)):
                    break
            elif here == "[" and (not is_argument or last in ("var", "code")):
                self.at += 1
                name = self.take(r"[\w.,\[ ]*\]+" if last not in ("var", "code") else "$^")
                token.parts.append(
                    ("other", "[" + name) if name else ("block", self.statements("]", False))
                )
            elif (first or not is_argument) and (opener := self.take(r"""@['"][ \t]*\n\n?""")):
                self._string(token, "\n" + opener[1] + "@", opener[1] == '"')
            elif here in ("'", '"'):
                self.at += 1
                self._string(token, here, here == '"')
            elif here == "$":
                self._dollar(token)
                member = self.take(r"(?:\.|::)\w+") if first and is_argument else ""
                if member:
                    token.parts.append(("other", member))
            elif self.take(r"[ \t]*,\s*"):
                token.parts.append(("list", ","))
            elif escaped := self.take(r"`[^\n]"):
                token.parts.append(("text", escaped[1]))
            elif text := self.take(bare):
                token.parts.append(("text", text))
            elif first and here and here not in ";\n|&)}" and here != closer:
                token.parts.append(("other", self.take("(?s).")))
            else:
                break
        token.end = self.at
        return token

    def _dollar(self, token: Token) -> None:
        found = regex(_VARIABLE).match(self.text, self.at)
        self.at = found.end() if found else self.at + 1
        token.parts.append(("var", found[1] or found[2] or "") if found else ("text", "$"))

    def _string(self, token: Token, end: str, expands: bool) -> None:
        token.is_quoted = token.is_quoted or not token.parts
        token.parts.append(("text", ""))
        if len(end) > 1 and self.text.startswith(end[1:], self.at):
            self.at += 2
            return
        while self.at < len(self.text):
            if len(end) == 1 and self.take(end * 2):
                token.parts.append(("text", end))
            elif self.text.startswith(end, self.at):
                self.at += len(end)
                return
            elif expands and (escaped := self.take(r"(?s)`.")):
                token.parts.append(("text", _ESCAPES.get(escaped[1], escaped[1])))
            elif expands and self.take(r"\$\("):
                outer, self.in_brackets = self.in_brackets, False
                token.parts.append(("code", self.statements(")")))
                self.in_brackets = outer
            elif expands and self.text[self.at] == "$":
                self._dollar(token)
            else:
                token.parts.append(("text", self.take(r"""(?s).[^'"`$\n]*""")))
        self.error = self.error or "a string is not closed"
