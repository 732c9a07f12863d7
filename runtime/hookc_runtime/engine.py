"""Tries all of an event's rules, and combines what they say: match, then act, stage by stage."""

from __future__ import annotations

import time

from hookc_runtime.actions.step import Step
from hookc_runtime.base import paths, state
from hookc_runtime.base.limit import TimeLimit
from hookc_runtime.matching.match import find_hit
from hookc_runtime.model.actions import (
    ACTIONS,
    ALWAYS,
    CHECK,
    EFFECT,
    JUDGE,
    REWRITE,
    STOP,
    TELL,
    is_guard,
)
from hookc_runtime.model.events import Traits
from hookc_runtime.records import overrides

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.matching.rules import RuleSet
    from hookc_runtime.model.answer import Answer
    from hookc_runtime.model.hit import Hit


def decide(facts: Facts, rules: RuleSet, answer: Answer, dry: bool = False) -> None:
    """Fills the answer, which keeps what was decided even if this raises.

    With `dry`, nothing is run, sent or stored.
    """
    if facts.call.fault:
        raise ValueError(facts.call.fault)
    facts.is_dry = dry
    facts.read_with(rules.programs)
    _Run(facts, rules, answer).answer_all()


def _stage(rule: Json) -> str:
    return ACTIONS[rule["action"]].stage


