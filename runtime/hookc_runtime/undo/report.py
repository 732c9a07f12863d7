"""What `undo` prints."""

from __future__ import annotations

import json

from hookc_runtime.base import paths, system
from hookc_runtime.base.text import printable, printable_line
from hookc_runtime.records.log import timestamp
from hookc_runtime.repo.diffs import text_at, text_of
from hookc_runtime.undo.restore import committed_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.undo.history import Deed
    from hookc_runtime.undo.request import Outcome

_SHOWN_PATHS, _SHOWN_CAUSE = 20, 200


def _names(places: list[str], here: str, indent: str = "  ") -> list[str]:
    lines = [
        indent + printable_line(paths.within(one, here) or one) for one in places[:_SHOWN_PATHS]
    ]
    more = len(places) - len(lines)
    return lines + ([f"{indent}and {more:,} more"] if more else [])


def _cause(deed: Deed) -> str:
    return printable_line(deed.call["cause"][:_SHOWN_CAUSE])


def listing(deeds: list[Deed], here: str) -> str:
    turns: dict[tuple[str, str], list[Deed]] = {}
    for deed in deeds:
        turns.setdefault((deed.call["session"], deed.call["turn"] or deed.id), []).append(deed)
    lines = []
    for (session, _), calls in turns.items():
        whose = (
            f"Turn of conversation {printable_line(session[:8])}" if session else "Outside a turn"
        )
        lines.append(f"{whose}, {timestamp(calls[-1].record['time'])}")
        for deed in calls:
            lines += [
                f"  {deed.id}  {_cause(deed)}",
                *_names(deed.files or [*deed.before], here, " " * 6),
            ]
    return "\n".join(lines) or "Nothing is saved."


def listing_as_json(deeds: list[Deed]) -> str:
    rows = [
        {
            "id": deed.id,
            "time": timestamp(deed.record["time"]),
            "project": deed.store.root,
            "conversation": deed.call["session"],
            "turn": deed.call["turn"],
            "cause": deed.call["cause"],
            "files": len(deed.files),
            "bytes": sum(entry.get("size", 0) for entry in deed.before.values()),
            "paths": deed.files,
        }
        for deed in deeds
    ]
    return json.dumps({"format": 1, "saves": rows}, indent=2)


def as_json(outcome: Outcome) -> str:
    found = {
        "format": 1,
        "id": outcome.deed.id,
        "restored": sorted(outcome.changes),
        "undo": outcome.undo_id or None,
        "changed_since": outcome.changed_since,
        "no_copy": outcome.lacking,
    }
    return json.dumps(found, indent=2)


def as_text(outcome: Outcome, here: str, is_preview: bool) -> str:
    deed, changes = outcome.deed, outcome.changes
    what = f"the turn that began with `{_cause(deed)}`" if outcome.is_turn else f"`{_cause(deed)}`"
    lines = []
    if changes:
        lines.append(f"{'Would put' if is_preview else 'Put'} back as before {what}:")
        lines += _names(sorted(changes), here)
    elif not (outcome.lacking or outcome.changed_since):
        lines.append(
            f"All that was saved before {what} is in place. Name an older call from --list."
        )
    if is_preview:
        lines += [line for path in changes for line in _diff(path, changes[path], deed, here)]
    if outcome.changed_since:
        lines.append(
            "Left alone, since someone else has changed them too. --force takes them back:"
        )
        lines += _names(outcome.changed_since, here)
    if outcome.lacking:
        lines.append(
            "These cannot be put back. They were too large to keep, or the copy is damaged:"
        )
        lines += _names(outcome.lacking, here)
    for path, blob in outcome.not_staged.items():
        name = printable_line(paths.within(path, here) or path)
        lines.append(f"What was staged of {name} is not staged again. See `git show {blob}`.")
    committed = [path for path, entry in deed.before.items() if entry["kind"] == "git"]
    if deed.record.get("left_to_git") or any(not system.exists(path) for path in committed):
        if not outcome.is_turn:
            lines.append("Committed files were left to git: `git restore` brings them back.")
    if outcome.other_losses:
        lines.append("Other recent losses:")
        lines += [f"  hookc undo {one.id}  # {_cause(one)}" for one in outcome.other_losses]
    if outcome.undo_id:
        lines.append(f"To undo this: hookc undo {outcome.undo_id}")
    return "\n".join(lines)


def _diff(path: str, entry: Json, deed: Deed, here: str) -> list[str]:
    import difflib

    if entry["kind"] == "git":
        new = text_of(committed_bytes(path, entry) or b"")
    else:
        new = text_at(deed.store.content(entry["digest"])) if "digest" in entry else ""
    old, name = (
        text_at(path) if system.is_file(path) else "",
        printable_line(paths.within(path, here) or path),
    )
    if old is None or new is None:
        return [f"Binary or large file {name} differs"]
    lines = difflib.unified_diff(
        old.splitlines(), new.splitlines(), "a/" + name, "b/" + name, lineterm=""
    )
    return [*map(printable, lines)]
