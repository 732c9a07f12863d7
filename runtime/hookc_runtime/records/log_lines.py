"""Reads the decision log's lines."""

from __future__ import annotations

import json
import mmap

from hookc_runtime.base import paths, state, system
from hookc_runtime.records import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookc_runtime.base.jsonio import Json

_NUMBER = (float, int)
_RUN: Json = {
    "time": str, "project": str, "conversation": str, "event": str, "tool": str, "subject": str,
    "rules": list, "decision": str, "ms": _NUMBER, "bytes": int, "errors": list,
}  # fmt: skip
_RULE: Json = {"name": str, "ms": _NUMBER, "bytes": int, "blocked": bool}
_SETTLED: Json = {"time": str, "project": str, "conversation": str, "event": str, "count": int}


def parsed(line: bytes) -> Json | None:
    """None for a damaged line, or one in a format that this hookc does not know."""
    try:
        record: Json = json.loads(line)
        record.setdefault("agent", "claude")
        is_whole = (
            _has(record, _RUN if record["kind"] == "run" else _SETTLED)
            and all(_has(rule, _RULE) for rule in record.get("rules", []))
            and all(isinstance(name, str) for name in [] + record.get("approved", []))  # noqa: RUF005
        )
        return record if is_whole and record["v"] == log.FORMAT else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _has(record: Json, kinds: Json) -> bool:
    return all(isinstance(record[key], kind) for key, kind in kinds.items())


def newest_first(holding: bytes = b"") -> Iterator[Json]:
    """The runs whose lines hold those bytes. It reads no further back than it is asked to."""
    folder = paths.parent(state.path_of(log.CURRENT))
    for name in reversed(system.names_in(folder)):
        if not (name.endswith(".jsonl") and system.size_of(f"{folder}/{name}")):
            continue
        with open(f"{folder}/{name}", "rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        end = len(data)
        while end > 0:
            start = data.rfind(b"\n", 0, end - 1) + 1
            line, end = data[start:end], start
            if holding in line and (record := parsed(line)) and record["kind"] == "run":
                yield record
