"""A `find` expression that goes only by names and kinds, tried on one file at a time."""

from __future__ import annotations

from hookc_runtime.base import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Test = Callable[["Entry"], bool]

_ACTIONS = ("-delete", "-print", "-print0")
_RUNS = ("-exec", "-execdir")


class Unreadable(Exception):
    """The expression has a test that takes more than a name and a kind, or is malformed."""


class Entry:
    """`path` is as find prints it, and `kind` is a letter of `-type`."""

    def __init__(self, path: str, kind: str) -> None:
        self.path, self.kind = path, kind
        self.is_picked = self.is_pruned = False


class Expression:
    def __init__(self, texts: list[str]) -> None:
        self.depths = {"-mindepth": 0, "-maxdepth": 2**31}
        self._left, self._has_action = texts[::-1], False
        self._test = self._alternatives()
        if self._left:
            raise Unreadable

    def try_on(self, entry: Entry) -> None:
        entry.is_picked = (self._test(entry) and not self._has_action) or entry.is_picked

    def _take(self, *wanted: str) -> bool:
        return bool(self._left and self._left[-1] in wanted and self._left.pop())

    def _next(self) -> str:
        if not self._left:
            raise Unreadable
        return self._left.pop()

    def _alternatives(self) -> Test:
        tests = [self._sequence()]
        while self._take("-o", "-or"):
            tests.append(self._sequence())
        return lambda entry: any(test(entry) for test in tests)

    def _sequence(self) -> Test:
        tests = [self._term()]
        while self._left and self._left[-1] not in ("-o", "-or", ")"):
            self._take("-a", "-and")
            tests.append(self._term())
        return lambda entry: all(test(entry) for test in tests)

    def _term(self) -> Test:
        word = self._next()
        if word in ("!", "-not"):
            negated = self._term()
            return lambda entry: not negated(entry)
        if word == "(":
            inner = self._alternatives()
            self._next()
            return inner
        if word in _RUNS:
            while self._next() not in (";", "+"):
                pass
        if word in _ACTIONS or word in _RUNS:
            self._has_action = True
            return _pick
        if word == "-prune":
            return _prune
        value = self._next()
        if word in self.depths and value.isdecimal():
            self.depths[word] = int(value)
            return lambda _: True
        return _test_for(word, value)


def _test_for(word: str, value: str) -> Test:
    if word == "-type":
        return lambda entry: entry.kind in value.split(",")
    if word not in ("-name", "-iname", "-path", "-ipath"):
        raise Unreadable
    folded = str.lower if word[1] == "i" else str
    part = paths.name if word.endswith("name") else str
    return lambda entry: paths.name_matches(folded(value), folded(part(entry.path)))


def _pick(entry: Entry) -> bool:
    entry.is_picked = True
    return True


def _prune(entry: Entry) -> bool:
    entry.is_pruned = True
    return True
