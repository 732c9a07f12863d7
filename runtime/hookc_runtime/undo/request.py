"""`undo`: picks what to put back, and says what became of it."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.records.journal.entries import is_at
from hookc_runtime.records.journal.journal import Journal
from hookc_runtime.records.journal.store import Store, all_stores, store_for
from hookc_runtime.repo.project import Project
from hookc_runtime.undo import restore
from hookc_runtime.undo.history import Deed, calls_in, latest_turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_OTHER_LOSSES, _RECENT_CALLS = 3, 200


class Outcome:
    def __init__(self, deed: Deed, wanted: dict[str, Json], is_turn: bool = False) -> None:
        self.deed, self.is_turn = deed, is_turn
        self.changes = restore.differing(wanted)
        self.lacking = restore.lacking(self.changes, deed.store)
        self.changed_since: list[str] = []
        self.other_losses: list[Deed] = []
        self.unfinished: Json | None = None  # the record of a restore that was killed
        self.not_staged: dict[str, str] = {}  # by path: the blob that was staged
        self.undo_id = ""
        self.leave(self.lacking)

    def leave(self, places: list[str]) -> None:
        for path in places:
            self.changes.pop(path, None)

    def carry_out(self) -> None:
        if self.changes or self.unfinished:
            with Journal(self.deed.store) as journal:
                cause = f"undo {'--turn' if self.is_turn else self.deed.id}"
                self.undo_id = restore.restore(self.changes, cause, journal, self.unfinished)["id"]
            self.not_staged = restore.stage_again(self.changes)


def stores_near(folder: str) -> list[Store]:
    """Of the project around the folder, or else of those beneath it. Open calls are closed."""
    for root in paths.ancestors(folder):
        if system.exists(root + "/hooks.yaml") or system.exists(root + "/.git"):
            store_for(root)
    stores = all_stores()
    around = [one for one in stores if _is_in(folder, one)]
    beneath = [one for one in stores if paths.within(paths.resolved(one.root), folder) is not None]
    for store in around or beneath:
        with Journal(store) as journal:
            journal.close([*journal.calls])  # one that is still running is opened again by its end
    return around or beneath


def _is_in(folder: str, store: Store) -> bool:
    root = Project(store.root).root_for(folder)
    return paths.within(folder, paths.resolved(root)) is not None


def deeds_in(stores: list[Store]) -> list[Deed]:
    """The newest first."""
    found = [deed for store in stores for deed in calls_in(store)]
    return sorted(found, key=lambda deed: deed.id, reverse=True)


def of_a_call(folder: str, names: list[str]) -> Outcome:
    """`names` may start with an id. The others are paths."""
    deeds = deeds_in(stores_near(folder))
    if deeds and deeds[0].record.get("unfinished") and not names:
        return _taken_up(deeds[0])
    named = [deed for deed in deeds if deed.id in names[:1]]
    if names and not named and not system.exists(paths.absolute(folder, names[0])):
        named = [deed for deed in deeds_in(all_stores()) if deed.id == names[0]]
    places = [paths.absolute(folder, name) for name in names[bool(named) :]]
    holding = [deed for deed in named or deeds if _entries_of(deed, places)]
    losing = _losing(holding, places) if not named else []
    chosen = losing or (holding if names else [])
    if not chosen:
        raise ValueError(
            f"no save has the id or the path `{names[0]}`. See --list"
            if names
            else "nothing is saved for this project that git does not have. See --list and --turn"
        )
    outcome = Outcome(chosen[0], _entries_of(chosen[0], places))
    outcome.other_losses = [one for one in losing[1:] if one.call["kind"] != "undo" and not names]
    return outcome


def _losing(deeds: list[Deed], places: list[str]) -> list[Deed]:
    """The latest loss, and a few recent ones that have not been put back."""
    found: list[Deed] = []
    for count, deed in enumerate(deeds):
        if len(found) > _OTHER_LOSSES or (found and count > _RECENT_CALLS):
            break
        lost = [path for path in deed.losses() if is_meant(path, places)]
        if lost and (not found or restore.differing({path: deed.before[path] for path in lost})):
            found.append(deed)
    return found


def _entries_of(deed: Deed, places: list[str]) -> dict[str, Json]:
    """What a call made stays, and what git has is left to it unless it is named."""
    kinds = ("file", "link", "folder", *(["git"] if places else []))
    there = {path for path in deed.record["if_gone"] if system.exists(path)} - {*places}
    return {
        path: entry
        for path, entry in deed.before.items()
        if (entry["kind"] in kinds or deed.call["kind"] == "undo")
        and path not in there
        and is_meant(path, places)
    }


def is_meant(path: str, places: list[str]) -> bool:
    return not places or any(paths.within(path, place) is not None for place in places)


def _taken_up(killed: Deed) -> Outcome:
    wanted = killed.record["unfinished"]
    if isinstance(wanted, str):  # in format 1, the name of the record that it was putting back
        entries = (killed.store.record(wanted) or {"entries": {}})["entries"]
        wanted = {
            path: entries[path] for path in entries if is_meant(path, killed.record["places"])
        }
    outcome = Outcome(killed, wanted)
    outcome.unfinished = killed.record
    return outcome


def of_a_turn(folder: str, force: bool) -> Outcome:
    turns = [turn for store in stores_near(folder) if (turn := latest_turn(store))]
    if not turns:
        raise ValueError("no turn has changed a file in this project")
    turn = max(turns, key=lambda one: one.id)
    outcome = Outcome(turn, turn.before, is_turn=True)
    last = calls_in(turn.store)[-1].record
    outcome.unfinished = last if last.get("unfinished") else None
    if not force:
        outcome.changed_since = [
            path
            for path in outcome.changes
            if path in turn.shared or not _is_as_left(path, turn.after[path])
        ]
        outcome.leave(outcome.changed_since)
    return outcome


def _is_as_left(path: str, entry: Json) -> bool:
    return restore.is_in_place(path, entry) if "blob" in entry else is_at(path, entry)