class _Run:
    def __init__(self, facts: Facts, rules: RuleSet, answer: Answer) -> None:
        self.original = self.facts = facts  # the second follows each rewrite
        self.rules, self.answer, self.dry = rules, answer, facts.is_dry
        self.name, self.event = facts.call.event, Traits(facts.call.event)
        self.followed: Json | None = None
        self.seconds: dict[str, float] = {}

    def answer_all(self) -> None:
        answer = self.answer
        with TimeLimit():
            everything = self.rules.candidates(self.facts)
            candidates = [rule for rule in everything if not self._sparing(rule)]
            for rule in candidates:
                if _stage(rule) == REWRITE:
                    self._act(self._hit(rule, self.facts))
                    self._follow_rewrite()
            hits = self._hits(candidates)
        if hits or self.facts is not self.original:
            self._carry_out(hits)
        if len(candidates) < len(everything) or self.facts.excepted:
            self._note_spared(everything)
        if self.name == "PermissionRequest" and answer.decision == "ask":
            answer.drop("ask")  # the prompt is on its way already
            answer.drop("allow")
        if answer.errors and self.event.guarded:
            answer.drop("allow")
        if len(answer.remarks) > 1:
            rules = candidates if self.facts is self.original else self.rules.of_event(self.name)
            order = {rule["name"]: index for index, rule in enumerate(rules)}
            answer.remarks.sort(key=lambda remark: order.get(remark.rule, len(order)))
        if not self.dry:
            self._remember(hits)

    def _sparing(self, rule: Json) -> Json | None:
        """Why the rule is tried for the log alone, if it is."""
        is_off = rule["name"] in self.rules.disabled and _stage(rule) == STOP
        runs = is_off and any(
            "succeeds" in k for k in (*rule.get("match", ()), *rule.get("unless", ()))
        )
        if is_off and not runs and self.rules.is_replaced(rule):
            return {"by": "disabled", "reason": "disabled in hooks.local.yaml"}
        return rule.get("spared")

    def _note_spared(self, rules: list[Json]) -> None:
        from hookc_runtime.actions.sparing import spare
        from hookc_runtime.matching.approval import approval

        allowing = [rule for rule in rules if rule["action"] == "allow"]
        for rule in rules:
            sparing = self._sparing(rule)
            if sparing and (sparing["by"] == "disabled" or not self.rules.is_replaced(rule)):
                try:
                    with TimeLimit():
                        found = (
                            approval(allowing, self.facts)[0]
                            if rule in allowing
                            else [find_hit(rule, self.facts)]
                        )
                except Exception as error:
                    self.answer.quiet_errors.append(f"{rule['name']}: {error}")
                    continue
                for hit in (hit for hit in found if hit and hit.rule is rule):
                    spare(hit, self.facts, self.answer, **sparing)
        for name, (hit, reason) in self.facts.excepted.items():
            if (
                name not in (*self.answer.fired, *self.answer.spared)
                and hit.rule["action"] != "allow"
            ):
                spare(hit, self.facts, self.answer, "exception", reason)

    def _follow_rewrite(self) -> bool:
        updated = self.answer.updated_input
        is_new = updated is not None and updated not in (self.facts.call.input, self.followed)
        if updated is not None and is_new:
            self.facts, self.followed = self.facts.revised(updated), updated
        return is_new

    def _hits(self, candidates: list[Json]) -> list[Hit]:
        """Guards judge the call before and after a rewrite; all else sees only the result."""
        hits, facts = [], self.facts
        if facts is not self.original:
            stopping = [rule for rule in candidates if _stage(rule) == STOP]
            hits += [hit for rule in stopping if (hit := self._hit(rule, self.original))]
            known = [hit.rule for hit in hits]
            candidates = [
                r for r in self.rules.candidates(facts) if r not in known and not self._sparing(r)
            ]
        others = [r for r in candidates if r["action"] != "allow" and _stage(r) != REWRITE]
        hits += [hit for rule in others if (hit := self._hit(rule, facts))]
        allowing = [
            r for r in candidates if r["action"] == "allow" and not self.rules.is_replaced(r)
        ]
        if allowing:
            from hookc_runtime.matching.approval import approval

            self._attempt(allowing[0], lambda: hits.extend(approval(allowing, facts)[0]))
        return hits

    def _hit(self, rule: Json, facts: Facts, rules: RuleSet | None = None) -> Hit | None:
        rules = rules or self.rules
        if "spared" in rule or (rules.scope != "user" and rules.is_replaced(rule)):
            return None
        if id(rule) not in facts.hits:
            self._attempt(rule, lambda: facts.hits.update({id(rule): find_hit(rule, facts)}))
        hit = facts.hits.get(id(rule))
        # For a user's rule the question costs a process, so it waits for a hit.
        return hit if hit and not rules.is_replaced(rule) else None

    def _attempt(self, rule: Json, work: Callable[[], None]) -> None:
        """One rule's failure leaves the others to decide."""
        started, name = time.perf_counter(), rule["name"]
        try:
            work()
        except Exception as error:
            guards = is_guard(rule) and self.event.guarded
            blamed = "hookc" if isinstance(error, paths.TooLarge) else name  # the limit is its own
            self.answer.fail(blamed, error, self.rules.options["on_error"] if guards else "ignore")
        self.seconds[name] = self.seconds.get(name, 0) + time.perf_counter() - started

    def _act(self, hit: Hit | None) -> None:
        if hit is None:
            return
        rule, action = hit.rule, ACTIONS[hit.rule["action"]]
        if action.inert or not self.dry:
            step = Step(hit, self.facts, self.rules, self.event, self.answer, self.dry)
            if not self.dry and not state.due(step.key, step.options.get("every", 0)):
                return
            module = "hookc_runtime.actions." + action.module
            self._attempt(rule, lambda: __import__(module, fromlist=["act"]).act(step))
        if "serves" not in rule:
            milliseconds = round(self.seconds.get(rule["name"], 0) * 1000, 2)
            self.answer.fired[rule["name"]] = {"action": rule["action"], "ms": milliseconds}

    def _carry_out(self, hits: list[Hit]) -> None:
        answer = self.answer
        at: dict[str, list[Hit]] = {s: [] for s in (STOP, ALWAYS, CHECK, JUDGE, TELL, EFFECT)}
        lifted = [(hit, why) for hit in hits if (why := self._leave_for(hit.rule))]
        for hit in (hit for hit in hits if all(hit is not other for other, _ in lifted)):
            stage = _stage(hit.rule)
            at[stage if self.event.gates or stage == JUDGE else ALWAYS].append(hit)
        for hit in at[STOP] + at[ALWAYS]:
            self._act(hit)
        for hit, why in lifted if answer.decision != "deny" else ():  # else the leave is kept
            from hookc_runtime.actions.sparing import spare

            if overrides.use_up(self.facts.root, hit.rule, self.original.call):
                spare(hit, self.facts, answer, "override", why)
            else:
                self._act(hit)
        if self.name == "PreToolUse" and self._follow_rewrite():  # a script changed it
            if any(hit.rule["action"] == "allow" for hit in hits):
                answer.drop("allow")  # they approved the input as it was
            self._stop_by(self.rules)
        for peer in self._peers() if self.facts is not self.original else ():
            self._stop_by(peer)  # other scopes never see this one's rewrite
        acts = any("serves" not in hit.rule for hit in at[CHECK] + at[JUDGE] + at[EFFECT])
        goes_on = answer.decision != "deny" and not (acts and self._is_denied_elsewhere())
        for hit in at[CHECK] if goes_on else ():
            self._act(hit)
        if self.name == "PermissionRequest":
            self._keep_raised_prompt(bool(at[JUDGE]))
        for hit in at[JUDGE] if goes_on else ():
            if not answer.decision and not answer.errors:
                self._act(hit)
        goes_on = goes_on and answer.decision != "deny"
        for hit in at[TELL] if goes_on or self.name == "PreToolUse" else ():
            self._act(hit)
        for hit in at[EFFECT] if goes_on else ():
            self._act(hit)

    def _leave_for(self, rule: Json) -> str:
        """The reason given to `allow-once`, if it is for this rule and this call."""
        if self.dry or not self.event.guarded or "serves" in rule:
            return ""
        return overrides.reason_for(self.facts.root, rule, self.original.call)

    def _peers(self) -> list[RuleSet]:
        found: list[RuleSet] = []
        for folder in self.rules.peer_folders():
            try:
                found.append(self.rules.peer(folder))
            except ValueError as error:
                self.answer.fail("hookc", error, self.rules.options["on_error"])
        return found

    def _stop_by(self, rules: RuleSet) -> None:
        """Lets these rules' guards deny the call, or ask about it."""
        with TimeLimit():
            for rule in rules.candidates(self.facts):
                if _stage(rule) == STOP and rule["name"] not in (
                    *self.answer.fired,
                    *self.answer.spared,
                ):
                    self._act(self._hit(rule, self.facts, rules))

    def _is_denied_elsewhere(self) -> bool:
        """Each scope answers by itself, but none acts for a call that another one denies."""
        try:
            with TimeLimit():
                return self.event.gates and any(
                    rule["action"] == "deny" and (hit := find_hit(rule, self.facts)) and hit.is_sure
                    for peer in map(self.rules.peer, self.rules.peer_folders())
                    for rule in peer.candidates(self.facts)
                    if not peer.is_replaced(rule)
                    and "spared" not in rule
                    and not self._leave_for(rule)
                )
        except Exception:
            return False  # that scope reports its own fault

    def _keep_raised_prompt(self, has_judge: bool) -> None:
        """A prompt that a rule raised, in any scope, is the person's to answer."""
        answer = self.answer
        if answer.plan is not None:
            return  # a person has answered
        if answer.decision != "allow" and (answer.decision or not has_judge):
            return
        from hookc_runtime.records.marks import was_asked

        before = self.original.revised(None, "PreToolUse")
        with TimeLimit():
            raised = was_asked(self.facts.call) or any(
                _stage(rule) == STOP and self._hit(rule, before, scope)
                for scope in [self.rules, *self._peers()]
                for rule in scope.candidates(before)
            )
        if raised:
            answer.say("ask", "hookc", "a rule raised this prompt")

    def _remember(self, hits: list[Hit]) -> None:
        answer = self.answer
        if self.name == "PreToolUse" and answer.decision == "ask":
            from hookc_runtime.records.marks import await_answer, note_asked

            note_asked(self.facts.call)
            await_answer(self.facts.call, [remark.rule for remark in answer.of_kind("ask")])
        if self.event.guarded and answer.decision in ("deny", "ask"):
            from hookc_runtime.actions.sparing import note_stops

            note_stops(hits, self.original, self.rules, answer)
        if self.event.loops:
            self.facts.turn.bound_blocks(self.answer)
