"""`mask`: replaces the secrets in a tool's result, or says which ones got out."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base import jsonio
from hookc_runtime.base.regex import regex
from hookc_runtime.model.answer import withheld
from hookc_runtime.shell.programs.catalogue import row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.secrets.formats import Entry
    from hookc_runtime.secrets.known import Found

MAX_RESULT = 16 * 2**20
_BETWEEN = "\0"  # no secret holds it
_LABELS = ("type", "mode", "status", "mimeType", "media_type")  # a client may insist on these


def act(step: Step) -> None:
    """One search serves all of a scope's `mask` rules, whose options are put together."""
    if step.facts.found.setdefault("masked by", step.name) != step.name:
        return
    call = step.call
    result, can_replace = call.agent.result_of(call), call.agent.can_replace(call, call.event)
    try:
        texts = jsonio.texts_in(result)
        if sum(map(len, texts)) > MAX_RESULT:
            raise ValueError(f"it is larger than {MAX_RESULT >> 20} MB")
        found = step.facts.secrets.find(_BETWEEN.join(texts), _fetched(texts, step.facts))
    except Exception as error:
        if can_replace:
            step.answer.result = _emptied(result, withheld(error))
        raise
    if not found:
        step.is_idle = True
    elif can_replace:
        step.answer.result = _mapped(result, _masker(found))
    else:
        _tell_of(found, step)


def _fetched(texts: list[str], facts: Facts) -> list[Entry]:
    """Most lines name no program that fetches secrets, and are not parsed."""
    line = facts.call.command
    if not any(row_of(word).prints_secrets for word in set(regex(r"[\w-]+").findall(line))):
        return []
    from hookc_runtime.matching.printing import what_is_fetched
    from hookc_runtime.secrets.fetched import fetched_in

    part = what_is_fetched(facts)
    return [one for text in texts for one in fetched_in(text, line, part == "all")] if part else []


def _masker(found: list[Found]) -> Callable[[str], str]:
    """To be called with each text in turn."""
    waiting, offset = found[::-1], 0

    def masked(text: str) -> str:
        nonlocal offset
        pieces, at = [], 0
        while waiting and waiting[-1].start < offset + len(text):
            one = waiting[-1]
            pieces += [text[at : max(one.start - offset, 0)], one.mask]
            at = one.end - offset
            if at > len(text):  # base64 that goes on in the next text
                break
            waiting.pop()
        offset += len(text) + len(_BETWEEN)
        return "".join([*pieces, text[at:]])

    return masked


def _mapped(value: object, change: Callable[[str], str]) -> object:
    if isinstance(value, dict):
        return {key: _mapped(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_mapped(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def _emptied(value: object, notice: str) -> object:
    """In the same shape, which the client checks."""
    if isinstance(value, dict):
        return {k: item if k in _LABELS else _emptied(item, notice) for k, item in value.items()}
    if isinstance(value, list):
        return [_emptied(item, notice) for item in value[:1]]
    return notice if isinstance(value, str) and value else value


def _tell_of(found: list[Found], step: Step) -> None:
    names = ", ".join(dict.fromkeys([one.mask[len("[hookc:") : -1] for one in found]))
    news = f"{names} reached the model: {step.call.agent.title} lets no hook replace this result."
    step.say("warn", f"{news} Change it where it was issued.")
    step.say("context", f"[{step.name}] {news} Never repeat it, and tell the user to change it.")
