"""Runs past tool calls through the applied rules and the new ones, and compares."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from hookc.agents.claude_code.transcripts import events_in, tool_calls, transcripts_of
from hookc.build.lowering.compile import Compiled, rehearsals
from hookc.build.lowering.rehearsal import Rehearsal, facts_of, look_back, rehearse
from hookc.build.lowering.supposed import Supposition
from hookc.build.plan.rules_file import applied
from hookc.build.targets import likely_project
from hookc.json_text import parse_json
from hookc.language.model import Json
from hookc.terminal import DECISION_COLOURS, count, one_line, progress, say
from hookc_runtime.matching.facts import Facts
from hookc_runtime.matching.rules_file import ARCHIVE
from hookc_runtime.model.answer import DECISIONS, Answer
from hookc_runtime.records.history import WHOLE, History
from hookc_runtime.repo.project import Project
from hookc_runtime.secrets.redact import redact

_SAMPLES = 3
_Verdict = tuple[str, tuple[str, ...]]  # the outcome, and the rules behind it
_Change = tuple[_Verdict, _Verdict]  # before and after


def _applied(scopes: list[Compiled], project: Project) -> list[Rehearsal]:
    def read(path: Path) -> Json:
        return dict(parse_json(path.read_text("utf-8"), str(path))) if path.exists() else {}

    folders = [scope.target.folder for scope in scopes]
    stored = {folder: rules for folder in folders if (rules := read(folder / "rules.json"))}
    found = [Rehearsal(applied(json.dumps(r), f / ARCHIVE), f, project) for f, r in stored.items()]
    changes = [read(folder / "changes.json") for folder in folders]
    for rehearsal in found:
        rehearsal.replaced = [name for one in changes for name in one.get(rehearsal.scope, [])]
    return found


def _differing(old: list[Rehearsal], new: list[Rehearsal]) -> Rehearsal:
    """The rules that can make the two sides differ. A rewrite can bring any rule into play."""
    sides = [
        {
            json.dumps([rule, scope.options["on_error"]])
            for scope in side
            for rule in scope.of_event("PreToolUse")
            if not scope.is_replaced(rule)
        }
        for side in (old, new)
    ]
    both = sides[0] & sides[1]
    rules = {text: json.loads(text)[0] for text in sides[0] | sides[1]}
    kept = [
        r
        for text, r in rules.items()
        if text not in both or r["action"] == "rewrite" or "spared" in r
    ]
    compiled = {"scope": "", "options": {}, "format": 0, "rules": kept}
    return Rehearsal(compiled, Path(), new[0].project)


def _verdict(answer: Answer) -> _Verdict:
    """What an audited rule would do counts as done."""
    audited = {
        name: one["would"] for name, one in answer.spared.items() if one["spared"] == "audit"
    }
    for decision in DECISIONS[: DECISIONS.index(answer.decision) if answer.decision else None]:
        if decision in audited.values():
            return decision, tuple(name for name in audited if audited[name] == decision)
    if answer.decision not in ("deny", "ask") and answer.updated_input is not None:
        return "rewrite", tuple(
            n for n, fired in answer.fired.items() if fired["action"] == "rewrite"
        )
    return answer.decision or "none", tuple(r.rule for r in answer.of_kind(answer.decision))


def _comparer(old: list[Rehearsal], new: list[Rehearsal]) -> Callable[[Facts], _Change | None]:
    """Agents repeat themselves, so each distinct call is decided once."""
    differing = _differing(old, new)
    known: dict[bytes, _Change | None] = {}

    def change_for(facts: Facts) -> _Change | None:
        about = [facts.call.payload, facts.branches(None)]
        key = hashlib.sha256(json.dumps(about).encode()).digest()
        if key not in known:
            known[key] = None
            if differing.candidates(facts):
                earlier = rehearse(facts, old)
                earlier.spared.clear()  # it did not happen
                before, after = _verdict(earlier), _verdict(rehearse(facts, new))
                known[key] = None if before[0] == after[0] else (before, after)
        return known[key]

    return change_for


def _past_calls(root: Path, scopes: list[Rehearsal], since: str) -> Iterator[Facts]:
    seen: set[str] = set()  # a resumed conversation repeats the calls of the one before
    project = scopes[0].project
    looks_back = any(
        rule["action"] == "track_earlier" for one in scopes for rule in one.of_event("SessionStart")
    )
    for transcript in progress(transcripts_of(root), "Replaying"):
        history = History()
        history.add(WHOLE)
        calls = _with_history(transcript, scopes, history, since) if looks_back else None
        for own_id, branch, data in calls or tool_calls(transcript, since):
            identity = own_id or str(len(seen))
            if identity not in seen:
                seen.add(identity)
                own = {"tool_use_id": identity} if looks_back else {}  # so no two are alike
                supposed = Supposition({"loses_nothing": False}, branch, changed=[], staged=[])
                facts = facts_of("PreToolUse", {**data, **own}, project, supposed)
                facts.given_history = history
                yield facts


def _with_history(
    transcript: Path, scopes: list[Rehearsal], history: History, since: str
) -> Iterator[tuple[str, str, Json]]:
    """As `tool_calls`. At each, the history holds what came before it."""
    for event, own_id, data, record in events_in(transcript):
        branch = str(record.get("gitBranch") or "")
        if event != "PreToolUse":
            look_back(
                facts_of(event, data, scopes[0].project, Supposition(branch=branch)),
                scopes,
                history,
            )
        elif str(record.get("timestamp", since)) >= since:
            yield own_id, branch, data


def replay_calls(scopes: list[Compiled], since: str = "") -> Json:
    root = likely_project(Path.cwd())
    new = rehearsals(scopes, root)
    old = _applied(scopes, new[0].project)
    change_for = _comparer(old, new)
    extra = [pattern for scope in scopes for pattern in scope.lowered["options"]["redact"]]
    outcomes: Counter[str] = Counter()
    assumed: set[str] = set()  # the rules whose `succeeds` was not run
    by_rule: dict[tuple[str, str, str], Json] = {}
    audited, total = {rule.name for one in scopes for rule in one.rules if rule.is_audited}, 0
    for facts in _past_calls(root, new + old, since):
        total += 1
        change = change_for(facts)
        assumed.update(facts.unrun)
        if change is None:
            continue
        (before, old_rules), (after, new_rules) = change
        outcomes[after] += 1
        for name in dict.fromkeys(new_rules or old_rules):
            row: Json = {"rule": name, "before": before, "after": after, "calls": 0, "samples": []}
            row.update({"audited": True} if name in audited else {})
            row = by_rule.setdefault((name, before, after), row)
            row["calls"] += 1
            _add_sample(row, facts, extra)
    rules = sorted(by_rule.values(), key=lambda row: -row["calls"])
    found = {"calls": total, "changed": outcomes.total(), "now": dict(outcomes), "rules": rules}
    return {**found, "depends_on_succeeds": sorted(assumed)} if assumed else found


def _add_sample(row: Json, facts: Facts, extra: list[str]) -> None:
    if len(row["samples"]) < _SAMPLES:
        sample = redact(facts.call.subject[:5000], extra)[:300] or facts.call.tool
        row["samples"] += [] if sample in row["samples"] else [sample]


def show_replay(replay: Json) -> None:
    calls = count(replay["calls"], "past call")
    say(("Replay", "bold"))
    if not replay["changed"]:
        say(
            f"  No difference on {calls}."
            if replay["calls"]
            else "  This project has no past tool calls."
        )
    for outcome, number in replay["now"].items():
        verb = {"ask": "ask about", "none": "leave to the client"}.get(outcome, outcome)
        say(
            (
                f"  The rules would now {verb} {number:,} of {calls}",
                DECISION_COLOURS.get(outcome, ""),
            )
        )
        for row in (row for row in replay["rules"] if row["after"] == outcome):
            was = "" if row["before"] == "none" else f" (was {row['before']})"
            was += " (audited: it only logs)" if "audited" in row else ""
            say(f"    {row['rule']}: {row['calls']:,}{was}")
            for sample in row["samples"]:
                say((f"      {one_line(sample)}", "dim"))
    for name in replay.get("depends_on_succeeds", ()):
        say(f"  `succeeds` in {name} was not run. The replay assumed that the rule would fire.")
    say()
