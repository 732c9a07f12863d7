"""`rewrite`: replaces a regular expression in a field of the tool's input."""

from __future__ import annotations

import re
import shlex

from hookc_runtime.actions.step import Step
from hookc_runtime.matching.command_patterns import matching_form
from hookc_runtime.matching.placeholders import PLACEHOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.model.options import Rewrite


def act(step: Step[Rewrite]) -> None:
    names = step.options["field"].split(".")
    pairs = [(call, _rewritten(call.input, names, step)) for call in step.calls]
    step.change_inputs({id(call): updated for call, updated in pairs if updated != call.input})


def _rewritten(value: Any, names: list[str], step: Step[Rewrite]) -> Any:
    if isinstance(value, list):
        return [_rewritten(item, names, step) for item in value]
    if names and isinstance(value, dict) and names[0] in value:
        return {**value, names[0]: _rewritten(value[names[0]], names[1:], step)}
    if names or not isinstance(value, str):
        return value
    is_line = step.options["field"] == "command" and bool(step.call.command)
    is_line = is_line and not step.call.is_guess

    pattern = re.compile(step.options["replace"])
    template = re.split(PLACEHOLDER, step.options["with"])

    def replaced(text: str) -> str:
        result, done = "", 0
        for found in pattern.finditer(text):
            result, done = result + text[done : found.start()], found.end()
            for index, piece in enumerate(template):
                if index % 2 == 0:  # a backslash before a placeholder is only a backslash
                    result += found.expand(re.sub(r"(?<!\\)((?:\\\\)*\\)\Z", r"\1\\", piece))
                else:
                    given = step.values.value(piece)
                    result += _as_word(given, result) if is_line else given
        return result + text[done:]

    if not is_line or not step.hit.commands:
        return replaced(value)
    pieces, done = [], 0
    for start, end, form_start in sorted(set(_spans(step))):
        # Tried from the command's start, then from past its wrappers, so that ^ fits both.
        for at in (start, form_start) if start >= done else ():
            text = replaced(value[at:end])
            if text != value[at:end]:
                pieces += [value[done:at], text]
                done = end
                break
    return "".join(pieces) + value[done:]


def _as_word(text: str, before: str) -> str:
    """The text as the shell will take it literally, after this much of a line."""
    quoted = shlex.quote(text)
    closed = re.sub(r"""(?s)\\.|'[^']*'|"(?:\\.|[^"\\])*"|(['"]).*""", r"\1", before)
    quote = closed[-1] if closed.endswith(("'", '"')) else ""
    return text if quoted == text else quote + quoted + quote


def _spans(step: Step[Rewrite]) -> list[tuple[int, int, int]]:
    patterns = [p for one in step.hit.rule.get("match", []) for p in one.get("command", [])]
    spans = []
    for command in step.hit.commands:
        start, end = command.span
        form = matching_form(patterns, command)
        first = form.words[0].start if form and form.words else -1
        if start >= 0:
            spans.append((start, end, first if start <= first < end else start))
    return spans
