"""Rules that the compiler adds, to keep the records that users' rules depend on."""

import re
from collections.abc import Iterator
from itertools import takewhile

from hookc.build.lowering.lower import mappings_of, tools_for, with_filters
from hookc.build.lowering.masking import no_written_masks
from hookc.language.condition_rows import having
from hookc.language.model import Json
from hookc_runtime.agents.payload import SHELL_TOOLS
from hookc_runtime.matching.text_patterns import any_matches
from hookc_runtime.matching.trial import (
    NEEDS_JOURNAL,
    NEEDS_PLAN,
    NEEDS_TURN,
    TESTS_LINES,
    tested_by,
)
from hookc_runtime.model.actions import ACTIONS
from hookc_runtime.model.events import Traits
from hookc_runtime.records.passes import reporting_among
from hookc_runtime.runners.commands import MANAGERS
from hookc_runtime.runners.rows import RUNNERS
from hookc_runtime.shell.line import Word
from hookc_runtime.shell.walk.walker import read_line

_AROUND_A_CALL = ["PreToolUse", "PostToolUse"]
_LAST = 10**9
_NEED_SPANS = (NEEDS_TURN, NEEDS_JOURNAL)
_JOURNALED = [*_AROUND_A_CALL, "PostToolUseFailure", "UserPromptSubmit", "Stop"]


def with_trackers(rules: list[Json], log: bool) -> list[Json]:
    """The journal's tracker follows the rules, so that it sees what a formatter has done."""
    found = [with_filters(rule) for rule in _trackers([r for r in rules if _acts_or_looks(r)], log)]
    journal = [_tracker("track_changes", _JOURNALED)] if journal_settings(rules) else []
    found += no_written_masks(rules)
    return (
        found + _no_allow_once(found + rules + journal) + rules + journal + earlier_trackers(rules)
    )


def place_of_tracker(rule: Json) -> int:
    """Among the rules, for one that the compiler adds. It agrees with `with_trackers`."""
    if rule["action"] == "track_changes":
        return _LAST
    return _LAST + 1 + bool(rule["options"]) if rule["action"] == "track_earlier" else 0


def journal_settings(rules: list[Json]) -> Json:
    rules = [rule for rule in rules if _acts_or_looks(rule)]
    saves = [rule["options"] for rule in rules if rule["action"] == "save" and "spared" not in rule]
    mappings = [keys for rule in rules for keys in mappings_of(rule)]
    traits = {trait for keys in mappings for trait in tested_by(keys).traits}
    undoing = [keys["earlier"]["since"] for keys in mappings if "earlier" in keys]
    follows_writes = any(isinstance(one, dict) and "writes" in one["keys"] for one in undoing)
    texts = {repr(picks): picks for rule in rules for picks in _spans_with_lines(rule)}
    if any(_holds_a_stop_by_a_check(rule) for rule in rules):
        texts = {"": {}}  # a baseline needs all the files as the turn found them
    after_calls = [rule for rule in rules if not all(Traits(e).guarded for e in rule["events"])]
    sees_creations = any("creates" in keys for rule in after_calls for keys in mappings_of(rule))
    settings = {
        "copies": saves and [max(one[key] for one in saves) for key in ("max_size", "keep")],
        "spans": bool(texts)
        or follows_writes
        or not traits.isdisjoint(_NEED_SPANS)
        or sees_creations,
        "texts": [*texts.values()],
    }
    return {key: value for key, value in settings.items() if value}


def _holds_a_stop_by_a_check(rule: Json) -> bool:
    is_run = rule["action"] == "require" and rule["options"]["run"]
    return is_run and any(Traits(name).loops for name in rule["events"])


