"""`require`: blocks until a command has passed on the files as they are now."""

from __future__ import annotations

import time

from hookc_runtime import passes, process, state
from hookc_runtime.actions import Step
from hookc_runtime.placeholders import printable


def act(step: Step) -> None:
    options = step.options
    deadline = time.monotonic() + options["timeout"]
    for invocation in step.values.invocations(options["command"]):
        names = [passes.name_for_line(invocation.shown, step)]
        names += [passes.accepted_name(step)] if "accept" in options else []
        if (options["cache"] or not options["run"]) and any(passes.stands(n, step) for n in names):
            for name in [] if options["cache"] else names:
                state.forget(name)  # the agent's run counts once
            continue
        if not options["run"]:
            where = step.hit.rule.get("folder") or "the project's root"
            step.say(
                "deny",
                f"`{invocation.shown}` has not passed on the files as they are now. Run it from "
                f"{where}, as the last command of its line and with no pipe after it.",
            )
            continue
        result = process.invoke(invocation, step.folder, step.payload, deadline - time.monotonic())
        result.seconds = options["timeout"]
        failure = printable(result.failure(invocation.shown))
        if result.status == 0 and options["cache"]:
            passes.record(names[:1], step.call.root)
        elif result.status in process.CANNOT_START:
            step.answer.fail(step.name, failure, "ignore")
        elif result.status != 0:
            step.say("deny", failure)
        if result.status is None:
            return
