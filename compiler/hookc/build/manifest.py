"""manifest.json: what hookc wrote, and so what it owns."""

import hashlib
import json
import re
from pathlib import PurePosixPath

import cattrs
from attrs import field, frozen

from hookc.build.emit import pretty
from hookc.build.launchers import NOTICE
from hookc.build.targets import Target
from hookc.claude_code.settings import Entry
from hookc.failure import Failure
from hookc.language.model import Json

FORMAT = 1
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
    options: Json
    rules: dict[str, Json]
    settings: dict[str, Settings]
    files: dict[str, str]


_converter = cattrs.Converter(omit_if_default=True)


def digest(name: str, data: bytes) -> str:
    """Blind to what other tools do without changing meaning: line endings, JSON's layout."""
    if name.endswith(".json"):
        try:
            data = json.dumps(json.loads(data), sort_keys=True).encode()
        except (ValueError, RecursionError):
            return "unreadable"
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def manifest_bytes(manifest: Manifest, earlier: list[Manifest] | None = None) -> bytes:
    """While an apply is under way, the file also lists the manifests that may still hold."""
    data = {"//": NOTICE, "format": FORMAT, **_converter.unstructure(manifest)}
    if earlier is not None:
        data["unfinished"] = _converter.unstructure(earlier, list[Manifest])
    return (pretty(data) + "\n").encode()


def read_manifests(target: Target, force: bool) -> tuple[list[Manifest], bool]:
    """Every manifest that may describe the folder, and whether their digests can be trusted.

    There are several after a killed apply, or in a merge conflict. The one in force comes first.
    """
    path = target.folder / NAME
    data = path.read_bytes() if path.is_file() else b""
    text = data.decode(errors="replace")
    conflicted = CONFLICT.search(data) is not None
    found: list[Manifest] = []
    for side in [re.sub(_SIDES, group, text) for group in (r"\1", r"\2")] if conflicted else [text]:
        try:
            given = json.loads(side.removeprefix("\ufeff"))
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
                f"{target.shown(path)} lists `{name}`, which is not hookc's. Delete the manifest"
            )
    return found, bool(found) and not conflicted