def earlier_trackers(rules: list[Json]) -> list[Json]:
    """One for each mapping that an `earlier` names."""
    asked = [keys["earlier"] for rule in rules for keys in mappings_of(rule) if "earlier" in keys]
    found: dict[str, Json] = {}
    for earlier in asked:
        for watched in filter(lambda one: isinstance(one, dict), (earlier, earlier["since"])):
            undoes, keys = watched is not earlier, watched["keys"]
            own = {key: watched[key] for key in ("id", "keys", "open") if key in watched}
            events = ["PostToolUse", *(["PostToolUseFailure"] if undoes else [])]
            events = ["UserPromptSubmit"] if "prompt" in keys.get("fields", {}) else events
            match = [{"only_reads": False}] if undoes and set(keys) <= {"writes", "in"} else [keys]
            options = {"watched": own, "undoes": undoes}
            found[own["id"]] = with_filters(
                _tracker("track_earlier", events, match=match, options=options)
            )
    beginnings = _tracker("track_earlier", ["SessionStart", "UserPromptSubmit", "SubagentStart"])
    return [beginnings, *found.values()] if found else []


def _acts_or_looks(rule: Json) -> bool:
    return bool(rule.get("spared", {}).get("by") != "disabled")


def _no_allow_once(rules: list[Json]) -> list[Json]:
    """Wherever a hook sees shell calls anyway, the agent may not let its own calls through."""
    before = [rule for rule in rules if "PreToolUse" in rule["events"]]
    seen = [
        t
        for t in SHELL_TOOLS
        if any(any_matches(r.get("tools", [{"glob": "*"}]), t) for r in before)
    ]
    programs = [[["hookc", "hook.sh", "sh", "bash", "dash", "zsh", "source", ".", "hook.ps1"]]]
    keys = {
        "tool": [{"glob": tool} for tool in seen],
        "command": [{"program": programs, "operand": [{"glob": "allow-once"}]}],
    }
    rule = {
        "name": "hookc/allow-once",
        "events": ["PreToolUse"],
        "built_in": True,
        "locked": True,
        **({"deep": True} if any("deep" in rule for rule in before) else {}),
        "match": [keys],
        "action": "deny",
        "options": {"reason": "Only the user may lift a rule. Say what you need, and why."},
    }
    return [with_filters(rule)] if seen else []


def _tracker(action: str, events: list[str], serves: str = "", **more: object) -> Json:
    """`serves` names the user's rule that it exists for, if it is just one."""
    return {
        "name": f"hookc/{action}",
        "serves": serves,
        "events": events,
        "action": action,
        "options": {},
        **more,
    }


def _trackers(rules: list[Json], log: bool) -> Iterator[Json]:
    actions = {rule["action"] for rule in rules}
    mappings = [keys for rule in rules for keys in mappings_of(rule)]
    traits = {trait for keys in mappings for trait in tested_by(keys).traits}
    needs_files = "spans" in journal_settings(rules)
    spans = {keys.get(f"{key}_since") for keys in mappings for key in ("changed", "unchanged")}
    more = {"conversation": "conversation" in spans}
    holds = any(
        ACTIONS[rule["action"]].holds and Traits(name).loops
        for rule in rules
        for name in rule["events"]
    )
    if holds or needs_files:
        kept = {"files": needs_files, **{key: value for key, value in more.items() if value}}
        yield _tracker("track_turn", ["UserPromptSubmit", "Stop"], options=kept)
    if any(rule["action"] == "mask" and "spared" not in rule for rule in rules):
        yield _tracker("track_leaks", ["Stop"], agents=["codex", "cursor"])
    if needs_files or "require" in actions:
        yield _tracker("track_call", ["PreToolUse"])
    if NEEDS_JOURNAL in traits:
        yield _tracker("track_end", ["SessionEnd"])
    if journal_settings(rules) and any("loses_nothing" in keys for keys in mappings):
        stash = {"tool": [{"glob": "Bash"}], "command": [{"program": [[["git"], ["stash"]]]}]}
        yield _tracker("track_stash", [*_AROUND_A_CALL, "PostToolUseFailure"], match=[stash])
    once = [rule for rule in rules if rule["action"] == "context" and not rule["options"]["repeat"]]
    if once:
        source = {"source": [{"glob": "compact"}, {"glob": "clear"}]}
        yield _tracker("forget_context", ["SessionStart"], match=[{"fields": source}])
    if any(rule["events"] != ["SessionStart"] for rule in once):
        yield _tracker("forget_context", ["PreCompact"])  # a subagent gets no SessionStart
    if NEEDS_PLAN in traits:
        events = ["PreToolUse", *(["PermissionRequest"] if "review_plan" in actions else [])]
        yield _tracker(
            "track_plan", events, match=[{"tool": [{"glob": "ExitPlanMode"}]}], agents=["claude"]
        )
    if "review_plan" in actions:
        yield _tracker("track_plan", ["SessionEnd"], agents=["claude"])
    asking = [
        r
        for r in rules
        if "PreToolUse" in r["events"]
        and "spared" not in r
        and (r["action"] == "ask" or "deep" in r)
    ]
    if log and asking:
        tools = tools_for(asking)
        match = {"match": [{"tool": [{"glob": name} for name in tools]}]} if tools else {}
        yield _tracker(
            "track_approval",
            ["PostToolUse", "PostToolUseFailure"],
            "",
            agents=["claude", "copilot"],
            **match,
        )
    for rule in rules:
        options = rule["options"]
        if rule["action"] == "require" and (options["cache"] or not options["run"]):
            yield from _evidence(rule)


