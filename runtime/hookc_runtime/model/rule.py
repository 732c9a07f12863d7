"""A compiled rule, as rules.json holds it. The runtime imports this only for the type checker."""

from __future__ import annotations

from typing import Any, Literal, TypedDict


class TextPattern(TypedDict, total=False):
    glob: str
    regex: str
    contains: str
    needs: list[str]  # with a regex: texts of which one is in every match


class OptionValues(TypedDict):
    options: list[str]
    patterns: list[TextPattern]


_Feeders = TypedDict("_Feeders", {"from": "list[CommandPattern]"}, total=False)


class CommandPattern(TextPattern, _Feeders, total=False):
    program: list[list[list[str]]]  # choices, each of steps, each with its spellings
    flags: list[list[list[str]]]  # choices, each of flags, each with its spellings
    values: list[OptionValues]
    operand: list[TextPattern]
    input: list[TextPattern]
    code_from: list[CommandPattern]
    service: str
    forks_itself: bool


class ShellCommand(TypedDict, total=False):
    text: str  # as written
    sh: str  # with a variable in place of each placeholder
    variables: dict[str, str]  # each one's placeholder
    files: bool  # the files are its arguments


class Succeeds(TypedDict):
    command: ShellCommand
    timeout: float


PathKey = Literal["deletes", "writes", "reads", "wipes", "touches", "changed", "unchanged"]
_Folder = TypedDict("_Folder", {"in": str}, total=False)  # that its path patterns start from


class Conditions(_Folder, total=False):
    """One mapping of `match` or `unless`. An exception also has `reason`, and perhaps `until`.

    These are the keys that others read. Each condition's own file has the type of its value.
    """

    fields: dict[str, list[TextPattern]]
    command: list[CommandPattern]
    writes: list[str]
    reads: list[str]
    wipes: list[str]
    deletes: list[str]
    creates: list[str]
    touches: list[str]
    staged: list[str]
    changed: list[str]
    changed_since: str
    unchanged: list[str]
    unchanged_since: str
    branch: list[TextPattern]
    succeeds: Succeeds
    reason: str
    until: str


class Watched(TypedDict, total=False):
    """The mapping of an `earlier`, or of its `since`."""

    id: str
    keys: Conditions  # where a value has a placeholder, any will do here
    open: dict[str, list[str]]  # those values, by their key or field


class Earlier(Watched, total=False):
    since: str | Watched
    in_words: str


class Bypass(TypedDict, total=False):
    by: str  # audit or disabled
    reason: str


class Signs(TypedDict):
    """A call that matches shows one of them."""

    words: list[str]
    names: list[str]
    trees: bool


_Except = TypedDict("_Except", {"except": "list[str]"}, total=False)  # folders where it is changed


class Rule(_Except, total=False):
    name: str
    events: list[str]
    action: str
    options: Any  # of its action: see options.py
    match: list[Conditions]
    unless: list[Conditions]
    folder: str
    deep: bool
    locked: bool
    agents: list[str]
    not_on: list[str]  # AGENT:EVENT
    tools: list[TextPattern]
    signs: Signs
    spared: Bypass
    serves: str  # set for a rule that the compiler adds: the user's rule that needs it, or ""
    built_in: bool
