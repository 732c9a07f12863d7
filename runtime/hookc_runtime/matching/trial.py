"""What a condition is, and how the conditions of a mapping are tried.

Each has a file of its name in `conditions/`, which defines `CONDITION`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Generic, TypeVar

    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.hit import Hit
    from hookc_runtime.model.rule import Conditions, Rule
    from hookc_runtime.repo.diffs import Found
    from hookc_runtime.shell.line import Command, File

    Value = TypeVar("Value")
else:  # `typing` takes too long to import
    Generic, Value = {None: object}, None

# What it is tried on: the whole call, each simple command, each file, or last of all on a match.
CALL, COMMAND, FILE, LAST = "call", "command", "file", "last"

# Traits
PICKS_FILES = "picks files"  # its path patterns pick those that the other keys are tried on
NAMES_PATHS = "names paths"  # which start from the folder of its hooks.yaml
TESTS_LINES = "tests lines"  # it compares a file before and after
FINDS_LINES = "finds lines"  # for {{ line }}
BY_FILE = "by file"  # it may hold for one file of a call, and not for another
NEEDS_A_WRITE = "needs a write"  # it never holds for a call that only reads
NEEDS_TURN = "needs turn"  # the files at the turn's start
NEEDS_JOURNAL = "needs journal"
NEEDS_PLAN = "needs plan"
NEEDS_CONVERSATION = "needs conversation"
FILLS_PLACEHOLDERS = "fills placeholders"
RUNS = "runs"  # a command
ABOUT_SURROUNDINGS = "about surroundings"  # and not about what the call does

_NO_CONDITIONS = ("in", "reason", "until", "changed_since", "unchanged_since")


class Trial:
    """One mapping on one call, and at the lower levels on one simple command and one file."""

    def __init__(self, rule: Rule, facts: Facts, side: str) -> None:
        self.rule, self.facts, self.side = rule, facts, side
        self.keys: Conditions = {}
        self.command: Command | None = None
        self.file: File | None = None
        self.lines: list[Found] = []
        self.hit: Hit | None = None  # for a command that takes all the files at once

    def advise(self, text: str) -> None:
        """Adds a sentence to whatever the rule says."""
        self.facts.whole.advice.setdefault(self.rule["name"], {})[text] = None


class Condition(Generic[Value]):
    """`holds` gets the key's value. `files` gives those to try it on, where no key picks them.

    `shows` is what must be in a call that matches, so that others can be passed over unread:

    words   the words of its command patterns, in the line
    text    the fixed parts of its text patterns, in the payload
    names   the fixed parts of its path patterns, in a path
    trees   a whole folder that is written or deleted, which may hold any name
    """

    def __init__(
        self,
        level: str,
        holds: Callable[[Value, Trial], bool],
        *traits: str,
        shows: str = "",
        files: Callable[[Trial], list[File]] | None = None,
        cost: int = 1,  # within a level the cheapest is tried first
    ) -> None:
        self.level, self.holds, self.traits = level, holds, set(traits)
        self.shows, self.files, self.cost = shows.split(), files, cost


def condition_named(key: str) -> Condition[Any]:
    module = __import__("hookc_runtime.conditions." + key, fromlist=["CONDITION"])
    found: Condition[Any] = module.CONDITION
    return found


class Tested:
    """The conditions of a mapping."""

    def __init__(self, names: tuple[str, ...]) -> None:
        named = [(key, condition_named(key)) for key in names if key not in _NO_CONDITIONS]
        self.all = sorted(named, key=lambda pair: pair[1].cost)
        self.traits = {trait for _, one in self.all for trait in one.traits}
        self.picking = self.having(PICKS_FILES)
        self.needs_line = any(c.level != CALL and NEEDS_TURN not in c.traits for _, c in self.all)

    def having(self, trait: str) -> list[str]:
        return [key for key, one in self.all if trait in one.traits]


_tested: dict[tuple[str, ...], Tested] = {}


def tested_by(keys: Conditions | dict[str, Any]) -> Tested:
    names = tuple(keys)
    return _tested.get(names) or _tested.setdefault(names, Tested(names))


def hold(level: str, keys: Conditions, trial: Trial) -> bool:
    """Whether all the keys of this level hold."""
    given: Any = keys
    trial.keys = keys
    for key, condition in tested_by(keys).all:
        if condition.level == level:
            answer = trial.facts.answer_to(key, given[key])
            if not (condition.holds(given[key], trial) if answer is None else answer):
                return False
    return True


def without(keys: Conditions, *names: str) -> Conditions:
    rest: Any = {key: value for key, value in keys.items() if key not in names}
    return rest  # type: ignore[no-any-return]


def at_a_stop(keys: Conditions, is_a_stop: bool) -> Conditions:
    """With no call to ask about, the keys on a call's files are about the changed files.

    So is `secret`, unless there is a prompt.
    """
    about_all = "contains" in keys or (is_a_stop and "secret" in keys)
    picking = keys.get("writes") or keys.get("deletes") or keys.get("creates")
    if "changed" in keys or not (picking or about_all):
        return keys
    return {**without(keys, "writes"), "changed": picking or ["**"]}
