"""`run`: a side effect. Only a failure is reported."""

from __future__ import annotations

import time

from hookc_runtime.actions.step import Step
from hookc_runtime.base import process

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.options import Run


def act(step: Step[Run]) -> None:
    deadline = time.monotonic() + step.options["timeout"]

    def failures() -> list[str]:
        return [failure for one in step.in_packages() for failure in _failures(one, deadline)]

    if step.options["background"]:
        process.detach(failures)
        return
    for failure in failures():
        step.report(failure)


def _failures(step: Step[Run], deadline: float) -> list[str]:
    """A list of commands ends at the first that fails. `timeout` is for all of them together."""
    where = f"In {step.values.value('folder')}: " if "in" in step.options else ""
    for command in step.options["command"]:
        failures = []
        for invocation in step.values.invocations(command, existing=True):
            left = deadline - time.monotonic()
            result = step.run(invocation, left)
            result.seconds = step.options["timeout"]
            if result.status in process.CANNOT_START and step.event.loops:
                raise RuntimeError(result.failure(invocation.shown))  # the agent is not held for it
            if result.status != 0:
                failures.append(where + result.failure(invocation.shown))
            if result.status is None:
                break
        if failures:
            return failures
    return []