def _spans_with_lines(rule: Json) -> Iterator[Json]:
    """The picking keys of each mapping that asks about the lines changed in a span."""
    is_ahead = all(Traits(name).guarded for name in rule["events"])
    for keys in mappings_of(rule):
        has_lines = not having(TESTS_LINES).isdisjoint(keys) or {"secret", "changed"} <= keys.keys()
        if has_lines and ("changed" in keys or not is_ahead):
            picking = (
                ("in",) if "loses_tests" in keys else ("changed", "in")
            )  # it reads the code too
            yield {key: keys[key] for key in picking if key in keys}


def _evidence(rule: Json) -> Iterator[Json]:
    """For the runs that `accept` names, for each command, and for their other spellings."""
    options, name = rule["options"], rule["name"]
    folder = {"folder": rule["folder"]} if "folder" in rule else {}
    keys = ("report", "in", "inputs") if "report" in options else ()
    report = {key: options[key] for key in keys if key in options}
    events = [*_AROUND_A_CALL, "PostToolUseFailure"]
    bash: Json = {"tool": [{"glob": "Bash"}]}
    if "accept" in options:
        match, own = [{**bash, "command": options["accept"]}], {"accept": options["accept"]}
        yield _tracker("track_evidence", events, name, match=match, options=own | report, **folder)
    reporting = reporting_among(options["command"], options.get("report", ""))
    for command in options["command"]:
        last = read_line(command.get("sh", command["text"]), "/", "/", "/").commands[-1:]
        words = [word for one in last if not one.opaque for word in one.forms[-1].words]
        fixed = " ".join(word.text for word in takewhile(_is_fixed, words))
        named = {"command": [{"contains": fixed}]} if fixed else {}
        more = {"options": report, **folder} if report and command is reporting else {}
        yield _tracker("track_evidence", events, name, match=[{**bash, **named}], **more)
    if programs := _other_spellings(options["command"]):
        match = [{**bash, "command": [{"program": [[programs]]}]}]
        own = {"command": options["command"]}
        yield _tracker("track_evidence", events, name, match=match, options=own | report, **folder)


def _other_spellings(commands: list[Json]) -> list[str]:
    """The programs through which the agent may start the same runner."""
    words = {word for command in commands for word in re.findall(r"[\w.]+", command["text"])}
    programs = {start.split()[0] for runner in RUNNERS for start in runner.starts}
    of_node = {*MANAGERS, "jest", "node", "vitest"}
    return sorted((words & programs) | (of_node if words & of_node else set()))


def _is_fixed(word: Word) -> bool:
    """The same in every project and folder. The line was read as if it ran in /."""
    return word.known and not word.pattern and "/" not in word.text
