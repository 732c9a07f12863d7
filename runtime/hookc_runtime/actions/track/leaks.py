"""Tells the person of a secret that reached the model where no hook could mask it."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base import state
from hookc_runtime.matching.results import Result


def act(step: Step) -> None:
    """At a stop: of those that they could not be told of, and of those that passed no hook."""
    call, record = step.call, f"{state.session(step.call.session)}/{step.rules.id}-searched"
    texts, end = call.agent.results_since(call, state.load(record, int) or 0)
    names = state.load(_untold(step), list) or []
    for text in texts:
        names += Result(text, step.facts).names
    if texts:
        state.save(record, end)
    if names:
        state.forget(_untold(step))
        step.answer.leaked += [*dict.fromkeys(names)]
        step.tell_the_person(_news(names, step))


def tell_of(names: list[str], step: Step) -> None:
    call = step.call
    step.answer.leaked += names
    step.say("warn", _news(names, step))
    step.say("context", f"[{step.name}] {_news(names, step)} Tell the user, and never repeat it.")
    if not (call.agent.shows_warnings(call.event) or call.agent.takes_context(call.event)):
        state.save(_untold(step), [*(state.load(_untold(step), list) or []), *names])


def _untold(step: Step) -> str:
    return f"{state.session(step.call.session)}/{step.rules.id}-untold"


def _news(names: list[str], step: Step) -> str:
    return (
        f"{', '.join(dict.fromkeys(names))} reached the model: {step.call.agent.title} let no hook "
        "replace that result. Change it where it was issued."
    )
