"""Rules that the compiler adds, to keep the records that users' rules depend on."""

from collections.abc import Iterator

from hookc.build.lower import finished
from hookc.claude_code.events import EVENTS
from hookc.language.model import Json
from hookc_runtime.shell.walk import read_line

_HOLDING = ("deny", "context", "run", "require", "script", "judge")


def trackers_for(rules: list[Json]) -> list[Json]:
    return [finished(rule) for rule in _trackers(rules)]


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


def _uses(rules: list[Json], key: str) -> bool:
    return any(key in keys for r in rules for keys in (*r.get("match", []), *r.get("unless", [])))


def _trackers(rules: list[Json]) -> Iterator[Json]:
    actions = {rule["action"] for rule in rules}
    holds = any(
        rule["action"] in _HOLDING and EVENTS[name].loops
        for rule in rules
        for name in rule["events"]
    )
    if holds or _uses(rules, "changed"):
        yield _tracker(
            "track_turn", ["UserPromptSubmit", "Stop"], options={"files": _uses(rules, "changed")}
        )
    if _uses(rules, "changed"):
        yield _tracker("track_call", ["PreToolUse"])
    once = [rule for rule in rules if rule["action"] == "context" and not rule["options"]["repeat"]]
    if once:
        source = {"source": [{"glob": "compact"}, {"glob": "clear"}]}
        yield _tracker("forget_context", ["SessionStart"], match=[{"fields": source}])
    if any(rule["events"] != ["SessionStart"] for rule in once):
        yield _tracker("forget_context", ["PreCompact"])  # a subagent gets no SessionStart
    if _uses(rules, "has_plan"):
        events = ["PreToolUse", *["PermissionRequest"] * ("review_plan" in actions)]
        yield _tracker("track_plan", events, match=[{"tool": [{"glob": "ExitPlanMode"}]}])
    for rule in rules:
        options = rule["options"]
        if rule["action"] == "require" and (options["cache"] or not options["run"]):
            yield from _evidence(rule)


def _evidence(rule: Json) -> Iterator[Json]:
    options = rule["options"]
    kept = {key: rule[key] for key in ("folder",) if key in rule}
    bash = {"tool": [{"glob": "Bash"}]}
    if "accept" in options:
        match, own = [{**bash, "command": options["accept"]}], {"accept": options["accept"]}
        yield _tracker(
            "track_evidence", ["PostToolUse"], rule["name"], match=match, options=own, **kept
        )
    source = options["command"].get("sh", options["command"]["text"])
    commands = read_line(source, "/", "/", "/").commands
    form = commands[-1].forms[-1] if commands else None
    if form and form.words and form.words[0].known and not commands[-1].opaque:
        bash["command"] = [{"contains": form.program}]
    yield _tracker("track_evidence", ["PostToolUse"], rule["name"], match=[bash])
