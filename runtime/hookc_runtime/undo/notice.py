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
    from hookc_runtime.undo.history import Outcome

_MOST_PATHS = 6  # in the command


def notice_of_losses(journal: Journal, conversation: str, hookc: str) -> str:
    """Since the person was last told. `hookc` is how they start it. "" if nothing was lost."""
    history = History(journal.store, journal.conversation(conversation).told)
    lost = persons_losses(history, conversation)
    if not lost:
        return ""
    root, copies = journal.store.root, journal.store.copies
    names = {path: paths.within(path, root) or path for path in sorted(lost)}
    lacking = [
        path
        for path, one in lost.items()
        if one.before.kind in (FILE, UNREAD) and not copies.has(one.before)
    ]
    count = f"{len(lost):,} files" if len(lost) > 1 else "a file"
    shown = listed([*names.values()])
    line = f"This turn deleted or replaced {count} that git does not have: {shown}."
    if len(lacking) == len(lost):
        return f"{line} There is no copy."
    if lacking:
        line += (
            f" There is no copy of {len(lacking):,}: {listed([names[path] for path in lacking])}."
        )
        names = {path: names[path] for path in sorted(names.keys() - lacking)}
    force = " --force" if any(_needs_force(path, lost[path]) for path in names) else ""
    words = " ".join(map(shell_word, _in_brief([*names.values()])))
    back = "the others" if lacking else "them" if len(lost) > 1 else "it"
    return f"{line} To bring {back} back: {printable_line(f'{hookc} undo{force} {words}')}"


def persons_losses(history: History, conversation: str) -> dict[str, Outcome]:
    calls = [deed for deed in history.calls if deed.author.conversation == conversation]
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
