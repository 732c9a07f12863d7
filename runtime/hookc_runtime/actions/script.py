"""`script`: runs the user's own hook script, and merges its answer as the client would read it."""

from __future__ import annotations

import time

from hookc_runtime.actions.step import Step
from hookc_runtime.base import process, shells
from hookc_runtime.matching.placeholders import payload_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.call import Call
    from hookc_runtime.model.options import Script


def act(step: Step[Script]) -> None:
    """A script takes one file a call, so for a patch it runs for each part."""
    answer, inputs = step.answer, {}
    earlier, deadline = answer.updated_input, time.monotonic() + step.options["timeout"]
    approvals, silent = len(answer.of_kind("allow")), False
    for call in step.calls:
        _run(step, call, deadline - time.monotonic())
        if answer.updated_input is not earlier and answer.updated_input is not None:
            inputs[id(call)], answer.updated_input = answer.updated_input, earlier
        silent |= len(answer.of_kind("allow")) == approvals
        approvals = len(answer.of_kind("allow"))
    step.change_inputs(inputs)
    if step.call.parts and (silent or len(step.calls) < len(step.call.parts)):
        answer.remarks = [r for r in answer.remarks if (r.kind, r.rule) != ("allow", step.name)]


def _run(step: Step[Script], call: Call, seconds: float) -> None:
    path, project = step.path("path"), step.facts.project
    shown = project.within(path, project.root) or path
    variables = call.agent.script_variables(step.facts.root)
    step.facts.files_may_have_changed()
    result = process.run(
        shells.script_argv(path), step.folder, payload_of(call), seconds, variables, True
    )
    result.seconds = step.options["timeout"]
    if result.status == 2:
        reason = result.errors.strip() or f"{shown} exited with 2."
        step.say("deny" if step.event.blocks else "warn", reason[-process.SHOWN_OUTPUT :])
    elif result.status != 0:
        raise RuntimeError(result.failure(shown))
    else:
        try:
            call.agent.heed_script(call, result.output, step.name, step.answer)
        except ValueError as error:
            raise RuntimeError(f"{shown} printed an answer that cannot be read: {error}") from None
