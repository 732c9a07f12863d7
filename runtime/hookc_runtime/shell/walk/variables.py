"""The values that a line's variables, and its current folder, may have at some point in it."""

from __future__ import annotations

from hookc_runtime.shell.line import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookc_runtime.shell.walk.expansion import Value

FOLDER = "."  # the current folder is kept like a variable, under a name that none can have
MAX_VARIABLES = 200
MAX_VALUES = 300
# Each branch may double the candidates. Past so many, the rest count as one unknown value.
_FEW_FOLDERS, _FEW_VALUES = 8, 16


def _identity(value: Value) -> object:
    if isinstance(value, Word):
        return (value.text, value.known)
    return tuple(map(_identity, value)) if isinstance(value, tuple) else value


def distinct(values: Iterable[Value]) -> tuple[Value, ...]:
    found = tuple({_identity(value): value for value in values}.values())
    return found if len(found) <= MAX_VALUES else (*found[:MAX_VALUES], None)


def _known(values: tuple[Value, ...]) -> list[Value]:
    return [value for value in values if value is not None and getattr(value, "known", True)]


def _at_most(room: int, values: tuple[Value, ...]) -> tuple[Value, ...]:
    """The first and the last, with one unknown value for all that are left out."""
    if len(values) <= room + 1:
        return values
    known = _known(values)
    return (*known[: room // 2], None, *known[room // 2 :][room // 2 - room :])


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

    def merge(self, other: Variables, is_branch: bool = True) -> list[str]:
        """Allows for the other's values too. Returns the names that gained a value."""
        gained: list[str] = []
        for name in {**self.values, **other.values} if self.values != other.values else ():
            mine, theirs = self.get(name), other.get(name)
            if mine is not theirs:
                values = distinct(mine + theirs)
                if name in (FOLDER, "OLDPWD"):
                    room = _FEW_FOLDERS
                else:  # a loop's many words are not the branch's doing
                    room = max(_FEW_VALUES, len(_known(mine)), len(_known(theirs)))
                self.set(name, _at_most(room, values) if is_branch else values)
                if name in self.values and len(values) > len(mine):
                    gained.append(name)
        return gained

    def make_unsure(self, names: Iterable[str] | None = None) -> None:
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
