"""Rules that match and do not act: audited, disabled, excepted, or lifted for one call."""

from __future__ import annotations

from hookc_runtime.base.limit import TimeLimit
from hookc_runtime.base.text import shell_word
from hookc_runtime.matching.match import find_hit
from hookc_runtime.records import overrides
from hookc_runtime.secrets.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.engine.run import Run
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.matching.rules import RuleSet
    from hookc_runtime.model.answer import Answer
    from hookc_runtime.model.hit import Hit
    from hookc_runtime.model.rule import Rule


def use_leaves(run: Run) -> None:
    for hit, reason in run.lifted:
        if overrides.use_up(run.facts.root, hit.rule, run.original.call):
            _log(hit, run.facts, run.answer, "override", reason)
        else:
            run.act(hit)


def log_matches(run: Run) -> None:
    for rule in run.bypassed:
        why = run.rules.why_bypassed(rule)
        if why and (why["by"] == "disabled" or not run.rules.is_replaced(rule)):
            try:
                with TimeLimit():
                    hit = _hit_if_in_force(run, rule)
            except Exception as error:
                run.answer.quiet_errors.append(f"{rule['name']}: {error}")
                continue
            if hit:
                _log(hit, run.facts, run.answer, why["by"], why.get("reason", ""))
    for name, (hit, reason) in run.facts.excepted.items():
        has_spoken = name in run.answer.fired or name in run.answer.spared
        if not has_spoken and hit.rule["action"] != "allow":
            _log(hit, run.facts, run.answer, "exception", reason)


def _hit_if_in_force(run: Run, rule: Rule) -> Hit | None:
    if rule["action"] != "allow":
        return find_hit(rule, run.facts)
    from hookc_runtime.matching.approval import approval

    allowing = [one for one in (*run.candidates, *run.bypassed) if one["action"] == "allow"]
    return next((hit for hit in approval(allowing, run.facts)[0] if hit.rule is rule), None)


def _log(hit: Hit, facts: Facts, answer: Answer, by: str, reason: str = "") -> None:
    action = hit.rule["action"]
    lines = [found.text.strip() for found in hit.lines] + [one.text for one in hit.commands]
    matched = [hit.way, *lines, *[file.given for file in hit.files], facts.call.subject]
    answer.spared[hit.rule["name"]] = {
        "action": action,
        "spared": by,
        "would": "ask" if action == "deny" and not hit.is_sure else action,
        "matched": next(filter(None, matched), ""),
        **({"reason": reason} if reason else {}),
    }


def note_stops(hits: list[Hit], facts: Facts, rules: RuleSet, answer: Answer) -> None:
    """Keeps the call for `allow-once`, and tells the person, not the model, of that."""
    stopped = {
        remark.rule: remark.kind for remark in answer.remarks if remark.kind in ("deny", "ask")
    }
    failed = [error.partition(": ")[0] for error in answer.errors]
    own = [h.rule for h in hits if h.rule["name"] in stopped and h.rule["name"] not in failed]
    own = [rule for rule in own if rule["action"] != "review_plan"]  # a person has decided
    shown = redact(facts.call.subject[:2000], rules.options["redact"])[:200] if own else ""
    for rule in own:
        overrides.note_stop(facts.root, rule, facts.call, shown)
    names = [rule["name"] for rule in own if stopped[rule["name"]] == "deny"]
    if names and not any("locked" in rule for rule in own):
        commands = "; ".join(
            [f"hookc allow-once {shell_word(name)} --reason WHY" for name in names]
        )
        text = f"To let it through once, run in your own terminal: {commands}"
        own_way = rules.launcher_from(facts.root)
        answer.say("warn", "hookc", f"{text} (with no hookc installed: {own_way} …)")
