"""`require`: blocks until a command has passed on the files as they are now."""

from __future__ import annotations

import time

from hookc_runtime.actions.inputs import Inputs
from hookc_runtime.actions.step import Step
from hookc_runtime.base import process, state
from hookc_runtime.base.text import listed, printable
from hookc_runtime.records import passes
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.walk.walker import read_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.placeholders import Invocation
    from hookc_runtime.model.options import Require

_ROOT = "the project's root"


def act(step: Step[Require]) -> None:
    deadline = time.monotonic() + step.options["timeout"]
    for worktree in step.in_worktrees():
        said = len(step.answer.remarks)
        for one in worktree.in_packages():
            for invocation in one.values.invocations(step.options["command"]):
                if not _check(one, invocation, deadline):
                    return
        if not any(remark.kind == "deny" for remark in step.answer.remarks[said:]):
            _refuse_unchecked_commit(worktree)


def _check(step: Step[Require], invocation: Invocation, deadline: float) -> bool:
    """False once the time is up."""
    options, folder, inputs = step.options, step.folder, Inputs(step)
    line = read_line(invocation.shown, folder, step.facts.project.home, step.root)
    names = [passes.name_for_line(invocation.shown, line, folder)]
    if "accept" in options:
        names.append(passes.accepted_name(options["accept"], folder))
    names = [passes.with_report(name, options) for name in names]
    if (options["cache"] or not options["run"]) and any(map(inputs.are_as_recorded, names)):
        for name in [] if options["cache"] else names:
            state.forget(name)  # the agent's run counts once
        return True
    if not options["run"]:
        _ask_for_a_run(step, invocation)
        return True

    earlier: list[str] = []
    for _ in range(2):  # the second run is on what the first one wrote
        before = inputs.now()
        status, failure = _run(step, invocation, deadline)
        if status in process.CANNOT_START:
            step.answer.fail(step.name, printable(failure), "ignore")
            return True
        if failure:
            where = f"In {step.values.value('folder')}: " if "in" in options else ""
            _block(step, printable(where + failure))
            return status is not None
        changed = inputs.changed_since(before)
        if not changed:
            if options["cache"]:
                passes.record(names[:1], inputs.now())
            return True
        is_own_output, earlier = set(changed) <= set(earlier), changed
    if is_own_output:
        step.warn_once(
            f"`{invocation.shown}` writes {listed(changed)} anew each time, so it runs twice and "
            "its pass is not kept. Have git ignore that, or leave it out of `inputs`."
        )
    else:
        _block(step, f"{listed(changed)} changed while `{invocation.shown}` ran. Try again.")
    return True


def _ask_for_a_run(step: Step[Require], invocation: Invocation) -> None:
    where, report = step.values.value("folder"), step.options.get("report")
    _block(
        step,
        f"`{invocation.shown}` has not passed on the files as they are now. Run it from "
        f"{where if where != '.' else _ROOT}, as the last command of its line and with no pipe "
        "after it." + (f" It must write {report}, with a test run." if report else ""),
    )


def _run(step: Step[Require], invocation: Invocation, deadline: float) -> tuple[int | None, str]:
    """The exit status, and why it is no pass."""
    pattern = step.options.get("report")
    if pattern:
        from hookc_runtime.records import junit

        junit.make_stale(step.folder, pattern)
        stamps = junit.stamps_of(step.folder, pattern)
    before = Inputs(step).now()
    result = step.run(invocation, deadline - time.monotonic())
    result.seconds = step.options["timeout"]
    failure = result.failure(invocation.shown) if result.status != 0 else ""
    if not pattern or result.status is None or result.status in process.CANNOT_START:
        return result.status, failure
    report = junit.Report(step.folder, pattern, stamps)
    name = passes.name_for_report(step.folder, pattern, report.digest())
    if not report.fault and not failure:
        passes.record([name], Inputs(step).now(), before)
    elif report.is_stale and not failure and Inputs(step).are_as_recorded(name):
        return result.status, ""  # the runner found nothing to do, and left its last report
    if report.failed or (report.fault and not failure):
        return result.status, f"`{invocation.shown}` did not pass. {report.fault}"
    return result.status, f"{report.fault} {failure}".strip()


def _refuse_unchecked_commit(step: Step[Require]) -> None:
    """The check saw the files. A commit takes the index, which may hold other versions."""
    for command in step.hit.commands if step.call.event == "PreToolUse" else ():
        if arguments_of(command.forms[-1]).key == "git commit":
            from hookc_runtime.matching.commits import staged_but_changed

            stale = Inputs(step).among(staged_but_changed(command, step.facts, step.root))
            if stale:
                _block(
                    step,
                    f"The check passed on {listed(stale)} as it is now, but another version is "
                    "staged. Stage it again with `git add`, then commit.",
                )
                return


def _block(step: Step[Require], text: str) -> None:
    reason = step.options.get("reason", "")
    try:
        reason = step.text("reason")
    finally:  # a placeholder that cannot be filled must not weaken the denial
        step.say("deny", f"{reason}\n{text}".strip())
