"""The line at a stop that tells the person what the turn has lost of theirs."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.text import listed, printable_line, shell_word
from hookc_runtime.records.journal.damage import marks_in, marks_of
from hookc_runtime.records.journal.record import WHOLE
from hookc_runtime.repo.entries import FILE, UNREAD, entry_to_compare
from hookc_runtime.undo.history import History

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.records.journal.journal import Journal
    from hookc_runtime.records.journal.store import Store
    from hookc_runtime.undo.history import Deed, Outcome

_MOST_PATHS = 6  # in the command


def notice_of_losses(journal: Journal, conversation: str, hookc: str) -> str:
    """Since the person was last told. `hookc` is how they start it. "" if nothing was lost."""
    history = History(journal.store, journal.conversation(conversation).told)
    calls = [deed for deed in history.calls if deed.author.conversation == conversation]
    lost, root = persons_losses(history, calls), journal.store.root
    if not lost:
        return ""
    names = {path: paths.within(path, root) or path for path in sorted(lost)}
    kept = {path: one for path, one in lost.items() if has_copy(one, journal.store)}
    lacking = [name for path, name in names.items() if path not in kept]
    count = f"{len(lost):,} files" if len(lost) > 1 else "a file"
    shown = listed([*names.values()])
    line = f"This turn deleted or replaced {count} that git does not have: {shown}."
    if not kept:
        return f"{line} There is no copy."
    if lacking:
        line += f" There is no copy of {len(lacking):,}: {listed(lacking)}."
    back = "the others" if lacking else "them" if len(lost) > 1 else "it"
    return f"{line} To bring {back} back: {printable_line(way_back(kept, root, hookc))}"


def has_copy(loss: Outcome, store: Store) -> bool:
    return loss.before.kind not in (FILE, UNREAD) or store.copies.has(loss.before)


def way_back(lost: dict[str, Outcome], root: str, hookc: str) -> str:
    """The command that brings those back."""
    force = " --force" if any(_needs_force(path, one) for path, one in lost.items()) else ""
    names = [paths.within(path, root) or path for path in lost]
    return f"{hookc} undo{force} {' '.join(map(shell_word, _in_brief(names)))}"


def persons_losses(history: History, calls: list[Deed]) -> dict[str, Outcome]:
    calls = [deed for deed in calls if any(one.loss == WHOLE for one in deed.changes.values())]
    if not calls:
        return {}
    from hookc_runtime.undo.lost import still_lost

    latest = {path: one for turn in history.turns for path, one in turn.changes.items()}
    elsewhere = marks_in(one.after for one in latest.values() if one.after.size)
    lost: dict[str, Outcome] = {}
    for deed in calls:
        for path in still_lost(deed, history, (WHOLE,)):
            one = deed.changes[path]
            is_elsewhere = not elsewhere.isdisjoint(marks_of(one.before))
            if not (is_elsewhere or _is_others_rewrite(path, one, latest)):
                lost.setdefault(path, one)
    return lost


def _is_others_rewrite(path: str, one: Outcome, latest: dict[str, Outcome]) -> bool:
    """The person's, beside a call that has not ended, or a server's that has gone on since."""
    if not one.is_rewrite or one.is_named:
        return False
    last = latest.get(path, one).after
    has_gone_on = one.before.is_ignored and not entry_to_compare(path, last).equals(last)
    return has_gone_on or not one.has_ended


def _needs_force(path: str, one: Outcome) -> bool:
    present = entry_to_compare(path, one.after)
    return present.has_content and not (one.is_sure and present.equals(one.after))


def _in_brief(names: list[str]) -> list[str]:
    """By their folders, if they are many."""
    for depth in range(max(name.count("/") for name in names) + 1, 0, -1):
        brief = sorted({"/".join(name.split("/")[:depth]) or "/" for name in names})
        if len(brief) <= _MOST_PATHS:
            return ["./" + name if name[0] == "-" else name for name in brief]
    return ["."]
