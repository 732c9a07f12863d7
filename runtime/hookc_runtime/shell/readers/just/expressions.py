"""just's expressions, as tokens and as the texts that they may stand for."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.readers.choices import UNKNOWN, Choices, combinations, distinct, joined
from hookc_runtime.shell.readers.start import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

TOKEN = (
    r"(?s)[xf]?(?:\'\'\'.*?\'\'\'|\"\"\".*?\"\"\"|'[^']*'|\"(?:\\.|[^\"\\])*\")|```.*?```|`[^`]*`"
    r"|#[^\n]*|\\\n|\n|[A-Za-z_][\w-]*(?:::[\w-]+)*|:=|[=!]=|[=!]~|&&|\|\||\S"
)
_ESCAPES = {"n": "\n", "t": "\t", "\n": ""}
_FUNCTIONS: dict[str, Callable[[list[str]], str]] = {
    "quote": lambda texts: quoted(texts[:1]),
    "join": "/".join,
    "require": "".join,
    "which": "".join,
    "trim": lambda texts: "".join(texts).strip(),
    "lowercase": lambda texts: "".join(texts).lower(),
    "uppercase": lambda texts: "".join(texts).upper(),
    "parent_directory": lambda texts: paths.parent("".join(texts)),
    "replace": lambda texts: texts[0].replace(texts[1], texts[2]) if len(texts) == 3 else UNKNOWN,
    "error": lambda texts: "",
}


def tokens_of(text: str) -> list[str]:
    return [token for token in regex(TOKEN).findall(text) if token[0] not in "#\n\\"]


def text_of(token: str) -> str:
    """Of a string or a backtick."""
    token = token.lstrip("xf")
    width = 3 if len(token) > 5 and token[:3] == token[0] * 3 else 1
    text = token[width:-width]
    if token[0] == '"':
        return regex(r"(?s)\\(.)").sub(lambda found: _ESCAPES.get(found[1], found[1]), text)
    return text


class Scope:
    """`lookup` gives a variable, or a function such as `home_dir()`. `run` notes a command."""

    def __init__(self, lookup: Callable[[str], Choices], run: Callable[[str], str]) -> None:
        self.lookup, self.run = lookup, run

    def value(self, tokens: list[str]) -> Choices:
        return self.expression(tokens[::-1])

    def filled(self, line: str) -> Choices:
        """The line, with a value in place of each {{ … }}."""
        pieces = regex(r"\{\{\{\{|\{\{((?:[^{}]|\{[^{}]*\})*)\}\}").split(line)
        parts = [[piece] for piece in pieces]
        parts[1::2] = [["{{"] if p is None else self.value(tokens_of(p)) for p in pieces[1::2]]
        return joined(parts)

    def expression(self, stack: list[str]) -> Choices:
        """Takes one from the stack, whose next token is its last."""
        found = [""] if stack[-1:] == ["/"] else self._operand(stack)
        while stack[-1:] in (["+"], ["/"], ["&&"], ["||"]):
            operator, right = stack.pop(), self._operand(stack)
            if operator in ("+", "/"):
                found = joined([found, right], operator.strip("+"))
            else:
                found = distinct([*found, *right])
        return found

    def _operand(self, stack: list[str]) -> Choices:
        token = stack.pop() if stack else ""
        if token == "if":
            return self._conditional(stack)
        if token in ("(", "{"):
            found = self.expression(stack)
            del stack[-1:]
            return found
        if len(token) > 1 and token[0] == "`":
            return [self.run(text_of(token))]
        if len(token) > 1 and token[-1] in "'\"":
            return self.filled(text_of(token)) if token[0] == "f" else [text_of(token)]
        if stack[-1:] == ["("] and token:
            return self._call(token, stack)
        return self.lookup(token)

    def _conditional(self, stack: list[str]) -> Choices:
        left = self.expression(stack)
        operator = stack.pop() if stack[-1:] != ["{"] and stack else ""
        right = self.expression(stack) if operator else [UNKNOWN]
        outcomes = {(a == b) == (operator == "==") for a in left for b in right}
        if operator not in ("==", "!=") or UNKNOWN in "".join(left + right):
            outcomes = {True, False}
        found = self._arm(stack, True in outcomes)
        if stack[-1:] == ["else"]:
            stack.pop()
            found += self._arm(stack, False in outcomes)
        return distinct(found or [""])

    def _arm(self, stack: list[str], is_taken: bool) -> Choices:
        if is_taken:
            return [*self._operand(stack)]
        Scope(lambda name: [UNKNOWN], lambda command: UNKNOWN)._operand(stack)
        return []

    def _call(self, name: str, stack: list[str]) -> Choices:
        arguments = []
        while stack and stack.pop() != ")":  # which is the opening bracket, or a comma
            if stack[-1:] != [")"]:
                arguments.append(self.expression(stack))
        if name in ("env", "env_var_or_default") and len(arguments) == 2:
            return distinct([*arguments[1], UNKNOWN])
        if name == "shell" and arguments:
            return distinct([self.run(command) for command in arguments[0]])
        if name in _FUNCTIONS:
            return distinct([_FUNCTIONS[name](texts) for texts in combinations(arguments)])
        return self.lookup(name.replace("_directory", "_dir") + "()")
