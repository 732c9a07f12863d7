"""Shows a Plan: rules first, then settings entries, then files, then one summary line."""

import difflib
import json
from collections import Counter
from typing import Any

from hookc import __version__
from hookc.agents.settings import Entry
from hookc.build.plan.changes import EntryChange, FileChange, Plan, RuleChange, verb_for
from hookc.language.model import ACTIONS, Json
from hookc.terminal import count, one_line, say, say_diff
from hookc_runtime.matching.rules_file import ARCHIVE

_NOT_FOR_READING = (ARCHIVE, "runtime.py", "schema.json")  # the second is of 0.2 and 0.3
_SIGNS = {"add": ("+", "green"), "change": ("~", "yellow"), "remove": ("-", "red")}


def changed_fields(before: Json | None, after: Json | None) -> list[Json]:
    """Each differing field of a rule or an entry. A side that lacks the field has None."""
    if before is None or after is None:
        return []
    from deepdiff import DeepDiff
    from deepdiff.helper import notpresent

    diff: Any = DeepDiff(before, after, view="tree", threshold_to_diff_deeper=0)
    found = []
    for level in (level for levels in diff.values() for level in levels):
        steps = level.path(output_format="list")
        name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
        old, new = (None if side is notpresent else side for side in (level.t1, level.t2))
        found.append({"field": name[1:], "before": old, "after": new})
    return sorted(found, key=lambda change: (change["after"] is not None, change["field"]))


def _entry_data(entry: Entry | None) -> Json | None:
    return {"matcher": entry.matcher, **entry.handler} if entry else None


def as_json(plan: Plan) -> Json:
    def described(before: Json | None, after: Json | None) -> Json:
        change = {"change": verb_for(before, after), "before": before, "after": after}
        return {**change, "fields": changed_fields(before, after)}

    shown = plan.target.shown
    return {
        "scope": plan.target.scope,
        "rules": [{"name": rule.name, **described(rule.before, rule.after)} for rule in plan.rules],
        "options": changed_fields(plan.options.before, plan.options.after) if plan.options else [],
        "entries": [
            {
                "file": shown(entry.settings),
                "event": _either(entry).event,
                **described(_entry_data(entry.before), _entry_data(entry.after)),
            }
            for entry in plan.entries
        ],
        "files": [
            {"path": shown(file.path), "change": file.verb, "edited_by_hand": file.edited_by_hand}
            for file in plan.files
        ],
    }


def _either(change: EntryChange) -> Entry:
    entry = change.after or change.before
    assert entry
    return entry


def _line(verb: str, name: str, note: str = "") -> None:
    sign, colour = _SIGNS[verb]
    say((f"  {sign} {name}", colour), (f"  {note}", "dim") if note else "")


def _fields(before: Json | None, after: Json | None) -> None:
    for change in changed_fields(before, after):
        old, new = (
            one_line(json.dumps(change[k], ensure_ascii=False), 200) for k in ("before", "after")
        )
        verb = verb_for(change["before"], change["after"])
        values = {"add": new, "remove": old, "change": f"{old} -> {new}"}[verb]
        say("      ", _SIGNS[verb], f" {change['field']}: {values}")


def _rule(change: RuleChange, width: int) -> None:
    rule = change.after or change.before or {}
    events = rule.get("event", "")
    action = next((key for key in rule if key in ACTIONS), "")
    note = f"{action} on {events if isinstance(events, str) else ', '.join(events)}"
    _line(
        verb_for(change.before, change.after),
        change.name.ljust(width),
        note if action else "switched off",
    )
    _fields(change.before, change.after)


def show_rules(rules: list[RuleChange], options: RuleChange | None) -> None:
    if rules or options:
        say(("Rules", "bold"))
        width = min(max((len(rule.name) for rule in rules), default=0), 40)
        for change in rules:
            _rule(change, width)
        if options:
            _line("change", "options")
            _fields(options.before, options.after)
        say()


def show_plan(plan: Plan, with_diff: bool = False, titled: bool = False) -> None:
    shown = plan.target.shown
    if titled:
        say((f"{plan.target.scope.capitalize()} scope ({shown(plan.target.source)})", "bold"))
    if plan.written_by:
        say(f"The output was written by hookc {plan.written_by}; this is hookc {__version__}.\n")
    show_rules(plan.rules, plan.options)
    for settings in dict.fromkeys(change.settings for change in plan.entries):
        say((f"Entries in {shown(settings)}", "bold"))
        for one in (change for change in plan.entries if change.settings == settings):
            entry = _either(one)
            own = "" if plan.target.is_named_in(entry.summary) else one_line(entry.summary, 60)
            _line(
                verb_for(one.before, one.after), entry.event, f"{entry.matcher or ''} {own}".strip()
            )
            _fields(_entry_data(one.before), _entry_data(one.after))
        say()
    if not plan.files:
        return
    say(("Files", "bold"))
    old_runtimes: Counter[str] = Counter()  # 0.1 had a folder of modules
    for file in plan.files:
        name = shown(file.path)
        folder, inside, _ = name.partition("/hookc_runtime/")
        if inside and not file.edited_by_hand:
            old_runtimes[folder] += 1
        else:
            _line(file.verb, name, "edited by hand: needs --force" if file.edited_by_hand else "")
            if with_diff and file.path.name not in _NOT_FOR_READING:
                _diff(file, name)
    for folder, number in old_runtimes.items():
        _line("remove", folder + "/", count(number, "file"))
    say()


def _diff(file: FileChange, name: str) -> None:
    before, after = (
        (data or b"").decode(errors="replace").splitlines() for data in (file.before, file.after)
    )
    say_diff(difflib.unified_diff(before, after, f"a/{name}", f"b/{name}", lineterm=""))


def summary(plans: list[Plan], done: bool = False) -> str:
    verbs = Counter(verb_for(rule.before, rule.after) for plan in plans for rule in plan.rules)
    words = ("added", "changed", "removed") if done else ("to add", "to change", "to remove")
    added, changed, removed = count(verbs["add"], "rule"), verbs["change"], verbs["remove"]
    entries = sum(len(plan.entries) for plan in plans)
    files = sum(file.before != file.after for plan in plans for file in plan.files)
    return (
        f"{'Applied' if done else 'Plan'}: {added} {words[0]}, {changed} {words[1]}, "
        f"{removed} {words[2]}; {count(entries, 'settings entry')}, {count(files, 'file')}."
    )
