"""A text without its colour codes, which `grep --color` puts in the middle of a value."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate

from hookc_runtime.base.regex import regex

_CODES = r"((?:(?:\x1b|\\u001b)\[[0-9;:]{0,40}[mK]){1,20})"


class Uncoloured:
    def __init__(self, source: str) -> None:
        pieces = regex(_CODES).split(source)
        texts, codes = pieces[::2], pieces[1::2]
        self.text = "".join(texts)
        self._ends = [*accumulate(map(len, texts))]
        self._taken_out = [0, *accumulate(map(len, codes))]  # before each of the texts

    def in_source(self, start: int, end: int) -> tuple[int, int]:
        """With the codes inside, and without those around."""
        return self._place(start), self._place(end - 1) + 1

    def _place(self, letter: int) -> int:
        return letter + self._taken_out[bisect_right(self._ends, letter)]
