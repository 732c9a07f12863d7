"""`require`: blocks until a command has passed on the files as they are now."""

from __future__ import annotations

import time

from hookc_runtime.actions.step import Step
from hookc_runtime.base import process, state
from hookc_runtime.base.text import printable
from hookc_runtime.matching.facts import CHANGED
from hookc_runtime.matching.path_patterns import path_matches
from hookc_runtime.records import passes
from hookc_runtime.shell.line import File
from hookc_runtime.shell.walk.walker import read_line


def act(step: Step) -> None:
    options, facts = step.options, step.facts
    deadline = time.monotonic() + options["timeout"]
    for invocation in step.values.invocations(options["command"]):
        line = read_line(invocation.shown, step.folder, facts.project.home, facts.root)
        names = [passes.name_for_line(invocation.shown, line, step.folder)]
        names += (
            [passes.accepted_name(options["accept"], step.folder)] if "accept" in options else []
        )
        if (options["cache"] or not options["run"]) and any(_has_passed(n, step) for n in names):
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
        result = step.run(invocation, deadline - time.monotonic())
        result.seconds = options["timeout"]
        failure = printable(result.failure(invocation.shown))
        if result.status == 0 and options["cache"]:
            passes.record(names[:1], facts.fingerprint())
        elif result.status in process.CANNOT_START:
            step.answer.fail(step.name, failure, "ignore")
        elif result.status != 0:
            step.say("deny", failure)
        if result.status is None:
            return


def _has_passed(name: str, step: Step) -> bool:
    """Whether that pass is on record, and none of the rule's inputs has changed since."""
    facts, inputs, base = step.facts, step.options.get("inputs"), step.hit.rule.get("folder", "")
    changed = passes.changed_since(name, facts.root, facts.fingerprint)
    if changed is None or not inputs:
        return changed == []
    files = (File(f"{facts.root}/{name}", CHANGED) for name in changed)
    return not any(path_matches(inputs, file, facts.project, base, False) for file in files)
