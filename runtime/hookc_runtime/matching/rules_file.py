"""Reads rules.json. It has one entry for each rule, so that git can merge two changes.

An entry has the rule's `place` in the order, the rule as `written` and as it `runs`, and what it
needs of the `journal` and of `secrets`. One that is `built_in` has those in the archive instead.
"""

from __future__ import annotations

from hookc_runtime.base import jsonio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from hookc_runtime.base.jsonio import Json

FORMAT = 2
ARCHIVE, PACKS = "runtime.zip", "packs.json"


def packs_in(archive: str | BinaryIO) -> Json:
    """The entries of the built-in packs' rules. Raises ValueError."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(archive) as opened:
            return dict(jsonio.loads(opened.read(PACKS).decode()))
    except (OSError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"{ARCHIVE} cannot be read: {error}") from None


def expanded(stored: Json, packs: Callable[[], Json]) -> Json:
    """With a list of `rules`, and each of the other parts put together, as format 1 had them."""
    if stored["format"] == 1:
        return stored
    if stored["format"] != FORMAT:
        raise ValueError(f"it has format {stored['format']}")
    given = {name: entry for name, entry in stored["rules"].items() if entry}
    built_in = packs() if any("built_in" in entry for entry in given.values()) else {}
    found = {**stored, "rules": [], "written": {}}
    for name in sorted(given, key=lambda name: (given[name]["place"], name)):
        entry = built_in[name] if "built_in" in given[name] else given[name]
        if "runs" in entry:
            found["rules"].append({**entry["runs"], **given[name].get("limits", {})})
        if "written" in entry:
            found["written"][name] = entry["written"]
        for part in {"journal", "secrets"} & entry.keys():
            found[part] = _joined(found.get(part, {}), entry[part])
    return found


def _joined(settings: Json, more: Json) -> Json:
    joined = {**settings, **more}
    for key in settings.keys() & more.keys():
        one, other = settings[key], more[key]
        if key == "copies":  # the largest limits hold
            joined[key] = [*map(max, one, other)]
        elif isinstance(one, list):
            joined[key] = one + [item for item in other if item not in one]
        else:
            joined[key] = one or other
    return joined
