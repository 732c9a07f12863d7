"""What `doctor` can tell from the state folder: its access, the journal and the recent log."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.agents.findings import Finding, finding
from hookc.insight.logs import Filter, moment, read_log
from hookc.terminal import count, one_line
from hookc_runtime.base import state
from hookc_runtime.records.journal.store import store_for

# Words in a tool's name.
_ACTS = {*"shell bash terminal exec execute run command write edit patch replace delete".split()}
_ONLY_LOOKS = {"read", "get", "list", "stop", "kill", "output", "todo", "todos"}


def findings_in_state(root: Path) -> Iterator[Finding]:
    folder = Path(state.folder())
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        yield finding("state", path=folder)
    if faults := store_for(root.as_posix()).faults():
        yield finding("journal", faults=count(len(faults), "file"), first=faults[0])
    yield from _findings_in_log(root)


def _findings_in_log(root: Path) -> Iterator[Finding]:
    """The tools of two weeks, and the errors of one day."""
    tools: dict[tuple[str, str], bool] = {}  # whether its latest call could not be read
    errors: list[object] = []
    yesterday = moment("1d")
    for record in filter(None, read_log(Filter(project=root, since=moment("14d")))):
        tools[record["agent"], str(record.get("tool", ""))] = bool(record.get("unread"))
        if record["time"] >= yesterday:
            errors += record.get("errors", [])
    for (agent, tool), is_unread in tools.items():
        if not _is_known(tool) and (is_unread or _seems_to_act(tool)):
            yield finding("unread tool", agent=agent, tool=one_line(tool))
    if errors:
        latest = one_line(str(errors[-1]), 300)
        yield finding("recent errors", errors=count(len(errors), "error"), latest=latest)


def _is_known(tool: str) -> bool:
    return tool in VOCABULARY.tools or tool.startswith("mcp__")


def _seems_to_act(tool: str) -> bool:
    """A client that has gained a tool shows in the log before any guard misses it."""
    words = {word.lower() for word in re.findall("[A-Z]?[a-z]+", tool)}
    return bool(words & _ACTS) and not words & _ONLY_LOOKS
