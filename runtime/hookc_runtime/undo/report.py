"""What `undo` prints."""

from __future__ import annotations

import json

from hookc_runtime.base import paths, system
from hookc_runtime.base.text import printable_line
from hookc_runtime.records.journal.ownership import text_in
from hookc_runtime.records.log import timestamp
from hookc_runtime.repo.diffs import text_at
from hookc_runtime.repo.entries import ABSENT, COMMITTED
from hookc_runtime.undo.plan import FORCIBLE, NO_COPY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.undo.history import Deed
    from hookc_runtime.undo.plan import Plan
    from hookc_runtime.undo.request import Request

_SHOWN_PATHS, _SHOWN_CAUSE = 20, 200


def _name(path: str, here: str) -> str:
    return printable_line(paths.within(path, here) or path)


def _names(places: list[str], here: str, indent: str = "  ") -> list[str]:
    lines = [indent + _name(path, here) for path in places[:_SHOWN_PATHS]]
    more = len(places) - len(lines)
    return lines + ([f"{indent}and {more:,} more"] if more else [])


def _cause(deed: Deed) -> str:
    return printable_line(deed.author.cause[:_SHOWN_CAUSE])


def listing(deeds: list[Deed], here: str) -> str:
    lines = []
    for deed in deeds:
        lines += [f"{deed.id}  {_cause(deed)}", *_names(deed.files, here, " " * 4)]
    return "\n".join(lines) or "Nothing is saved."


def listing_as_json(deeds: list[Deed]) -> str:
    rows = [
        {
            "id": deed.id,
            "time": timestamp(deed.time),
            "project": deed.store.root,
            "conversation": deed.author.conversation,
            "turn": deed.author.turn,
            "cause": deed.author.cause,
            "files": len(deed.files),
            "bytes": sum(change.before.size for change in deed.changes.values()),
            "paths": deed.files,
        }
        for deed in deeds
    ]
    return json.dumps({"format": 1, "saves": rows}, indent=2)


def as_json(request: Request) -> str:
    plan = request.plan
    found = {
        "format": 1,
        "id": request.deed.id,
        "restored": sorted(plan.wanted),
        "removed": sorted(_removed(plan)),
        "undo": request.undo_id or None,
        "left": plan.left,
        "changed_since": [path for path, why in plan.left.items() if why in FORCIBLE],
        "no_copy": [path for path, why in plan.left.items() if why == NO_COPY],
        "passed_over": [one.deed.id for one in request.passed_over],
    }
    return json.dumps(found, indent=2)


def _removed(plan: Plan) -> list[str]:
    moved = set(plan.moves.values())
    gone = [path for path, entry in plan.wanted.items() if entry.kind == ABSENT]
    return [path for path in gone if path not in moved and plan.present[path].has_content]


def as_text(request: Request, here: str, is_preview: bool) -> str:
    deed, plan = request.deed, request.plan
    what = f"`{_cause(deed)}`"
    what = f"the turn that began with {what}" if request.is_turn else what
    when = f"as {what} would have" if request.is_resumed else f"as before {what}"
    back = [path for path, entry in plan.wanted.items() if entry.kind != ABSENT]
    back = [path for path in back if plan.wanted[path].has_content or path in plan.moves] or back
    lines = []
    if back:
        lines += [f"{'Would put' if is_preview else 'Put'} back {when}:", *_names(back, here)]
    if removed := _removed(plan) or ([] if back else [*plan.wanted]):
        title = "Would remove" if is_preview else "Removed"
        lines += [f"{title}:" if back else f"{title}, {when}:", *_names(removed, here)]
    if not (plan.wanted or plan.left):
        lines.append(f"All is {when}. Name an older call from --list.")
    if is_preview:
        lines += _diffs(request, here)
    lines += _left(request, here, "Left alone" if plan.wanted else f"Left alone after {what}")
    for other in request.passed_over:
        lines += _left(other, here, f"Passed over {other.deed.id}, `{_cause(other.deed)}`")
    return "\n".join(lines + _advice(request, here))


def _left(request: Request, here: str, title: str) -> list[str]:
    plan, lines = request.plan, []
    for why in dict.fromkeys(plan.left.values()):
        advice = ". --force takes them back" if why in FORCIBLE else ""
        places = sorted(path for path in plan.left if plan.left[path] == why)
        lines += [f"{title}, since {why}{advice}:", *_names(places, here)]
    return lines


def _advice(request: Request, here: str) -> list[str]:
    deed, lines = request.deed, []
    for path, blob in request.not_staged.items():
        lines.append(
            f"What was staged of {_name(path, here)} is not staged again. See `git show {blob}`."
        )
    unasked = [(p, one) for p, one in deed.changes.items() if p not in request.plan.changes]
    if any(one.before.kind == COMMITTED and not system.lexists(path) for path, one in unasked):
        lines.append("Committed files were left to git: `git restore` brings them back.")
    if request.other_losses:
        lines.append("Other recent losses:")
        lines += [f"  hookc undo {one.id}  # {_cause(one)}" for one in request.other_losses]
    if request.undo_id:
        lines.append(f"To undo this: hookc undo {request.undo_id}")
    return lines


def _diffs(request: Request, here: str) -> list[str]:
    from hookc_runtime.undo.diffs import Edit, secrets_for, unified

    plan, store, lines, edits = request.plan, request.deed.store, [], []
    for path, wanted in plan.wanted.items():
        present = plan.present[path]
        if path in plan.moves:
            lines.append(f"Moves {_name(plan.moves[path], here)} back to {_name(path, here)}")
        elif wanted.has_content or (present.has_content and path not in plan.moves.values()):
            old = present.target or (text_at(path) if present.has_content else "")
            name, modes = paths.within(path, here) or path, (present.git_mode, wanted.git_mode)
            edits.append(Edit(name, old, text_in(store, path, wanted), modes))
    return lines + unified(edits, secrets_for(edits, store.root))
