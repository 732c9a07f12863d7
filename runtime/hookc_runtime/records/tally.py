"""The launchers' tally of the runs that they settled alone, and its way into the log."""

from __future__ import annotations

import time

from hookc_runtime.base import paths, state, system
from hookc_runtime.base.system import os
from hookc_runtime.records.log import FORMAT, SETTLED, Origin, append, timestamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json


def settled_records(path: str) -> list[Json]:
    """A tally file as log records. A launcher has no clock, so the file's time stands in."""
    counts: dict[tuple[str, ...], int] = {}
    for line in system.read_text(path).splitlines():
        line = "2\tclaude" + line[1:] if line[:2] == "1\t" else line  # format 1 knew one agent
        fields = tuple(line.split("\t", 4))
        if len(fields) == 5 and fields[0] == "2":
            counts[fields] = counts.get(fields, 0) + 1
    when = timestamp(os.stat(path).st_mtime) if counts else ""
    return [
        {
            "v": FORMAT,
            "kind": "settled",
            "time": when,
            "project": paths.absolute("/", project),
            **Origin(agent, paths.absolute("/", project)).team(),
            "agent": agent,
            "conversation": conversation,
            "event": event,
            "count": count,
        }
        for (_, agent, event, conversation, project), count in counts.items()
    ]


def fold() -> None:
    """Sets the tally aside, and logs the one set aside before, which none still writes to."""
    path = state.path_of(SETTLED)
    earlier = [n for n in system.names_in(state.folder()) if n.startswith(SETTLED + "-")]
    try:
        os.rename(path, f"{path}-{time.time_ns()}")
        for name in earlier:
            taken = state.path_of(f"folding-{os.getpid()}")
            os.rename(state.path_of(name), taken)
            append(*settled_records(taken))
            os.unlink(taken)
    except OSError:
        return  # another hook was quicker
