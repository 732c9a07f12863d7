"""The verbs that also work with nothing installed: sh .claude/hooks/hookc/hook.sh VERB"""

from __future__ import annotations

import argparse
import os
import sys

from hookc_runtime.base import paths
from hookc_runtime.base.text import printable, printable_line, shell_word
from hookc_runtime.records import overrides
from hookc_runtime.show.command import FORMATS, Show
from hookc_runtime.undo import report
from hookc_runtime.undo.request import Undo
from hookc_runtime.undo.selection import is_meant


def run(folder: str, words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="hook.sh")
    verbs = parser.add_subparsers(dest="verb", required=True)
    own = verbs.add_parser("undo", help="Put back what a call deleted or overwrote.")
    own.add_argument("names", nargs="*", metavar="ID or PATH")
    for name in ("list", "json", "turn", "force", "diff"):
        own.add_argument("--" + name, action="store_true")
    own = verbs.add_parser("show", help="Tell what a turn did, by default the latest.")
    own.add_argument("name", nargs="?", default="", metavar="ID")
    own.add_argument("--since", default="", metavar="TIME")
    own.add_argument("--format", choices=FORMATS, default="text")
    own.add_argument("--json", action="store_const", const="json", dest="format")
    for name in ("list", "diff"):
        own.add_argument("--" + name, action="store_true")
    own = verbs.add_parser("allow-once", help="Let a call that a rule stopped through.")
    own.add_argument("rule")
    own.add_argument("--call", default="", metavar="ID")
    own.add_argument("--reason", required=True)
    try:
        given = parser.parse_args(words)
        if given.verb == "allow-once":
            print(allow_once(given.rule, given.reason, given.call))
        elif given.verb == "show":
            hookc = "sh " + shell_word(os.path.relpath(folder) + "/hook.sh")
            show(hookc, given.name, given.since, given.format, given.diff, given.list)
        elif given.list:
            print(list_undo(given.names, given.json))
        else:
            return undo(given.names, given.turn, given.force, given.diff, given.json)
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


def show(hookc: str, name: str, since: str, form: str, diff: bool, as_list: bool) -> None:
    showing = Show(_here(), hookc, form)
    if as_list:
        showing.listing(since)
    else:
        showing.story(name, since, diff)


def list_undo(names: list[str], as_json: bool) -> str:
    here = _here()
    places = [paths.absolute(here, name) for name in names]
    deeds = [
        deed
        for deed in Undo(here).calls()
        if not {deed.id, deed.author.turn}.isdisjoint(names)
        or any(is_meant(path, places) for path in deed.changes)
    ]
    return report.listing_as_json(deeds) if as_json else report.listing(deeds, here)


def undo(names: list[str], turn: bool, force: bool, diff: bool, as_json: bool) -> int:
    """Prints its report, and returns the exit status. Raises ValueError if nothing can be done."""
    here = _here()
    undoing = Undo(here)
    for note in undoing.notes:
        print(printable(note), file=sys.stderr)
    request = undoing.request(names, turn, force)
    if request.plan.left and not (request.plan.wanted or request.is_resumed or diff or as_json):
        raise ValueError(report.as_text(request, here, False))
    if not diff:
        request.carry_out()
    print(report.as_json(request) if as_json else report.as_text(request, here, diff))
    for note in request.notes:
        print(printable(note), file=sys.stderr)
    return int(bool(request.plan.left) and not diff)
