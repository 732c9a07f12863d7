"""Durations and moments, as people write them."""

from __future__ import annotations

import re
import time
from datetime import datetime

DURATION = r"([0-9]+(?:\.[0-9]+)?) ?(ms|s|m|h|d)?"
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}


def seconds_in(text: str) -> float | None:
    found = re.fullmatch(DURATION, text.lower())
    return float(found[1]) * _UNITS[found[2] or "s"] if found else None


def time_at(text: str) -> float:
    """`10m` ago, or a date and time, which is local unless it says otherwise."""
    try:
        if ago := seconds_in(text):
            return max(time.time() - ago, 0)
        return max(datetime.fromisoformat(text.replace("Z", "+00:00")).timestamp(), 0)
    except (ValueError, OverflowError):
        raise ValueError(
            f"`{text}` is neither a duration (10m, 2h, 7d) nor a date (2026-01-31)"
        ) from None
