"""make's variables, and the expansion of text that names them."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.readers.choices import (
    UNKNOWN,
    Choices,
    combinations,
    distinct,
    joined,
    output_of,
)
from hookc_runtime.shell.readers.make.functions import FILES, FUNCTIONS, UNSET, is_known, patsubst

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAX_EXPANSIONS = 200_000
MAX_NESTING = 100
_LISTS_FILES = r"\s*(?:cd \S+ && )?(?:find|fd|ls|git ls-files|go list|grep|rg)\b"


def literal(text: str) -> str:
    """The text, such that expanding it changes nothing."""
    return text.replace("$", "$$")


def outside_references(text: str, signs: str) -> list[int]:
    """The places of these signs, but for those in brackets."""
    found, depth = [], 0
    for sign in regex(f"[(){{}}{signs}]").finditer(text):
        if sign[0] in "({":
            depth += 1
        elif sign[0] in ")}":
            depth = max(depth - 1, 0)
        elif not depth:
            found.append(sign.start())
    return found


def split_arguments(text: str, most: int = 0) -> list[str]:
    commas = outside_references(text, ",")
    ends = [-1, *(commas[: most - 1] if most else commas), len(text)]
    return [text[start + 1 : end] for start, end in zip(ends, ends[1:])]


def _end_of_reference(text: str, start: int) -> int:
    depth = 0
    for bracket in regex("[()]" if text[start] == "(" else "[{}]").finditer(text, start):
        depth += 1 if bracket[0] == text[start] else -1
        if not depth:
            return bracket.start()
    return len(text)


class Variables:
    """`on_shell` is told each command that an expansion runs, and `on_eval` each text it reads."""

    def __init__(
        self, cwd: str, root: str, on_shell: Callable[[str], None], on_eval: Callable[[str], None]
    ) -> None:
        self.values: dict[str, Choices] = {}  # before expansion
        self.fixed: set[str] = set()  # set on the command line, or with `override`
        self.local: dict[str, Choices] = {}  # of a target, a call or a loop
        self._simple: set[str] = set()  # set with :=
        self._cwd, self._root, self._on_shell, self._on_eval = cwd, root, on_shell, on_eval
        self._open: list[str] = []
        self._steps = 0

    def assigned(self, name: str, operator: str, text: str, is_sure: bool = True) -> Choices:
        """What the variable holds after such an assignment."""
        old = self.local.get(name) or self.values.get(name)
        if operator == "?=":
            return distinct([text if value == UNSET else value for value in old or [UNSET]])
        if operator == "!=":
            text, operator = f"$(shell {text})", ":="
        is_simple = operator[0] == ":" or (operator == "+=" and name in self._simple)
        new = [literal(value) for value in self.expanded(text)] if is_simple else [text]
        if is_simple:
            self._simple.add(name)
        if operator == "+=" and old:
            new = joined([old, new], " ")
            is_sure = is_sure or len(old) > 2  # a long list of flags would double at each step
        return new if is_sure else distinct([*(old or [UNSET]), *new])

    def words(self, text: str) -> list[str]:
        """Of all that the text may expand to."""
        return list(dict.fromkeys(" ".join(self.expanded(text)).replace(UNSET, "").split()))

    def expanded(self, text: str) -> Choices:
        parts, at = [], 0
        while (dollar := text.find("$", at)) >= 0:
            parts.append([text[at:dollar]])
            sign, at = text[dollar + 1 : dollar + 2], dollar + 2
            if sign in ("(", "{"):
                end = _end_of_reference(text, dollar + 1)
                parts.append(self._reference(text[at:end]))
                at = end + 1
            else:
                parts.append([sign] if sign in ("$", "") else self._value(sign))
        return joined([*parts, [text[at:]]]) if parts else [text]

    def expanded_with(self, local: dict[str, Choices], text: str) -> Choices:
        outer, self.local = self.local, {**self.local, **local}
        try:
            return self.expanded(text)
        finally:
            self.local = outer

    def _all_expanded(self, texts: Choices) -> Choices:
        return distinct([choice for text in texts for choice in self.expanded(text)])

    def _value(self, name: str) -> Choices:
        self._steps += 1
        if self._steps > MAX_EXPANSIONS:
            raise paths.TooLarge(f"its variables take over {MAX_EXPANSIONS:,} steps to expand")
        texts = self.local.get(name) or self.values.get(name)
        if texts is None:
            return [UNSET if is_known(name) and system.getenv(name) is None else UNKNOWN]
        if self._open.count(name) > 1 or len(self._open) > MAX_NESTING:
            return [UNKNOWN]  # it names itself
        self._open.append(name)
        try:
            return self._all_expanded(texts)
        finally:
            self._open.pop()

    def _reference(self, text: str) -> Choices:
        if called := regex(r"(?s)([a-z-]+)\s+(.*)").match(text):
            return self._function(called[1], called[2])
        found = []
        for whole in self.expanded(text):
            name, _, change = whole.partition(":")
            old, equals, new = change.partition("=")
            if "%" not in old:
                old, new = "%" + old, "%" + new
            values = self._value(name.replace(UNSET, ""))
            found += [patsubst(old, new, value) for value in values] if equals else values
        return distinct(found)

    def _function(self, name: str, text: str) -> Choices:
        if name in FUNCTIONS:
            count, function = FUNCTIONS[name]
            given = [*split_arguments(text, count), "", ""][:count]
            return distinct([function(*one) for one in combinations([*map(self.expanded, given)])])
        if name == "if":
            return self._if(*split_arguments(text, 3))
        if name in ("or", "and"):
            return self._first(split_arguments(text), until_empty=name == "and")
        if name == "foreach":
            return self._foreach(*split_arguments(text, 3))
        if name == "call":
            return self._call(*split_arguments(text))
        return distinct([self._of_one(name, argument) for argument in self.expanded(text)])

    def _of_one(self, name: str, argument: str) -> str:
        """The functions that look beyond their argument."""
        if name == "shell":
            self._on_shell(argument)
            lists = regex(_LISTS_FILES).match(argument)
            return FILES if lists else output_of(argument, self._cwd, self._root)
        if name == "eval":
            self._on_eval(argument)
            return ""
        if name == "value":
            return self.values.get(argument.strip(), [UNSET])[-1]
        if name in ("abspath", "realpath"):
            return " ".join([paths.absolute(self._cwd, word) for word in argument.split()])
        if name == "wildcard":
            return " ".join([name for word in argument.split() for name in self._matching(word)])
        return UNKNOWN

    def _matching(self, pattern: str) -> list[str]:
        if not is_known(pattern):
            return [FILES]
        found = paths.expand_wildcards(self._cwd, pattern)
        return [path.removeprefix(self._cwd + "/") for path in found]

    def _if(self, condition: str, then: str = "", otherwise: str = "") -> Choices:
        values = self.expanded(condition)
        may_hold = any(value.strip() for value in values)
        may_fail = any(_may_be_empty(value) for value in values)
        return self._all_expanded([then] * may_hold + [otherwise] * may_fail)

    def _first(self, texts: list[str], until_empty: bool) -> Choices:
        found = []
        for text in texts[:-1]:
            values = [value.strip() for value in self.expanded(text)]
            full, may_be_empty = [v for v in values if v], any(map(_may_be_empty, values))
            found += [""] * may_be_empty if until_empty else full
            if not (full if until_empty else may_be_empty):
                return distinct(found)
        return distinct(found + self.expanded(texts[-1].strip()))

    def _foreach(self, name: str, listed: str = "", text: str = "") -> Choices:
        rounds = [{name.strip(): [literal(word)]} for word in self.words(listed)]
        return joined([self.expanded_with(local, text) for local in rounds], " ")

    def _call(self, name: str, *arguments: str) -> Choices:
        local = {str(number): [""] for number in range(1, 10)}
        for number, argument in enumerate(arguments, 1):
            local[str(number)] = [literal(value) for value in self.expanded(argument)]
        return self.expanded_with(local, f"$({name.strip()})")


def _may_be_empty(value: str) -> bool:
    return not value.strip(" \t\n" + UNKNOWN + UNSET + FILES)
