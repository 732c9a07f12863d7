"""Each action's options, as rules.json holds them. Only the type checker imports this."""

from __future__ import annotations

from typing import TypedDict

from hookc_runtime.model.rule import CommandPattern, Conditions, ShellCommand, Watched

_In = TypedDict("_In", {"in": "list[str]"}, total=False)
_With = TypedDict("_With", {"with": str}, total=False)


class Deny(TypedDict, total=False):
    reason: str
    suggest: str
    attempts: int
    once: bool


class Rewrite(_With, total=False):
    field: str
    replace: str


class Context(TypedDict, total=False):
    text: str
    file: str
    command: ShellCommand
    repeat: bool
    timeout: float


class Run(_In, total=False):
    command: list[ShellCommand]
    timeout: float
    background: bool
    every: float


class Require(_In, total=False):
    command: list[ShellCommand]
    retries: int
    reason: str
    report: str
    accept: list[CommandPattern]
    run: bool
    baseline: bool
    inputs: list[str]
    cache: bool
    attempts: int
    timeout: float


class Script(TypedDict, total=False):
    path: str
    timeout: float
    every: float


class Judge(TypedDict, total=False):
    question: str
    approve: bool
    provider: str
    model: str
    base_url: str
    api_key_env: str
    cache: bool
    attempts: int
    timeout: float


class Notify(TypedDict, total=False):
    text: str
    title: str
    sound: dict[str, str]
    via: list[str]
    url_env: str


class Snapshot(TypedDict, total=False):
    every: float
    keep: int


class Save(TypedDict, total=False):
    max_size: int
    keep: float


class Mask(TypedDict, total=False):
    files: list[str]
    env: list[str]


class ReviewPlan(TypedDict, total=False):
    server: str
    redact: list[str]
    timeout: float


class TrackTurn(TypedDict, total=False):
    files: bool
    conversation: bool


class JournalSettings(TypedDict, total=False):
    """Of a scope. With none of these keys it has no journal."""

    copies: list[int]  # for `save` rules: how many bytes to keep, and for how many seconds
    spans: bool  # a rule asks what a turn has changed
    texts: list[Conditions]  # those that pick the files whose lines a rule asks about


class TrackEarlier(TypedDict, total=False):
    """With nothing watched, it notes where a conversation, a turn or a subagent begins."""

    watched: Watched
    undoes: bool  # it is the mapping of a `since`
