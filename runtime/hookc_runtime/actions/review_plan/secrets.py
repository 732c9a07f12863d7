"""Hides a plan's secrets from the page, and puts them back into what the reviewer made of it."""

from __future__ import annotations

import hashlib
import itertools
import re

from hookc_runtime.secrets.redact import MARK, spans_of_secrets

_MARKS = re.compile(r"\[REDACTED(?: \d+)?\]")


class Hidden:
    """Each secret has a mark of its own, which the plan does not use itself.

    `known` has a short digest of each value of earlier plans, and is added to. So a value keeps its
    mark from one revision to the next, and a changed value shows as a changed mark.
    """

    def __init__(self, plan: str, extra: list[str], known: list[str]) -> None:
        marks: dict[str, str] = {}
        pieces, at = [], 0
        for start, end in spans_of_secrets(plan, extra):
            secret = plan[start:end]
            if secret not in marks:
                known += [_digest(secret)] if _digest(secret) not in known else []
                marks[secret] = _mark(known.index(_digest(secret)), plan)
            pieces += [plan[at:start], marks[secret]]
            at = end
        self.shown = with_plain_line_ends("".join([*pieces, plan[at:]]))
        self._secrets = {mark: secret for secret, mark in marks.items()}

    def restored(self, text: str) -> str:
        return _MARKS.sub(lambda mark: self._secrets.get(mark[0], mark[0]), text)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:8]


def _mark(place: int, plan: str) -> str:
    numbered = (f"[REDACTED {number}]" for number in itertools.count(2))
    free = (mark for mark in itertools.chain([MARK], numbered) if mark not in plan)
    return next(itertools.islice(free, place, None))


def with_plain_line_ends(text: str) -> str:
    """As a browser's text box has them."""
    return re.sub(r"\r\n?", "\n", text)
