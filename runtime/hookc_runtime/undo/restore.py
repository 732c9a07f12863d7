"""Puts a record's files back. What they replace is saved first, so a restore can be undone."""

from __future__ import annotations

import contextlib
import os
import shutil

from hookc_runtime.base import paths, system
from hookc_runtime.undo.store import Store, all_stores, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_KEPT_SECONDS = 7 * 86400
_DRAFT = ".hookc-restoring"


def records_for(folder: str, everywhere: bool = False) -> list[Json]:
    """The newest first: of the project around the folder, or else of those beneath it."""
    stores = all_stores()
    around = [s for s in stores if paths.within(folder, paths.resolved(s.root)) is not None]
    beneath = [s for s in stores if paths.within(paths.resolved(s.root), folder) is not None]
    chosen = stores if everywhere else around or beneath
    found = [record for s in chosen for name in s.names() if (record := s.record(name))]
    return sorted(found, key=lambda record: record["id"], reverse=True)


def restore(record: Json, places: list[str]) -> tuple[list[str], Json | None]:
    """The paths that changed, and the record that undoes it. `places` narrows it down."""
    store = Store(record["project"])
    with store.lock:
        earlier = None
        if record.get("unfinished"):  # it was killed, and is taken up where it was
            earlier, places = record, record["places"]
            record = store.record(record["unfinished"]) or record
        wanted = {
            path: entry
            for path, entry in record["entries"].items()
            if not places or any(paths.within(path, place) is not None for place in places)
        }
        if not wanted:
            raise ValueError(f"{record['id']} holds none of those paths")
        spared = {path for path in record.get("if_gone", ()) if os.path.lexists(path)} - {*places}
        differing = _differing({p: e for p, e in wanted.items() if p not in spared}, store)
        saved = None
        if differing or earlier:
            entries = store.entries_for(_in_the_way(differing))
            entries = {**(earlier["entries"] if earlier else {}), **entries}
            about = {
                "cause": f"undo {record['id']}",
                "unfinished": record["name"],
                "places": places,
            }
            saved = store.write(entries, _KEPT_SECONDS, **about)
            _put_back(differing, wanted, store)
            for one in filter(None, (earlier, saved)):
                store.rewrite({**one, "unfinished": ""})
    return sorted(differing), saved


def _differing(wanted: dict[str, Json], store: Store) -> dict[str, Json]:
    found: dict[str, Json] = {}
    for path, entry in sorted(wanted.items()):
        # Beneath a folder that has become a link, what is seen is another folder's.
        is_cut_off = paths.parent(path) in found and os.path.islink(paths.parent(path))
        if entry["kind"] != "special" and (is_cut_off or describe(path) != entry):
            found[path] = entry
            if (
                "digest" in entry
                and describe(store.content(entry["digest"])).get("digest") != entry["digest"]
            ):
                raise ValueError(
                    f"the copy of {path} is damaged. Name the other paths to restore just those"
                )
    return found


def _in_the_way(differing: dict[str, Json]) -> list[str]:
    found: dict[str, None] = {}
    for path, entry in differing.items():
        if any(up in differing and os.path.islink(up) for up in paths.ancestors(path)[1:]):
            continue
        found[path] = None
        found.update({up: None for up in paths.ancestors(path)[1:] if not system.is_folder(up)})
        if entry["kind"] in ("file", "link") and not os.path.islink(path):
            for folder, folders, names in os.walk(path):
                found.update({f"{folder}/{name}": None for name in folders + names})
    return list(found)


def _put_back(differing: dict[str, Json], wanted: dict[str, Json], store: Store) -> None:
    for path, entry in differing.items():
        if entry["kind"] == "absent":
            continue
        for up in reversed(paths.ancestors(path)[entry["kind"] != "folder" :]):
            if not system.is_folder(up) or (up in differing and os.path.islink(up)):
                if os.path.lexists(up):
                    os.unlink(up)
                os.mkdir(up, 0o700 if up in wanted else 0o777)
        if entry["kind"] != "folder":
            _replace(path, entry, store)
    for path, entry in reversed(differing.items()):
        if entry["kind"] == "folder":
            os.chmod(path, entry["mode"])
        elif entry["kind"] == "absent" and os.path.isdir(path) and not os.path.islink(path):
            with contextlib.suppress(OSError):  # what has come into it since stays
                os.rmdir(path)
        elif entry["kind"] == "absent" and os.path.lexists(path):
            os.unlink(path)


def _replace(path: str, entry: Json, store: Store) -> None:
    draft = f"{paths.parent(path)}/{_DRAFT}"
    if os.path.lexists(draft):
        os.unlink(draft)
    if entry["kind"] == "link":
        os.symlink(entry["target"], draft)
    else:
        os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        shutil.copyfile(store.content(entry["digest"]), draft)
        os.chmod(draft, entry["mode"])
    if os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path)
    system.replace(draft, path)
