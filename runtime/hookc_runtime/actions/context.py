"""`context`: tells the model, once unless `repeat` is set."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.model.answer import MAX_CONTEXT
from hookc_runtime.records import marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.options import Context


def act(step: Step[Context]) -> None:
    text = _text(step).strip()
    if not text:
        return
    if len(text) > MAX_CONTEXT:
        text = text[: MAX_CONTEXT - 30] + "\n[cut by hookc: too long]"
    sent = step.answer.context
    if sent and len(sent) + len(text) + 2 > MAX_CONTEXT:
        # Left unclaimed, so that it goes out next time instead of being cut off for good.
        step.say("warn", f"held back: one answer carries {MAX_CONTEXT:,} characters of context")
    elif step.dry or step.options["repeat"] or marks.is_new_context(step.call, step.rules.id, text):
        step.say("context", text)


def _text(step: Step[Context]) -> str:
    if "file" in step.options:
        with open(step.path("file"), encoding="utf-8-sig", errors="replace") as file:
            return file.read(2 * MAX_CONTEXT)
    if "command" not in step.options:
        return step.text("text")
    if step.dry:
        return f"(the output of `{step.options['command']['text']}`)"
    texts = []
    invocations = step.values.invocations(step.options["command"])
    for invocation in invocations:
        seconds = step.options["timeout"] / len(invocations)
        result = step.run(invocation, seconds, is_hook=True)
        if result.status != 0:
            raise RuntimeError(result.failure(invocation.shown))
        texts.append(result.output)
    return "".join(texts)
