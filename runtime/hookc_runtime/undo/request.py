"""`undo`: picks what to take back, and carries that out."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.records.journal.checkpoint import all_checkpoints
from hookc_runtime.records.journal.journal import Journal
from hookc_runtime.records.journal.ledger import load_ledger
from hookc_runtime.records.journal.record import OUTPUT, OWN, PART, WHOLE, Change
from hookc_runtime.records.journal.room import sweep
from hookc_runtime.records.journal.store import Store, all_stores, store_for
from hookc_runtime.repo.project import Project
from hookc_runtime.undo import restore
from hookc_runtime.undo.history import Deed, History, Outcome
from hookc_runtime.undo.lost import still_lost
from hookc_runtime.undo.plan import Plan
from hookc_runtime.undo.selection import empty_folders_removed, is_meant, with_companions

_OTHER_LOSSES, _RECENT_CALLS = 3, 200
_LOSSES = (WHOLE, OWN, OUTPUT)


class Request:
    """A plan, and what it is about."""

    def __init__(self, deed: Deed, changes: dict[str, Outcome], force: bool) -> None:
        self.deed, self.is_turn = deed, deed.id == deed.author.turn
        self.plan = Plan(changes, deed.store.copies, load_ledger(deed.store).most, force)
        self.passed_over: list[Request] = []  # later losses, of which nothing can go back
        self.other_losses: list[Deed] = []
        self.not_staged: dict[str, str] = {}  # by path: the blob that was staged
        self.is_resumed = False  # it finishes a restore that was killed
        self.undo_id = ""
        self.notes: list[str] = []

    def carry_out(self) -> None:
        if not (self.plan.wanted or self.is_resumed):
            return
        with Journal(self.deed.store) as journal:
            cause = f"undo {'--turn ' * self.is_turn}{self.deed.id}"
            is_new = not self.is_resumed
            self.undo_id = restore.begin(self.plan, cause, journal) if is_new else self.deed.id
            try:
                restore.carry_out(self.plan, journal.store.copies)
            except OSError as error:
                raise ValueError(f"it stopped half way ({error}). `hookc undo` goes on") from None
            self.not_staged = restore.stage_again(self.plan)
            journal.restored = {*self.plan.wanted}
            _look_everywhere(journal, closely=False)
            journal.ledger.restoring = ""
        self.notes = journal.notes


def _look_everywhere(journal: Journal, closely: bool) -> None:
    roots = [checkpoint.root for checkpoint in all_checkpoints(journal.store)]
    for root in filter(None, roots):
        journal.look(root, [root] if closely else [*journal.restored])


class Undo:
    """For the project around a folder, or else those beneath it."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self.notes: list[str] = []
        self.histories = [self._up_to_date(store) for store in _stores_near(folder)]
        if damaged := sum(history.damaged for history in self.histories):
            self.notes.append(f"Passed over damaged records: {damaged}. See `hookc doctor`.")

    def _up_to_date(self, store: Store) -> History:
        """A call that is still open may have done something since the last look."""
        try:
            with Journal(store) as journal:
                _look_everywhere(journal, closely=True)
                for call in journal.ledger.calls:
                    journal.record_kept(call)
            self.notes += journal.notes
            sweep(store)
        except OSError as error:
            self.notes.append(f"The latest changes could not be recorded: {error}")
        return History(store)

    def calls(self) -> list[Deed]:
        """The newest first."""
        found = [deed for history in self.histories for deed in history.calls]
        return sorted(found, key=lambda deed: deed.last_record, reverse=True)

    def _history_of(self, deed: Deed) -> History:
        return next((one for one in self.histories if one.store is deed.store), None) or History(
            deed.store
        )

    def request(self, names: list[str], is_turn: bool, force: bool) -> Request:
        """`names` may start with an id. The others are paths. Raises ValueError."""
        if not names and (unfinished := self._unfinished()):
            return unfinished
        deed = self._named(names[0], is_turn) if names else None
        places = [paths.absolute(self._folder, name) for name in names[bool(deed) :]]
        if deed is None and is_turn:
            deed = self._latest_turn(places, names)
        if deed:
            chosen = [path for path in deed.changes if is_meant(path, places)]
            return Request(deed, with_companions(deed, chosen), force)
        return self._of_paths(places, names, force) if places else self._of_latest_loss(force)

    def _unfinished(self) -> Request | None:
        for history in self.histories:
            restoring = load_ledger(history.store).restoring
            deed = next((one for one in history.calls if one.id == restoring), None)
            if deed:
                record = next(one for one in history.records if one.id == deed.last_record)
                changes = {
                    path: Outcome(Change(one.after, one.before, WHOLE, staged=one.staged), "", True)
                    for path, one in record.changes.items()
                }
                request = Request(deed, changes, force=False)
                request.is_resumed = True
                return request
        return None

    def _named(self, name: str, is_turn: bool) -> Deed | None:
        histories = self.histories
        for _ in range(2):
            calls = [deed for one in histories for deed in one.calls if deed.id == name]
            if calls and not (is_turn and calls[0].author.turn):
                return calls[0]
            turn = calls[0].author.turn if calls else name
            if turns := [deed for one in histories for deed in one.turns if deed.id == turn]:
                return turns[0]
            if not name[:8].isdigit() or system.lexists(paths.absolute(self._folder, name)):
                break
            histories = [*map(History, all_stores())]  # it may be another project's
        return None

    def _latest_turn(self, places: list[str], names: list[str]) -> Deed:
        turns = [deed for history in self.histories for deed in history.turns if deed.files]
        turns = [deed for deed in turns if any(is_meant(path, places) for path in deed.changes)]
        if not turns:
            raise (
                _unknown(names)
                if names
                else ValueError("no turn has changed a file in this project")
            )
        return max(turns, key=lambda deed: deed.id)

    def _lost(self, deed: Deed, kinds: tuple[str, ...]) -> list[str]:
        return still_lost(deed, self._history_of(deed), kinds)

    def _of_latest_loss(self, force: bool) -> Request:
        calls = self.calls()
        if calls and calls[0].is_restore:  # a second `undo` takes the first back
            return Request(calls[0], calls[0].changes, force)
        passed_over: list[Request] = []
        for kinds in (_LOSSES, (PART,)):
            for count, deed in enumerate(calls):
                if request := self._of_losses(deed, kinds, force):
                    if request.plan.wanted:
                        request.passed_over = passed_over[:_OTHER_LOSSES]
                        request.other_losses = self._losing(calls[count + 1 :][:_RECENT_CALLS])
                        return request
                    passed_over += [request] if request.plan.left else []
            if passed_over:
                passed_over[0].passed_over = passed_over[1 : 1 + _OTHER_LOSSES]
                return passed_over[0]
        raise ValueError(
            "nothing is saved for this project that git does not have. See --list and --turn"
        )

    def _of_losses(self, deed: Deed, kinds: tuple[str, ...], force: bool) -> Request | None:
        lost = self._lost(deed, kinds)
        has_only_folders = not any(
            one.before.has_content or one.after.has_content for one in deed.changes.values()
        )
        if not deed.is_restore and (lost or has_only_folders):
            lost += empty_folders_removed(deed)
        return Request(deed, with_companions(deed, lost), force) if lost else None

    def _losing(self, calls: list[Deed]) -> list[Deed]:
        found: list[Deed] = []
        for deed in calls:
            if len(found) < _OTHER_LOSSES and self._lost(deed, _LOSSES):
                found.append(deed)
        return found

    def _of_paths(self, places: list[str], names: list[str], force: bool) -> Request:
        """For each place, what the latest turn with a loss there took. Or its latest change."""
        calls = self.calls()
        changes: dict[str, Outcome] = {}
        deeds = []
        for place, name in zip(places, names):
            holding = [deed for deed in calls if any(is_meant(p, [place]) for p in deed.changes)]
            if not holding:
                raise _unknown([name])
            for deed, chosen in self._losses_at(place, holding):
                changes.update(with_companions(deed, chosen))
                deeds.append(deed)
        return Request(max(deeds, key=lambda deed: deed.last_record), changes, force)

    def _losses_at(self, place: str, calls: list[Deed]) -> list[tuple[Deed, list[str]]]:
        """The newest first, so that where a file was lost twice the earlier version wins."""
        for kinds in ((WHOLE,), (*_LOSSES, PART)):
            found: list[tuple[Deed, list[str]]] = []
            for deed in calls:
                if found and deed.author.turn != found[0][0].author.turn:
                    break
                if lost := [path for path in self._lost(deed, kinds) if is_meant(path, [place])]:
                    lost += [
                        path for path in empty_folders_removed(deed) if is_meant(path, [place])
                    ]
                    found.append((deed, lost))
            if found:
                return found[:1] if any(place in lost for _, lost in found) else found
        had = [
            path
            for path, one in calls[0].changes.items()
            if one.before.has_content or one.is_removal
        ]
        return [(calls[0], [path for path in had if is_meant(path, [place])])]


def _unknown(names: list[str]) -> ValueError:
    return ValueError(f"no save has the id or the path `{names[0]}`. See --list")


def _stores_near(folder: str) -> list[Store]:
    for root in paths.ancestors(folder):
        if system.exists(root + "/hooks.yaml") or system.exists(root + "/.git"):
            store_for(root)  # which follows a project that was renamed
    stores = all_stores()
    around = [one for one in stores if _is_in(folder, one)]
    return around or [s for s in stores if paths.within(paths.resolved(s.root), folder) is not None]


def _is_in(folder: str, store: Store) -> bool:
    root = Project(store.root).root_for(folder)
    return paths.within(folder, paths.resolved(root)) is not None
