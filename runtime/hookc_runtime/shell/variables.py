"""The values that a line's variables, and its current folder, may have at some point in it."""

from __future__ import annotations

from hookc_runtime.shell.line import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookc_runtime.shell.expansion import Value

FOLDER = "."  # the current folder is kept like a variable, under a name that none can have
MAX_VARIABLES = 200
MAX_VALUES = 300


def _identity(value: Value) -> object:
    if isinstance(value, Word):
        return (value.text, value.known)
    return tuple(map(_identity, value)) if isinstance(value, tuple) else value


def distinct(values: Iterable[Value]) -> tuple[Value, ...]:
    found = tuple({_identity(value): value for value in values}.values())
    return found if len(found) <= MAX_VALUES else (*found[:MAX_VALUES], None)


class Variables:
    def __init__(self, values: dict[str, tuple[Value, ...]]) -> None:
        self.values = values

    def copy(self) -> Variables:
        return Variables(dict(self.values))

    def get(self, name: str) -> tuple[Value, ...]:
        return self.values.get(
            FOLDER if name == "PWD" and name not in self.values else name, (None,)
        )

    def set(self, name: str, values: Iterable[Value]) -> None:
        if name in self.values or len(self.values) < MAX_VARIABLES:
            self.values[name] = distinct(values)

    def merge(self, other: Variables) -> list[str]:
        """Allows for the other's values too. Returns the names that gained a value."""
        gained = []
        for name in {**self.values, **other.values}:
            mine, theirs = self.get(name), other.get(name)
            if mine is not theirs:
                self.set(name, mine + theirs)
                if len(self.get(name)) > len(mine):
                    gained.append(name)
        return gained

    def doubt(self, names: Iterable[str] | None = None) -> None:
        """These variables, or all but the environment's, may now hold anything."""
        if names is None:
            names = [name for name in self.values if name not in (FOLDER, "HOME", "IFS")]
        for name in names:
            self.set(name, (*self.get(name), None))

    def set_arguments(self, words: list[Word] | None) -> None:
        self.values["@"] = (None if words is None else tuple(words),)
        for number in range(1, 10):
            given: Value = (
                None if words is None else words[number - 1] if words[number - 1 :] else ""
            )
            self.values[str(number)] = (given,)

    def choices(self, names: Iterable[str]) -> list[dict[str, Value]]:
        """Each way to give these variables one value."""
        found: list[dict[str, Value]] = [{}]
        for name in dict.fromkeys(names):
            values = self.get(name)
            if len(values) > 1:
                if len(found) * len(values) > MAX_VALUES + 1:
                    values = (None,)
                found = [{**choice, name: value} for choice in found for value in values]
        return found
