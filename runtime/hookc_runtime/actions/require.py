"""`require`: blocks until a command has passed on the files as they are now."""

from __future__ import annotations

import time

from hookc_runtime.actions.step import Step
from hookc_runtime.base import process, state
from hookc_runtime.base.paths import stars_match
from hookc_runtime.base.text import printable
from hookc_runtime.matching.facts import CHANGED
from hookc_runtime.matching.path_patterns import path_matches
from hookc_runtime.records import passes
from hookc_runtime.shell.line import File
from hookc_runtime.shell.walk.walker import read_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.placeholders import Invocation

_ROOT = "the project's root"
_CLOCK_TICK = 2  # seconds, on the coarsest file systems


def act(step: Step) -> None:
    deadline = time.monotonic() + step.options["timeout"]
    for one in step.in_packages():
        for invocation in one.values.invocations(step.options["command"]):
            if not _check(one, invocation, deadline):
                return


def _check(step: Step, invocation: Invocation, deadline: float) -> bool:
    """False once the time is up."""
    options, facts, folder = step.options, step.facts, step.folder
    line = read_line(invocation.shown, folder, facts.project.home, facts.root)
    names = [passes.name_for_line(invocation.shown, line, folder)]
    if "accept" in options:
        names.append(passes.accepted_name(options["accept"], folder))
    names = [passes.with_report(name, options) for name in names]
    if (options["cache"] or not options["run"]) and any(_has_passed(n, step) for n in names):
        for name in [] if options["cache"] else names:
            state.forget(name)  # the agent's run counts once
        return True
    if not options["run"]:
        where = step.values.value("folder")
        report = (
            f" It must write {options['report']}, with a test run." if "report" in options else ""
        )
        _block(
            step,
            f"`{invocation.shown}` has not passed on the files as they are now. Run it from "
            f"{where if where != '.' else _ROOT}, as the last command of its line and with no pipe "
            f"after it.{report}",
        )
        return True
    status, failure = _run(step, invocation, deadline)
    if status in process.CANNOT_START:
        step.answer.fail(step.name, printable(failure), "ignore")
    elif failure:
        where = f"In {step.values.value('folder')}: " if "in" in options else ""
        _block(step, printable(where + failure))
    elif options["cache"]:
        passes.record(names[:1], facts.fingerprint())
    return status is not None


def _run(step: Step, invocation: Invocation, deadline: float) -> tuple[int | None, str]:
    """The exit status, and why it is no pass."""
    pattern, began = step.options.get("report"), time.time() - _CLOCK_TICK
    if pattern:
        from hookc_runtime.records import junit

        junit.make_stale(step.folder, pattern)
    result = step.run(invocation, deadline - time.monotonic())
    result.seconds = step.options["timeout"]
    failure = result.failure(invocation.shown) if result.status != 0 else ""
    if not pattern or result.status is None or result.status in process.CANNOT_START:
        return result.status, failure
    report = junit.Report(step.folder, pattern, began)
    if report.failed or (report.fault and not failure):
        return result.status, f"`{invocation.shown}` did not pass. {report.fault}"
    return result.status, f"{report.fault} {failure}".strip()


def _block(step: Step, text: str) -> None:
    reason = step.options.get("reason", "")
    try:
        reason = step.text("reason")
    finally:  # a placeholder that cannot be filled must not weaken the denial
        step.say("deny", f"{reason}\n{text}".strip())


def _has_passed(name: str, step: Step) -> bool:
    """Whether that pass is on record, and none of the rule's inputs has changed since."""
    facts, inputs, base = step.facts, step.options.get("inputs"), step.hit.rule.get("folder", "")
    changed = passes.changed_since(name, facts.root, facts.fingerprint)
    if changed and "report" in step.options:  # a report is no input, even if git does not ignore it
        pieces = ("*/" + step.options["report"].removeprefix("./")).split("*")
        changed = [name for name in changed if not stars_match(pieces, "/" + name)]
    if changed is None or not inputs:
        return changed == []
    files = (File(f"{facts.root}/{name}", CHANGED) for name in changed)
    return not any(path_matches(inputs, file, facts.project, base, False) for file in files)
