"""Prints each ratio beside its goal: python -m benchmarks [GROUP]...

These groups take arguments, and then run alone: `real REPOSITORY`, `work REPOSITORY TRANSCRIPTS`,
`masks REPOSITORY TRANSCRIPTS`, `projects REPOSITORY...` and `history REPOSITORY...`
"""

import os
import platform
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import (
    commands,
    earlier,
    history,
    hooks,
    journal,
    masking,
    packages,
    real_calls,
    real_work,
    show,
    sizes,
)

GROUPS = {
    "calls": hooks.calls,
    "real": real_calls.real_calls,
    "surroundings": hooks.surroundings,
    "rules": sizes.rules,
    "payloads": sizes.payloads,
    "lines": sizes.lines,
    "diffs": sizes.diffs,
    "saving": sizes.saving,
    "journal": journal.journal,
    "conversations": show.conversations,
    "show": show.show,
    "masking": masking.masking,
    "earlier": earlier.earlier,
    "stop": sizes.stop,
    "packages": packages.packages,
    "check": commands.check,
    "transcripts": commands.transcripts,
    "team": commands.team,
    "replay": commands.replay,
}
WITH_ARGUMENTS: dict[str, Callable[..., Iterator[str]]] = {
    "real": real_calls.real_calls,
    "work": real_work.work,
    "masks": masking.masks,
    "projects": real_work.projects,
    "history": history.history,
}


def main(names: list[str]) -> None:
    if names[1:] and names[0] in WITH_ARGUMENTS:
        with tempfile.TemporaryDirectory() as scratch:
            for line in WITH_ARGUMENTS[names[0]](Path(scratch).resolve(), *names[1:]):
                print(line, flush=True)
        return
    if not set(names) <= set(GROUPS):
        sys.exit(f"{__doc__}The others are: {', '.join(GROUPS)}")
    print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}\n")
    print("| Case | Compared with | Ratio | Goal | Met | Measured |\n|---|---|---|---|---|---|")
    for name in names or GROUPS:
        if name == "real" and not real_calls.CALLS.exists():
            print(f"| {name} | | | | | skipped: ../shared is absent |")
            continue
        with tempfile.TemporaryDirectory() as scratch:
            for row in GROUPS[name](Path(scratch).resolve()):
                print(row, flush=True)


main(sys.argv[1:])
