"""Serves the clients' plugins, which see text that passes no hook, or that no hook can replace."""

from __future__ import annotations

from hookc_runtime.engine.run import Run
from hookc_runtime.matching.results import Result
from hookc_runtime.model.answer import Answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.matching.rules import RuleSet


def masked_texts(texts: list[str], facts: Facts, rules: RuleSet | None) -> dict[int, str]:
    """Those that had a secret, by their place. Where the rules cannot be read, all is masked."""
    facts.secret_settings = rules.secrets if rules else {"masks": True}
    if rules:
        facts.read_with(rules.programs)
        if not _is_masked(facts, rules):
            return {}
    masked = Result(texts, facts).masked()
    assert isinstance(masked, list)
    return {place: text for place, text in enumerate(masked) if text != texts[place]}


def _is_masked(facts: Facts, rules: RuleSet) -> bool:
    """A rule's `match` is about calls, so all other text is masked."""
    masks = [rule for rule in rules.of_event("PostToolUse") if rule["action"] == "mask"]
    masks = [rule for rule in masks if "spared" not in rule and not rules.is_replaced(rule)]
    if not facts.call.tool:
        return bool(masks)
    run = Run(facts, rules, Answer())
    masks = [rule for rule in masks if rules.is_for(rule, facts.call)]
    return any(run.hit_for(rule, facts) for rule in masks) or bool(run.answer.errors)
