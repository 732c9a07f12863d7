"""Runs a rule's checks in each worktree and package, and says what still fails."""

from __future__ import annotations

import contextlib
import time

from hookc_runtime.actions.require.account import account_of
from hookc_runtime.actions.require.baseline import Baseline
from hookc_runtime.actions.require.check import Check
from hookc_runtime.actions.require.inputs import Inputs
from hookc_runtime.actions.step import Step
from hookc_runtime.base import state, system
from hookc_runtime.base.lock import Lock
from hookc_runtime.base.text import listed, printable
from hookc_runtime.model.answer import CheckResult
from hookc_runtime.records import passes
from hookc_runtime.shell.programs.arguments import arguments_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.options import Require

_SHOWN_FAILURES = 3  # packages whose output the model gets


def act(step: Step[Require]) -> None:
    if step.event.loops and step.facts.turn.awaits_background():
        return
    deadline = time.monotonic() + step.options["timeout"]
    for worktree in step.in_worktrees():
        with contextlib.closing(Baseline(worktree)) as baseline:
            checks = [Check(package, baseline, deadline) for package in worktree.in_packages()]
            if unsettled := [check for check in checks if not check.is_settled()]:
                _settle_alone(worktree, unsettled)
        _log(checks)
        _report(worktree, checks)


def _settle_alone(step: Step[Require], checks: list[Check]) -> None:
    """Two stops at once share one run: the second waits, and finds the first one's result."""
    lock = Lock(state.path_of("running/" + system.short_hash(step.key + step.root)))
    try:
        has_waited = lock.is_held()
        lock.__enter__()
    except OSError:  # then no result can be kept either
        _settle(step, checks)
        return
    try:
        if has_waited:
            step.observer.forget()
        _settle(step, [check for check in checks if not check.is_settled()])
    finally:
        lock.__exit__()


def _settle(step: Step[Require], checks: list[Check]) -> None:
    """The files are looked at once before all the runs, and once after."""
    for is_last in (False, True):  # the second round is on what the first one wrote
        if not checks:
            break
        before = step.observer.version(step.root)
        for check in checks:
            check.run()
        checks = [check for check in checks if not check.conclude(before, is_last)]
    passes.trim()


def _log(checks: list[Check]) -> None:
    for check in checks:
        for command in check.commands:
            if not (command in check.ran or command.failure or command.has_passed):
                continue
            failure, folder = command.failure, check.step.values.value("folder")
            by = "hookc" if failure or command.has_run else "memory"
            result = CheckResult(command.shown, by, failure is None, folder=folder)
            if failure:
                result.passed = False if failure.tests else None
                result.new = [name for name in failure.names if name not in failure.old]
                result.old = [name for name in failure.names if name in failure.old]
                result.is_old = bool(failure.tests) and failure.tests.keys() <= failure.old
            check.step.answer.note_check(result)


def _report(step: Step[Require], checks: list[Check]) -> None:
    failing = [(check.step, *pair) for check in checks for pair in check.failing]
    if not failing:
        _refuse_unchecked_commit(step)
        return
    failing.sort(key=lambda one: not one[2].is_new)
    texts = [account_of(*one) for one in failing[:_SHOWN_FAILURES]]
    if others := [package.values.value("folder") for package, *_ in failing[_SHOWN_FAILURES:]]:
        texts.append(f"It also fails in {listed(others)}.")
    about = failing[0][0] if len(failing) == 1 else step
    _block(about, printable("\n".join(texts)), is_new=failing[0][2].is_new)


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


def _block(step: Step[Require], text: str, is_new: bool = True) -> None:
    reason = step.options.get("reason", "")
    try:
        reason = step.text("reason")
    finally:  # a placeholder that cannot be filled must not weaken the denial
        step.say("deny", f"{reason}\n{text}".strip())
        remark = step.answer.remarks[-1]
        remark.counts_down = is_new
        remark.attempts = remark.attempts if is_new else 1
