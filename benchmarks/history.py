"""Repositories' commits, each as one turn, through the `tests` pack. Read each alarm."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import row
from hookc.build.lowering.compile import compile_scope, rehearsals
from hookc.build.lowering.rehearsal import facts_of, rehearse
from hookc.build.lowering.supposed import Supposition
from hookc.build.targets import Target
from hookc.language.diagnostics import Problems
from hookc_runtime.matching.changes import is_picked
from hookc_runtime.repo.diffs import text_of

COMMITS = int(os.environ.get("COMMITS", "300"))  # the latest of each repository


def _changes_of(repository: str, commit: str, root: Path) -> Supposition:
    fields = _git(repository, "diff-tree", "-r", "-z", "--no-renames", commit).decode().split("\0")
    rows = zip(fields[1::2], fields[2::2], strict=False)
    blobs = {name: about.split()[2:4] for about, name in rows}

    def text(blob: str) -> str | None:
        return text_of(_git(repository, "cat-file", "blob", blob)) if blob.strip("0") else ""

    def texts(path: str) -> tuple[str | None, str | None]:
        before, after = blobs[path.removeprefix(f"{root}/")]
        return text(before), text(after)

    return Supposition(changed=list(blobs), texts=texts)


def _git(repository: str, *arguments: str) -> bytes:
    return subprocess.run(["git", "-C", repository, *arguments], capture_output=True).stdout


def history(base: Path, *repositories: str) -> Iterator[str]:
    (base / "hooks.yaml").write_text("use: [tests]")
    compiled = compile_scope(Target("project", base), Problems())
    scopes = rehearsals([compiled], base)
    (tests,) = next(rule for rule in scopes[0].of_event("Stop") if rule["name"] == "tests/fewer")[
        "match"
    ]
    for repository in repositories:
        listed = _git(
            repository, "rev-list", "--no-merges", "--min-parents=1", f"-{COMMITS}", "HEAD"
        )
        touching = alarms = 0
        for commit in listed.decode().split():
            changes = _changes_of(repository, commit, base)
            facts = facts_of("Stop", {"cwd": str(base)}, scopes[0].project, changes)
            if any(is_picked(tests, f"{base}/{name}", facts) for name in changes.changed or ()):
                touching += 1
                if remarks := rehearse(facts, scopes).remarks:
                    alarms += 1
                    print(commit[:9], *[repr(one.text[:300]) for one in remarks], file=sys.stderr)
        case, share = f"Alarms in {repository}", 100 * alarms / max(touching, 1)
        yield row(case, "100 commits that touch tests", share, "≤ 4", f"{alarms} of {touching}")
