"""manifest.json: what hookc wrote, and so what it owns."""

import json
import re
from pathlib import Path, PurePosixPath

import cattrs
from attrs import field, frozen

from hookc.agents.settings import Entry
from hookc.build.plan.emit import json_file, shown_options
from hookc.build.plan.rules_file import NAME as RULES
from hookc.build.plan.rules_file import applied
from hookc.build.targets import Target
from hookc.failure import Failure
from hookc.language.model import Json
from hookc_runtime.matching.rules_file import ARCHIVE

FORMAT = 2
NAME = "manifest.json"
CONFLICT = re.compile(rb"^(<<<<<<<|>>>>>>>)( |\r?$)", re.MULTILINE)
_SIDES = r"(?ms)^<<<<<<<[^\n]*\n(.*?)(?:^\|{7}.*?)?^=======\r?\n(.*?)^>>>>>>>[^\n]*\n?"


@frozen
class Settings:
    """What hookc has in one settings file, beside the entries that point into its folder."""

    native: list[Entry] = field(factory=list)
    adopted: list[Entry] = field(factory=list)  # native too, but there before hookc was
    found_empty: dict[str, str] = field(factory=dict)


@frozen
class Manifest:
    hookc: str
    settings: dict[str, Settings]
    files: dict[str, str] = field(factory=dict)  # the digests of those that have no seal
    # Only in format 1. Now they are in rules.json, so that a rule changes one file fewer.
    options: Json = field(factory=dict)
    rules: dict[str, Json] = field(factory=dict)


_converter = cattrs.Converter(omit_if_default=True)


def manifest_bytes(manifest: Manifest, earlier: list[Manifest] | None = None) -> bytes:
    """While an apply is under way, the file also lists the manifests that may still hold."""
    data = {"format": FORMAT, **_converter.unstructure(manifest)}
    if earlier is not None:
        data["unfinished"] = _converter.unstructure(earlier, list[Manifest])
    return json_file(NAME, data)


def read_manifests(target: Target, force: bool) -> tuple[list[Manifest], bool]:
    """Every manifest that may describe the folder, and whether their digests can be trusted.

    There are several after a killed apply, or in a merge conflict. The one in force comes first.
    """
    paths = [folder / NAME for folder in target.folders if (folder / NAME).is_file()]
    sides = [(path, side) for path in paths for side in _sides(path)]
    found: list[Manifest] = []
    for path, side in sides:
        try:
            given = json.loads(side)
            if given["format"] > FORMAT and not force:
                raise Failure(
                    f"{target.shown(path)} was written by a newer hookc ({given.get('hookc')}). "
                    "Upgrade hookc, or pass --force to downgrade the output"
                )
            found += _converter.structure([*given.get("unfinished", []), given], list[Manifest])
        except (ValueError, LookupError, TypeError, RecursionError, cattrs.BaseValidationError):
            continue  # as good as missing
    for name in (name for manifest in found for name in (*manifest.files, *manifest.settings)):
        if PurePosixPath(name).is_absolute() or ".." in re.split(r"[/\\]", name) or "\0" in name:
            raise Failure(
                f"{target.shown(paths[0])} lists `{name}`, which is not hookc's. Delete the "
                f"manifest"
            )
    return found, bool(found) and len(sides) == 1


def _sides(path: Path) -> list[str]:
    """The file's text or, in a merge conflict, ours and theirs."""
    data = path.read_bytes() if path.is_file() else b""
    text = data.decode("utf-8-sig", errors="replace")
    return (
        [re.sub(_SIDES, side, text) for side in (r"\1", r"\2")] if CONFLICT.search(data) else [text]
    )


def applied_rules(target: Target, manifests: list[Manifest]) -> tuple[dict[str, Json], Json]:
    """The rules in force as users wrote them, and the options."""
    for folder in target.folders:
        try:
            data = applied(_sides(folder / RULES)[0], folder / ARCHIVE)
            written = {name: dict(rule) for name, rule in data["written"].items()}
            return written, shown_options(data)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            continue
    return (manifests[0].rules, manifests[0].options) if manifests else ({}, {})
