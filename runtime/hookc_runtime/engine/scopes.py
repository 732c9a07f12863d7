"""The project's, the local and the user's rules each answer alone. Here they heed each other."""

from __future__ import annotations

from hookc_runtime.base.limit import TimeLimit
from hookc_runtime.engine.run import Run, stage_of
from hookc_runtime.matching.match import find_hit
from hookc_runtime.model.actions import STOP
from hookc_runtime.records import overrides

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.rules import RuleSet
    from hookc_runtime.model.rule import Rule


def other_scopes(run: Run) -> list[RuleSet]:
    found = []
    for folder in run.rules.peer_folders():
        try:
            found.append(run.rules.peer(folder))
        except ValueError as error:
            run.answer.fail("hookc", error, run.rules.options["on_error"])
    return found


def stop_by(run: Run, rules: RuleSet) -> None:
    """Lets these rules' guards deny the call, or ask about it."""
    with TimeLimit():
        for rule in rules.candidates(run.facts):
            has_spoken = rule["name"] in run.answer.fired or rule["name"] in run.answer.spared
            if stage_of(rule) == STOP and not has_spoken:
                run.act(run.hit_for(rule, run.facts, rules))


def is_denied_elsewhere(run: Run) -> bool:
    try:
        with TimeLimit():
            scopes = map(run.rules.peer, run.rules.peer_folders())
            return any(
                _denies(run, rule, scope)
                for scope in scopes
                for rule in scope.candidates(run.facts)
            )
    except Exception:
        return False  # that scope reports its own fault


def _denies(run: Run, rule: Rule, scope: RuleSet) -> bool:
    if rule["action"] != "deny" or "spared" in rule or scope.is_replaced(rule):
        return False
    if not run.is_dry and overrides.reason_for(run.facts.root, rule, run.original.call):
        return False
    hit = find_hit(rule, run.facts)
    return hit is not None and hit.is_sure


def keep_raised_prompt(run: Run, has_judge: bool) -> None:
    """A prompt that a rule raised, in any scope, is the person's to answer."""
    answer = run.answer
    may_approve = answer.decision == "allow" or (has_judge and not answer.decision)
    if answer.plan is not None or not may_approve:  # with a plan, a person has answered
        return
    from hookc_runtime.records.marks import was_asked

    before = run.original.revised(None, "PreToolUse")
    with TimeLimit():
        is_raised = was_asked(run.facts.call) or any(
            stage_of(rule) == STOP and run.hit_for(rule, before, scope)
            for scope in [run.rules, *other_scopes(run)]
            for rule in scope.candidates(before)
        )
    if is_raised:
        answer.say("ask", "hookc", "a rule raised this prompt")
