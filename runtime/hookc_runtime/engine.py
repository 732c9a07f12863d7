"""Tries all of an event's rules, and combines what they say."""

from __future__ import annotations

import time

from hookc_runtime import state, system
from hookc_runtime.actions import Step, carry_out
from hookc_runtime.answer import Answer
from hookc_runtime.limit import TimeLimit
from hookc_runtime.match import Hit, find_hit
from hookc_runtime.rules import GUARDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.jsonio import Json
    from hookc_runtime.payload import Call
    from hookc_runtime.rules import RuleSet

_STOPPING = ("deny", "ask")
_WITHOUT_EFFECTS = ("deny", "ask", "allow", "rewrite", "warn", "context")
_NOT_WHEN_DENIED = ("run", "require", "snapshot", "review_plan", "track_turn", "track_plan")
_GUARDED_EVENTS = ("PreToolUse", "PermissionRequest", "PreSkillShellCommand")


def decide(call: Call, rules: RuleSet, dry: bool = False) -> Answer:
    """With `dry`, nothing is run, sent or stored."""
    call.check()
    call.install = system.short_hash(rules.folder)
    return _Run(call, rules, dry).answer_all()


class _Run:
    def __init__(self, call: Call, rules: RuleSet, dry: bool) -> None:
        self.call, self.rules, self.dry = call, rules, dry
        self.traits: Json = rules.events.get(call.event, {})
        self.answer = Answer()
        self.order: dict[str, int] = {}
        self.seconds: dict[str, float] = {}

    def answer_all(self) -> Answer:
        answer, original = self.answer, self.call
        with TimeLimit():
            candidates = self.rules.candidates(original)
            self._note_order(candidates)
            for rule in candidates:
                if rule["action"] == "rewrite":
                    self._act(self._hit(rule, self.call))
                    self._follow_rewrite()
            hits = self._hits(candidates, original)
            self._note_order(
                self.rules.of_event(original.event) if self.call is not original else []
            )
        self._carry_out(hits)
        if self.call.event == "PermissionRequest" or self.call.input is not original.input:
            self._heed_other_scopes(original)
        if not answer.decision and not answer.errors:
            for hit in hits:
                if hit.rule["action"] == "judge" and not answer.decision:
                    self._act(hit)
        if self.call.event == "PermissionRequest" and answer.decision == "ask":
            answer.drop("ask")  # the prompt is on its way already
            answer.drop("allow")
        if answer.errors and self.call.event in _GUARDED_EVENTS:
            answer.drop("allow")
        answer.remarks.sort(key=lambda remark: self.order.get(remark.rule, len(self.order)))
        if not self.dry:
            self._remember()
        return answer

    def _note_order(self, rules: list[Json]) -> None:
        self.order.update({rule["name"]: index for index, rule in enumerate(rules)})

    def _follow_rewrite(self) -> None:
        updated = self.answer.updated_input
        if updated is not None and updated is not self.call.input:
            self.call = self.call.with_input(updated)

    def _hits(self, candidates: list[Json], original: Call) -> list[Hit]:
        """Guards judge the call before and after a rewrite; all else sees only the result."""
        hits, call = [], self.call
        if call is not original:
            stopping = [rule for rule in candidates if rule["action"] in _STOPPING]
            hits += [hit for rule in stopping if (hit := self._hit(rule, original))]
            known = [hit.rule for hit in hits]
            candidates = [rule for rule in self.rules.candidates(call) if rule not in known]
        others = [rule for rule in candidates if rule["action"] not in ("allow", "rewrite")]
        hits += [hit for rule in others if (hit := self._hit(rule, call))]
        allowing = [
            r for r in candidates if r["action"] == "allow" and not self.rules.is_replaced(r)
        ]
        if allowing:
            from hookc_runtime.approval import approval

            self._attempt(allowing[0], lambda: hits.extend(approval(allowing, call)[0]))
        return hits

    def _hit(self, rule: Json, call: Call) -> Hit | None:
        if self.rules.scope != "user" and self.rules.is_replaced(rule):
            return None
        if id(rule) not in call.hits:
            self._attempt(rule, lambda: call.hits.update({id(rule): find_hit(rule, call)}))
        hit = call.hits.get(id(rule))
        # For a user's rule the question costs a process, so it waits for a hit.
        return hit if hit and not self.rules.is_replaced(rule) else None

    def _attempt(self, rule: Json, work: Callable[[], None]) -> None:
        """One rule's failure leaves the others to decide."""
        started = time.perf_counter()
        try:
            work()
        except Exception as error:
            guards = rule["action"] in GUARDS and self.call.event in _GUARDED_EVENTS
            self.answer.fail(
                rule["name"], error, self.rules.options["on_error"] if guards else "ignore"
            )
        name = rule["name"]
        self.seconds[name] = self.seconds.get(name, 0) + time.perf_counter() - started

    def _act(self, hit: Hit | None) -> None:
        if hit is None:
            return
        rule = hit.rule
        if not self.dry or rule["action"] in _WITHOUT_EFFECTS:
            step = Step(hit, self.rules, self.answer, self.dry)
            if not self.dry and not state.due(step.key, step.options.get("every", 0)):
                return
            self._attempt(rule, lambda: carry_out(step))
        if "serves" not in rule:
            milliseconds = round(self.seconds.get(rule["name"], 0) * 1000, 2)
            self.answer.fired[rule["name"]] = {"action": rule["action"], "ms": milliseconds}

    def _carry_out(self, hits: list[Hit]) -> None:
        """In file order. But what may deny a call goes first, since a denial skips the effects."""
        answer = self.answer
        hits = [hit for hit in hits if hit.rule["action"] != "judge"]
        gates = self.traits.get("gates", False)
        first = [hit for hit in hits if gates and hit.rule["action"] in (*_STOPPING, "script")]
        for hit in first:
            self._act(hit)
        denied_outright = answer.decision == "deny"
        for hit in hits:
            action = hit.rule["action"]
            denied = denied_outright or (answer.decision == "deny" and action != "require")
            unheard = action == "context" and self.call.event != "PreToolUse"
            if hit not in first and not (
                gates and denied and (action in _NOT_WHEN_DENIED or unheard)
            ):
                self._act(hit)
        if answer.updated_input is not None and self.call.event == "PreToolUse":
            if answer.updated_input is not self.call.input:  # a script changed it
                self._follow_rewrite()
                if any(hit.rule["action"] == "allow" for hit in hits):
                    answer.drop("allow")  # they approved the input as it was
                self._stop_by(self.rules, self.call)

    def _stop_by(self, rules: RuleSet, call: Call) -> None:
        """Lets these rules' guards deny the call, or ask about it."""
        with TimeLimit():
            for rule in rules.candidates(call):
                if rule["action"] in _STOPPING and rule["name"] not in self.answer.fired:
                    hit = find_hit(rule, call)
                    if hit and not rules.is_replaced(rule):
                        self._act(hit)

    def _heed_other_scopes(self, original: Call) -> None:
        """Other scopes never see this one's rewrite, and their prompts are theirs to keep."""
        call, answer = self.call, self.answer
        if call.event != "PermissionRequest":
            for peer in self.rules.peers():
                self._stop_by(peer, call)
            return
        actions = [rule["action"] for rule in self.rules.candidates(call)]
        if answer.decision != "allow" and (answer.decision or "judge" not in actions):
            return
        if any(fired["action"] == "review_plan" for fired in answer.fired.values()):
            return  # a person has answered
        before = original.with_input(original.input, "PreToolUse")
        with TimeLimit():
            raised = system.exists(state.path_of(_asked(call, call.input))) or any(
                rule["action"] in _STOPPING
                and find_hit(rule, before)
                and not scope.is_replaced(rule)
                for scope in [self.rules, *self.rules.peers()]
                for rule in scope.candidates(before)
            )
        if raised:
            answer.say("ask", "hookc", "a rule raised this prompt")

    def _remember(self) -> None:
        call, answer = self.call, self.answer
        if call.event == "PreToolUse" and answer.decision == "ask":
            # For prompts that cannot be worked out again: a script's, a plugin's, on_error's.
            state.claim(_asked(call, answer.updated_input or call.input))
        if self.traits.get("loops"):
            from hookc_runtime.turn import bound_blocks

            bound_blocks(call, answer)


def _asked(call: Call, tool_input: Json) -> str:
    subject = call.with_input(tool_input).subject()[:4000]
    return f"{state.session(call.session)}/asked-{system.short_hash(call.tool + subject)}"
