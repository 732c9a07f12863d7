"""One scope's rules at work on one call: what the stages share."""

from __future__ import annotations

import time

from hookc_runtime.actions.step import Step
from hookc_runtime.base import paths, state
from hookc_runtime.matching.match import find_hit
from hookc_runtime.model.actions import ACTIONS, is_guard
from hookc_runtime.model.events import Traits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.matching.rules import RuleSet
    from hookc_runtime.model.answer import Answer
    from hookc_runtime.model.hit import Hit
    from hookc_runtime.model.rule import Rule


def stage_of(rule: Rule) -> str:
    return ACTIONS[rule["action"]].stage


class Run:
    def __init__(self, facts: Facts, rules: RuleSet, answer: Answer) -> None:
        self.original = facts
        self.facts = facts  # it follows each rewrite
        self.rules, self.answer, self.is_dry = rules, answer, facts.is_dry
        self.event_name, self.event = facts.call.event, Traits(facts.call.event)
        self.candidates: list[Rule] = []  # the rules that may match, and are in force
        self.bypassed: list[Rule] = []  # those that are tried for the log alone
        self.hits: list[Hit] = []
        self.lifted: list[tuple[Hit, str]] = []  # by `allow-once`, with the person's reason
        self.is_denied = False  # outright, or by another scope
        self._followed: Json | None = None
        self._seconds: dict[str, float] = {}

    @property
    def is_rewritten(self) -> bool:
        return self.facts is not self.original

    def follow_rewrite(self) -> bool:
        """Makes `facts` those of the answer's input. False if that is nothing new."""
        updated = self.answer.updated_input
        if updated is None or updated in (self.facts.call.input, self._followed):
            return False
        self.facts, self._followed = self.facts.revised(updated), updated
        return True

    def hit_for(self, rule: Rule, facts: Facts, rules: RuleSet | None = None) -> Hit | None:
        rules = rules or self.rules
        if "spared" in rule or (rules.scope != "user" and rules.is_replaced(rule)):
            return None
        if id(rule) not in facts.hits:
            self.attempt(rule, lambda: facts.hits.update({id(rule): find_hit(rule, facts)}))
        hit = facts.hits.get(id(rule))
        # For a user's rule the question costs a process, so it waits for a hit.
        return hit if hit and not rules.is_replaced(rule) else None

    def attempt(self, rule: Rule, work: Callable[[], None]) -> None:
        """One rule's failure leaves the others to decide."""
        started, name = time.perf_counter(), rule["name"]
        try:
            work()
        except Exception as error:
            guards = is_guard(rule) and self.event.guarded
            blamed = "hookc" if isinstance(error, paths.TooLarge) else name  # the limit is its own
            self.answer.fail(blamed, error, self.rules.options["on_error"] if guards else "ignore")
        self._seconds[name] = self._seconds.get(name, 0) + time.perf_counter() - started

    def act(self, hit: Hit | None) -> None:
        if hit is None:
            return
        rule, action = hit.rule, ACTIONS[hit.rule["action"]]
        if action.inert or not self.is_dry:
            step = Step(hit, self.facts, self.rules, self.event, self.answer, self.is_dry)
            if not self.is_dry and not state.due(step.key, step.options.get("every", 0)):
                return
            module = "hookc_runtime.actions." + action.module
            self.attempt(rule, lambda: __import__(module, fromlist=["act"]).act(step))
            if step.is_idle:
                return
        if "serves" not in rule:
            milliseconds = round(self._seconds.get(rule["name"], 0) * 1000, 2)
            self.answer.fired[rule["name"]] = {"action": rule["action"], "ms": milliseconds}
