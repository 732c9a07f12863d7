"""Counts each conversation's tool calls. It has a file, which each call makes a byte longer."""

from __future__ import annotations

import time

from hookc_runtime.base import state, system

_FOLDER = "calls"
_KEPT, _LIVE_SECONDS = 300, 3600


def record_of(conversation: str) -> str:
    """The launcher writes this file too, for ids that are safe as names."""
    return f"{_FOLDER}/{state.safe_name(conversation)}"


def note_call(conversation: str) -> None:
    state.append(record_of(conversation), b"\n")


def note_end(conversation: str) -> None:
    """The conversation is live again with its next call."""
    path = state.path_of(record_of(conversation))
    if system.exists(path):
        system.os.utime(path, (1, 1))


def is_live(conversation: str) -> bool:
    """Until it ends, or has made no call for an hour."""
    last_call = state.age(state.path_of(record_of(conversation)))
    return time.time() - last_call < _LIVE_SECONDS


def call_counts() -> dict[str, int]:
    """By each conversation's record."""
    names = [f"{_FOLDER}/{name}" for name in system.names_in(state.path_of(_FOLDER))]
    return {name: system.size_of(state.path_of(name)) for name in names}


def calls_so_far() -> str:
    """A digest that any conversation's next tool call changes."""
    return system.short_hash(repr(call_counts()))


def drop_old_counts() -> None:
    state.trim(state.path_of(_FOLDER), _KEPT)
