"""`hookc show`: picks the turns, and prints them in the form that was asked for."""

from __future__ import annotations

import json
import os
import sys

from hookc_runtime.base.times import time_at
from hookc_runtime.show.page import Page, turn_line
from hookc_runtime.show.story import Story, head_of, masked
from hookc_runtime.show.styles import Markdown, Plain
from hookc_runtime.show.turns import Records
from hookc_runtime.undo.diffs import secrets_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.show.turns import Turn

FORMATS = ("text", "markdown", "json")


class Show:
    """`hookc` is how the person starts hookc. Each method raises ValueError for a bad request."""

    def __init__(self, folder: str, hookc: str, form: str) -> None:
        self._records, self._hookc, self._is_json = Records(folder), hookc, form == "json"
        self._is_terminal = form == "text" and sys.stdout.isatty()
        has_colour = self._is_terminal and not os.environ.get("NO_COLOR")
        self._style = Markdown() if form == "markdown" else Plain(has_colour)

    def listing(self, since: str) -> None:
        turns = self._records.since(time_at(since) if since else 0)
        heads = masked([*map(head_of, turns[::-1])], secrets_for([], self._records.top))
        if self._is_json:
            print(json.dumps({"format": 1, "turns": heads}, indent=2))
        else:
            start = "- " * isinstance(self._style, Markdown)
            lines = [start + turn_line(head, self._style) for head in heads]
            self._print(lines or [self._nothing(since)], is_long=False)

    def story(self, name: str, since: str, with_diff: bool) -> None:
        turns = self._turns(name, since)
        if not turns:
            empty = json.dumps({"format": 1, "turns": []})
            print(empty if self._is_json else self._nothing(since))
            return
        story = Story(turns, self._records, self._hookc)
        data, diff = story.data(), story.diff() if with_diff else []
        if self._is_json:
            more = {"diff": "".join([line + "\n" for line in diff])} if with_diff else {}
            print(json.dumps({**data, **more}, indent=2))
        else:
            lines = Page(data, self._style).lines() + (self._style.diff(diff) if diff else [])
            self._print(lines, with_diff)

    def _turns(self, name: str, since: str) -> list[Turn]:
        if name and since:
            raise ValueError("give a turn's id or --since, not both")
        if not name:
            return self._records.since(time_at(since)) if since else self._records.latest()
        if turns := self._records.named(name):
            return turns
        raise ValueError(f"no turn here has the id `{name}`. See `{self._hookc} show --list`")

    def _nothing(self, since: str) -> str:
        if since:
            return f"No turn has begun here since then. See `{self._hookc} show --list`."
        return (
            "Nothing is recorded for this project yet. After `hookc apply`, give an agent a "
            "prompt, or run `hookc try`. If you have, see `hookc doctor`."
        )

    def _print(self, lines: list[str], is_long: bool) -> None:
        text = "\n".join(lines).encode(errors="backslashreplace").decode()
        if is_long and self._is_terminal:
            import pydoc

            os.environ.setdefault("LESS", "FRX")  # as git does, for the colours
            pydoc.pager(text + "\n")
        else:
            print(text)
