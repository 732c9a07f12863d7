"""`rewrite`: replaces a regular expression in a field of the tool's input."""

from __future__ import annotations

import re
import shlex

from hookc_runtime.actions import Step
from hookc_runtime.command_patterns import matching_form
from hookc_runtime.placeholders import PLACEHOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def act(step: Step) -> None:
    updated = _rewritten(step.call.input, step.options["field"].split("."), step)
    if updated != step.call.input:
        step.answer.updated_input = updated


def _rewritten(value: Any, names: list[str], step: Step) -> Any:
    if isinstance(value, list):
        return [_rewritten(item, names, step) for item in value]
    if names and isinstance(value, dict) and names[0] in value:
        return {**value, names[0]: _rewritten(value[names[0]], names[1:], step)}
    if names or not isinstance(value, str):
        return value
    is_line = step.options["field"] == "command" and bool(step.call.command)

    def filled(found: re.Match[str]) -> str:
        text = step.values.value(found[1])
        return (shlex.quote(text) if is_line else text).replace("\\", "\\\\")

    pattern = re.compile(step.options["replace"])
    replacement = re.sub(PLACEHOLDER, filled, step.options["with"])
    if not is_line or not step.hit.commands:
        return pattern.sub(replacement, value)
    pieces, done = [], 0
    for start, end, form_start in sorted(set(_spans(step))):
        # Tried from the command's start, then from past its wrappers, so that ^ fits both.
        for at in (start, form_start) if start >= done else ():
            text = pattern.sub(replacement, value[at:end])
            if text != value[at:end]:
                pieces += [value[done:at], text]
                done = end
                break
    return "".join(pieces) + value[done:]


def _spans(step: Step) -> list[tuple[int, int, int]]:
    patterns = [p for one in step.hit.rule.get("match", []) for p in one.get("command", [])]
    spans = []
    for command in step.hit.commands:
        start, end = command.span
        form = matching_form(patterns, command)
        first = form.words[0].start if form and form.words else -1
        if start >= 0:
            spans.append((start, end, first if start <= first < end else start))
    return spans
