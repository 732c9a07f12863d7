"""Puts what was redacted back into a plan that the reviewer has edited."""

from __future__ import annotations

import difflib
import re

from hookc_runtime.secrets.redact import MARK, redact


def with_secrets_back(content: str, plan: str, extra: list[str]) -> str:
    """A line keeps its mark unless just one secret can be meant."""
    originals: dict[str, list[str]] = {}
    for line in plan.split("\n"):
        if (shown := redact(line, extra)) != line:
            originals.setdefault(shown, []).append(line)
    lines = content.split("\n")
    # Where several lines look alike once redacted, only their number and order tell them apart.
    sure = {line for line in originals if lines.count(line) == len(originals[line])}
    gone = [line for line in originals if line not in lines and len(originals[line]) == 1]
    for at, line in enumerate(lines):
        if line in sure:
            lines[at] = originals[line].pop(0)
        elif MARK in line and line not in originals:
            alike = [one for one in gone if one.count(MARK) == line.count(MARK)]
            close = difflib.get_close_matches(line, alike, 2, 0.6)
            if len(close) == 1:
                lines[at] = _filled(line, close[0], originals[close[0]][0])
    return "\n".join(lines)


def _filled(line: str, shown: str, original: str) -> str:
    found = re.fullmatch("(.*?)".join(map(re.escape, shown.split(MARK))), original)
    secrets = iter(found.groups() if found else ())
    return re.sub(re.escape(MARK), lambda mark: next(secrets, mark[0]), line)
