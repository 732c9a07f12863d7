"""The runtime as one text file. Each module keeps its own lines, so that tracebacks name them."""

from functools import cache
from pathlib import Path

import hookc_runtime
from hookc.build.seal import NOTICE, sealed
from hookc.language.catalogue import built_in_texts
from hookc_runtime.loader import HEADING, LAST_LINE

NAME = "runtime.py"
_ROWS = "hookc_runtime/shell/programs/built_in.py"
# Keeps the project's formatters, linters and type checkers off the file.
_HEADER = f"""\
# {NOTICE}
# fmt: off
# ruff: noqa
# flake8: noqa
# isort: skip_file
# pylint: skip-file
# mypy: ignore-errors
#
# The modules of hookc's runtime, one after another. The first loads the others from here.
"""


def _rows() -> str:
    rows = "".join(f"    {key!r}: {text!r},\n" for key, text in built_in_texts().items())
    return f"ROWS = {{\n{rows}}}\n\n\ndef supply():\n    return ROWS\n"


@cache
def bundle() -> bytes:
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
    return sealed(NAME, "".join([*pieces, LAST_LINE]))
