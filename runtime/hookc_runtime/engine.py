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
_CHECKS = ("require", "review_plan")
_EFFECTS = ("run", "snapshot", "track_turn", "track_plan")
_GUARDED_EVENTS = ("PreToolUse", "PermissionRequest", "PreSkillShellCommand")


def decide(call: Call, rules: RuleSet, answer: Answer, dry: bool = False) -> None:
    """Fills the answer, which keeps what was decided even if this raises.

    With `dry`, nothing is run, sent or stored.
    """
    call.check()
    call.install = system.short_hash(rules.folder)
    _Run(call, rules, answer, dry).answer_all()


class _Run:
    def __init__(self, call: Call, rules: RuleSet, answer: Answer, dry: bool) -> None:
        self.call, self.rules, self.answer, self.dry = call, rules, answer, dry
        self.traits: Json = rules.events.get(call.event, {})
        self.order: dict[str, int] = {}
        self.seconds: dict[str, float] = {}

    def answer_all(self) -> None:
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
        self._carry_out(hits, original)
        if self.call.event == "PermissionRequest" and answer.decision == "ask":
            answer.drop("ask")  # the prompt is on its way already
            answer.drop("allow")
        if answer.errors and self.call.event in _GUARDED_EVENTS:
            answer.drop("allow")
        answer.remarks.sort(key=lambda remark: self.order.get(remark.rule, len(self.order)))
        if not self.dry:
            self._remember()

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

    def _hit(self, rule: Json, call: Call, rules: RuleSet | None = None) -> Hit | None:
        rules = rules or self.rules
        if rules.scope != "user" and rules.is_replaced(rule):
            return None
        if id(rule) not in call.hits:
            self._attempt(rule, lambda: call.hits.update({id(rule): find_hit(rule, call)}))
        hit = call.hits.get(id(rule))
        # For a user's rule the question costs a process, so it waits for a hit.
        return hit if hit and not rules.is_replaced(rule) else None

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

    def _carry_out(self, hits: list[Hit], original: Call) -> None:
        """In file order. But all that may deny a call goes first, since a denial skips effects."""
        answer, gates = self.answer, self.traits.get("gates", False)
        waiting = list(hits)

        def take(wanted: Callable[[str], bool]) -> list[Hit]:
            taken = [hit for hit in waiting if wanted(hit.rule["action"])]
            waiting[:] = [hit for hit in waiting if not wanted(hit.rule["action"])]
            return taken

        judges = take(lambda action: action == "judge")
        checks = take(lambda action: gates and action in _CHECKS)
        effects = take(lambda action: gates and action in _EFFECTS)
        contexts = take(lambda action: gates and action == "context")
        for hit in take(lambda action: action in _STOPPING and gates) + waiting:
            self._act(hit)
        if self.call.event == "PreToolUse" and answer.updated_input not in (None, self.call.input):
            self._follow_rewrite()  # a script changed it
            if any(hit.rule["action"] == "allow" for hit in hits):
                answer.drop("allow")  # they approved the input as it was
            self._stop_by(self.rules)
        for peer in self._peers() if self.call.input is not original.input else ():
            self._stop_by(peer)  # other scopes never see this one's rewrite
        acts = checks or judges or any("serves" not in hit.rule for hit in effects)
        goes_on = answer.decision != "deny" and not (gates and acts and self._denied_elsewhere())
        for hit in checks if goes_on else ():
            self._act(hit)
        if self.call.event == "PermissionRequest":
            self._keep_raised_prompt(original, bool(judges))
        for hit in judges if goes_on else ():
            if not answer.decision and not answer.errors:
                self._act(hit)
        goes_on = goes_on and answer.decision != "deny"
        for hit in contexts if goes_on or self.call.event == "PreToolUse" else ():
            self._act(hit)
        for hit in effects if goes_on else ():
            self._act(hit)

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
            for rule in rules.candidates(self.call):
                if rule["action"] in _STOPPING and rule["name"] not in self.answer.fired:
                    self._act(self._hit(rule, self.call, rules))

    def _denied_elsewhere(self) -> bool:
        """Each scope answers by itself, but none acts for a call that another one denies."""
        try:
            with TimeLimit():
                return any(
                    rule["action"] == "deny" and find_hit(rule, self.call)
                    for peer in map(self.rules.peer, self.rules.peer_folders())
                    for rule in peer.candidates(self.call)
                    if not peer.is_replaced(rule)
                )
        except Exception:
            return False  # that scope reports its own fault

    def _keep_raised_prompt(self, original: Call, has_judge: bool) -> None:
        """A prompt that a rule raised, in any scope, is the person's to answer."""
        call, answer = self.call, self.answer
        if answer.decision != "allow" and (answer.decision or not has_judge):
            return
        if any(fired["action"] == "review_plan" for fired in answer.fired.values()):
            return  # a person has answered
        before = original.with_input(original.input, "PreToolUse")
        with TimeLimit():
            raised = system.exists(state.path_of(_asked(call, call.input))) or any(
                rule["action"] in _STOPPING and self._hit(rule, before, scope)
                for scope in [self.rules, *self._peers()]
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
