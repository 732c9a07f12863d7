"""The latest result of each check in some turns, and whether it still speaks for the files."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.times import time_at
from hookc_runtime.repo.git import GitError
from hookc_runtime.repo.survey import Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.show.turns import Records

_ROUNDING = 0.001  # of the log's times


def checks_in(lines: list[Json], records: Records) -> list[Json]:
    results: list[Json] = []
    for line in lines:
        own = [{**one, "time": line["time"]} for one in line.get("checks", [])]
        for result in own:
            # Where the agent's own run has just passed, hookc only says so again.
            is_news = result["by"] != "memory" or not any(one["passed"] for one in results)
            results = [one for one in results if one in own or not _replaces(result, one)]
            results += [result] if is_news else []
    last_change = _last_change(records) if results else 0
    for result in results:
        result["files_changed_afterwards"] = last_change > time_at(result["time"]) + _ROUNDING
    return results


def _replaces(later: Json, earlier: Json) -> bool:
    """The agent spells a check in its own way, so any later result ends its failure."""
    if later["by"] == "memory" and earlier["passed"]:
        return False
    is_same = all(later[key] == earlier[key] for key in ("command", "folder"))
    return is_same or (earlier["by"] == "agent" and not earlier["passed"])


def _last_change(records: Records) -> float:
    """By anyone, to a file that git does not ignore."""
    times = [
        record.time
        for history in records.histories
        for record in history.records
        if any(one.alters_a_file and not one.is_ignored for one in record.changes.values())
    ]
    for store in records.stores:
        try:
            entries = Survey(paths.resolved(store.root)).files.values()
        except (GitError, OSError, paths.TooLarge):
            continue
        times += [one.mtime / 1e9 for one in entries if one.has_content and not one.is_ignored]
    return max(times, default=0)
