"""runtime.zip: the runtime's sources, the catalogue and the built-in packs as compiled."""

import io
import json
import zipfile
from functools import cache
from pathlib import Path

import hookc_runtime
from hookc.build.plan.rules_file import built_in_entries
from hookc.build.seal import archive_comment
from hookc.language.catalogue import built_in_texts
from hookc_runtime.loader import HEADING, SOURCES
from hookc_runtime.matching.rules_file import PACKS

_ROWS = "hookc_runtime/shell/programs/built_in.py"
_HEADER = "# The modules of hookc's runtime, one after another. The first loads the others.\n"


def _rows() -> str:
    rows = "".join(f"    {key!r}: {text!r},\n" for key, text in built_in_texts().items())
    return f"ROWS = {{\n{rows}}}\n\n\ndef supply():\n    return ROWS\n"


def sources() -> str:
    """As one text, which packs to three quarters of what they would apart.

    Each module keeps its own lines, so that tracebacks name them.
    """
    package = Path(hookc_runtime.__file__).parent
    paths = [path for path in package.rglob("*.py") if path.name != "__init__.py"]
    names = sorted(path.relative_to(package.parent).as_posix() for path in paths)
    pieces = [_HEADER]
    for name in sorted(names, key=lambda name: name != "hookc_runtime/loader.py"):
        source = _rows() if name == _ROWS else (package.parent / name).read_text("utf-8")
        # The loader gives that as a flag, since it may stand only at the top of a file.
        pieces += [
            f"{HEADING}{name} ====\n",
            source.replace("from __future__ import annotations", ""),
        ]
    return "".join(pieces)


@cache
def bundle() -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in ((SOURCES, sources()), (PACKS, json.dumps(built_in_entries(), indent=0))):
            about = zipfile.ZipInfo(name)  # which has no time of this machine's
            about.create_system, about.external_attr = 3, 0o644 << 16
            archive.writestr(about, text, zipfile.ZIP_DEFLATED)
    with zipfile.ZipFile(data, "a") as archive:
        archive.comment = archive_comment(data.getvalue())
    return data.getvalue()
