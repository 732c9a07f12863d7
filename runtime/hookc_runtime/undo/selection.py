"""What must go back together with some paths, so that nothing is left half undone."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.records.journal.damage import marks_of
from hookc_runtime.records.journal.databases import files_of_database
from hookc_runtime.repo.entries import FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.undo.history import Deed, Outcome


def is_meant(path: str, places: list[str]) -> bool:
    return not places or any(paths.within(path, place) is not None for place in places)


def empty_folders_removed(deed: Deed) -> list[str]:
    parents = {paths.parent(path) for path in deed.changes}
    removed = [p for p, one in deed.changes.items() if one.is_removal and one.before.kind == FOLDER]
    return [path for path in removed if path not in parents]


def with_companions(deed: Deed, places: list[str]) -> dict[str, Outcome]:
    """With the folders above, what stands in their way, and the rest of a database or a move."""
    changes = deed.changes
    inside: dict[str, list[str]] = {}
    sources: dict[object, str] = {}
    targets: dict[object, str] = {}
    for path, one in changes.items():
        inside.setdefault(paths.parent(path), []).append(path)
        if one.is_removal:
            sources.update(dict.fromkeys(marks_of(one.before)[:1], path))
        targets.update(dict.fromkeys(marks_of(one.after)[:1], path))
    chosen = dict.fromkeys(places)
    pending = [*chosen]
    for path in pending:  # which grows on the way
        one = changes[path]
        more = [up for up in paths.ancestors(path)[1:] if up in changes]
        more = [up for up in more if changes[up].before.is_folder or changes[up].after.has_content]
        more += [other for other in files_of_database(path) if other in changes]
        if one.after.is_folder and not one.before.is_folder:
            more += inside.get(path, ())
        more += [sources[mark] for mark in marks_of(one.after)[:1] if mark in sources]
        if one.is_removal and not one.before.is_folder:
            more += [targets[mark] for mark in marks_of(one.before)[:1] if mark in targets]
        pending += [other for other in more if other not in chosen]
        chosen.update(dict.fromkeys(more))
    return {path: changes[path] for path in chosen}
