"""`mask`: replaces the secrets in a tool's result, or says which ones got out."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base.text import listed
from hookc_runtime.matching.results import Result, emptied
from hookc_runtime.model.answer import withheld


def act(step: Step) -> None:
    """One search serves all of a scope's `mask` rules, whose options are put together."""
    call, answer = step.call, step.answer
    can_replace = call.agent.can_replace(call, call.event)
    if answer.is_searched or (step.facts.has_filter and not can_replace):
        step.is_idle = True
        return
    given = call.agent.result_of(call)
    try:
        result = Result(given, step.facts)
    except Exception as error:
        if can_replace:
            answer.result = emptied(given, withheld(error))
        raise
    answer.is_searched = True
    if unread := step.facts.secrets.unread:
        step.warn_once(f"Too large to search for secrets, so they are not masked: {listed(unread)}")
    if not result.found:
        step.is_idle = True
    elif can_replace:
        answer.result = result.masked()
    else:
        from hookc_runtime.actions.track.leaks import tell_of

        tell_of(result.names, step)
