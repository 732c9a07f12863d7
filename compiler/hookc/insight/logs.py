"""Reads the decision log."""

import hashlib
import json
import os
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from attrs import frozen

from hookc.failure import Failure
from hookc.language.model import Json
from hookc_runtime.base import state
from hookc_runtime.base.times import time_at
from hookc_runtime.records import log
from hookc_runtime.records.log_lines import parsed
from hookc_runtime.records.tally import settled_records

_MAX_LINE = 2**20


def moment(text: str | None) -> str:
    """As the log writes it."""
    try:
        return log.timestamp(time_at(text)) if text else ""
    except ValueError as error:
        raise Failure(str(error)) from None


@frozen
class Filter:
    project: Path | None = None
    rule: str | None = None
    event: str | None = None
    decision: str | None = None
    conversation: str | None = None
    since: str = ""
    until: str = ""
    agent: str | None = None

    def passes(self, record: Json) -> bool:
        names = [rule["name"] for rule in record.get("rules", [])] + record.get("approved", [])
        return (
            (not self.rule or any(self.rule in (name, name.partition("/")[0]) for name in names))
            and (not self.event or self.event.lower() == record["event"].lower())
            and (not self.agent or self.agent == record["agent"])
            and (not self.decision or self.decision == record.get("decision"))
            and record["conversation"].startswith(self.conversation or "")
            and self.since <= record["time"] <= (self.until or "~")
            and (self.project is None or _is_inside(record["project"], self.project))
        )


@cache
def _is_inside(path: str, project: Path) -> bool:
    return Path(os.path.realpath(path or "/")).is_relative_to(project)


def read_files(paths: list[Path], wanted: Filter, damaged: Counter[str]) -> Iterator[Json]:
    """Many people's logs, with each line once. `damaged` counts what could not be read, by file."""
    seen: dict[bytes, bytearray] = defaultdict(bytearray)  # digests, packed to spare memory
    for path in (
        one
        for given in paths
        for one in (sorted(given.rglob("*.jsonl")) if given.is_dir() else [given])
    ):
        with path.open("rb") as file:
            while line := file.readline(_MAX_LINE):
                record = parsed(line)
                damaged[str(path)] += bool(line.strip()) and record is None
                if record and wanted.passes(record):
                    digest = hashlib.blake2b(
                        json.dumps(record, sort_keys=True).encode(), digest_size=12
                    ).digest()
                    if digest[2:] not in seen[digest[:2]]:
                        seen[digest[:2]] += digest[2:]
                        yield record


def read_log(wanted: Filter, follow: bool = False) -> Iterator[Json | None]:
    """Records, the oldest first. When following, None marks each time it has caught up."""
    folder = Path(state.path_of(log.CURRENT)).parent
    done: dict[int, int] = {}  # by inode, so that a rotated file is not read twice
    while True:
        seen = set()
        for path in sorted(folder.glob("hookc*.jsonl")):
            try:
                with path.open("rb") as file:
                    inode = os.fstat(file.fileno()).st_ino
                    seen.add(inode)
                    file.seek(done.setdefault(inode, 0))
                    for line in file:
                        if line.endswith(b"\n"):
                            done[inode] += len(line)
                            if (record := parsed(line)) and wanted.passes(record):
                                yield record
            except FileNotFoundError:
                seen.update(done)  # rotated just now
        done = {inode: size for inode, size in done.items() if inode in seen}
        if not follow:
            break
        yield None
        time.sleep(0.2)
    for path in sorted(Path(state.folder()).glob(log.SETTLED + "*")):
        yield from filter(wanted.passes, settled_records(str(path)))
