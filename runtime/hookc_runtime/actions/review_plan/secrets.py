"""Hides a plan's secrets from the page, and puts them back into what the reviewer made of it."""

from __future__ import annotations

import itertools
import re

from hookc_runtime.secrets.redact import MARK, spans_of_secrets

_MARKS = re.compile(r"\[REDACTED(?: \d+)?\]")


class Hidden:
    """Each secret has a mark of its own, which the plan does not use itself."""

    def __init__(self, plan: str, extra: list[str]) -> None:
        numbered = (f"[REDACTED {number}]" for number in itertools.count(2))
        free = (mark for mark in itertools.chain([MARK], numbered) if mark not in plan)
        marks: dict[str, str] = {}
        pieces, at = [], 0
        for start, end in spans_of_secrets(plan, extra):
            secret = plan[start:end]
            marks[secret] = marks.get(secret) or next(free)
            pieces += [plan[at:start], marks[secret]]
            at = end
        self.shown = with_plain_line_ends("".join([*pieces, plan[at:]]))
        self._secrets = {mark: secret for secret, mark in marks.items()}

    def restored(self, text: str) -> str:
        return _MARKS.sub(lambda mark: self._secrets.get(mark[0], mark[0]), text)


def with_plain_line_ends(text: str) -> str:
    """As a browser's text box has them."""
    return re.sub(r"\r\n?", "\n", text)
