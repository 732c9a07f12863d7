"""The verbs that also work with nothing installed: sh .claude/hooks/hookc/hook.sh VERB"""

from __future__ import annotations

import argparse
import json
import os
import sys

from hookc_runtime.base import paths
from hookc_runtime.base.text import printable, printable_line
from hookc_runtime.records import overrides
from hookc_runtime.records.log import timestamp
from hookc_runtime.undo.restore import records_for, restore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_SHOWN_PATHS = 20


def run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="hook.sh")
    verbs = parser.add_subparsers(dest="verb", required=True)
    own = verbs.add_parser("undo", help="Put back what a call deleted or overwrote.")
    own.add_argument("names", nargs="*", metavar="ID or PATH")
    own.add_argument("--list", action="store_true")
    own.add_argument("--json", action="store_true")
    own = verbs.add_parser("allow-once", help="Let a call that a rule stopped through.")
    own.add_argument("rule")
    own.add_argument("--call", default="", metavar="ID")
    own.add_argument("--reason", required=True)
    try:
        given = parser.parse_args(words)
        is_undo = given.verb == "undo"
        print(
            undo(given.names, given.list, given.json)
            if is_undo
            else allow_once(given.rule, given.reason, given.call)
        )
    except SystemExit as leaving:
        return int(bool(leaving.code))
    except (ValueError, OSError) as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        return 1
    return 0


def _here() -> str:
    return paths.resolved(paths.absolute("/", os.getcwd()))


def allow_once(rule: str, reason: str, call_id: str = "") -> str:
    shown = printable_line(overrides.grant(_here(), rule, reason, call_id))
    minutes = overrides.SECONDS // 60
    return printable(f"`{rule}` will let this through once, within {minutes} minutes: {shown}")


def undo(names: list[str], as_list: bool, as_json: bool) -> str:
    """What to print. Raises ValueError with the cause if nothing can be done."""
    here = _here()
    records = (
        [r for r in records_for(here, everywhere=True) if r["id"] in names[:1]] if names else []
    )
    places = [paths.absolute(here, name) for name in names[bool(records) :]]
    records = [r for r in records or records_for(here) if not places or _holds(r, places)]
    if as_list:
        rows = [_described(record) for record in records]
        lines = [f"{r['id']}  {r['files']:>5} files  {printable_line(r['cause'])}" for r in rows]
        return (
            json.dumps({"format": 1, "saves": rows}, indent=2)
            if as_json
            else printable("\n".join(lines) or "Nothing is saved.")
        )
    if not records:
        raise ValueError(
            f"no save has the id or the path `{names[0]}`. See --list"
            if names
            else "nothing is saved for this project"
        )
    changed, saved = restore(records[0], places)
    if as_json:
        return json.dumps(
            {
                "format": 1,
                "id": records[0]["id"],
                "restored": changed,
                "undo": saved and saved["id"],
            },
            indent=2,
        )
    lines = [
        "  " + printable_line(paths.within(path, here) or path) for path in changed[:_SHOWN_PATHS]
    ]
    if len(changed) > len(lines):
        lines.append(f"  and {len(changed) - len(lines):,} more")
    cause = printable_line(records[0]["cause"])
    if not saved:
        return printable(
            f"All that was saved before `{cause}` is in place. Name an older save from --list."
        )
    if records[0].get("left_to_git"):
        lines.append("Committed files were left to git: `git restore` brings them back.")
    return printable(
        "\n".join(
            [f"Put back as before `{cause}`:", *lines, f"To undo this: hookc undo {saved['id']}"]
        )
    )


def _holds(record: Json, places: list[str]) -> bool:
    return any(
        paths.within(path, place) is not None for path in record["entries"] for place in places
    )


def _described(record: Json) -> Json:
    files = {
        path: entry
        for path, entry in record["entries"].items()
        if entry["kind"] in ("file", "link")
    }
    return {
        "id": record["id"],
        "time": timestamp(record["time"]),
        "project": record["project"],
        "cause": record["cause"],
        "files": len(files),
        "bytes": sum(entry.get("size", 0) for entry in files.values()),
        "paths": sorted(files),
    }
