"""A rule's commands in one folder: what is on record of them, running them, and recording that."""

from __future__ import annotations

import time

from hookc_runtime.actions.require.blame import Blame
from hookc_runtime.actions.require.command import CheckCommand, typed
from hookc_runtime.actions.require.inputs import Inputs
from hookc_runtime.base import process, state
from hookc_runtime.base.text import listed, printable
from hookc_runtime.records import failures, junit, passes
from hookc_runtime.records.calls import calls_so_far
from hookc_runtime.records.failures import Failure, Remembered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.actions.require.baseline import Baseline
    from hookc_runtime.actions.step import Step
    from hookc_runtime.matching.placeholders import Invocation
    from hookc_runtime.model.options import Require
    from hookc_runtime.repo.versions import Version


class Check:
    """Its commands run in their order, up to the first whose failure is new."""

    def __init__(self, step: Step[Require], baseline: Baseline, deadline: float) -> None:
        self.step, self._options, self._inputs = step, step.options, Inputs(step)
        self._blame, self._deadline = Blame(step, baseline, deadline), deadline
        listed_commands, report = step.options["command"], step.options.get("report", "")
        reporting = passes.reporting_among(listed_commands, report)
        self.commands = [
            CheckCommand(step, invocation, report if one is reporting else "")
            for one in listed_commands
            for invocation in step.values.invocations(one)
        ]
        self.ran: list[CheckCommand] = []  # in the latest round
        self._passed: list[str] = []  # the records to make, if the inputs stand
        self._changed: list[str] = []  # the inputs that changed during the last run

    @property
    def failing(self) -> list[tuple[CheckCommand, Failure]]:
        return [(one, one.failure) for one in self.commands if one.failure]

    def is_settled(self) -> bool:
        """Whether the records tell the outcome, so that nothing need run."""
        options = self._options
        if not options["cache"] and options["run"]:
            return not self.commands
        accepted = passes.accepted_name(options.get("accept", []), self.step.folder)
        if "accept" in options and self._has_passed(
            passes.with_report(accepted, options.get("report", ""))
        ):
            self._forgive(self.commands)
            return True
        for command in self.commands:
            if command.has_passed or any(map(self._has_passed, command.names)):
                self._forgive([command])
                continue
            command.failure = self._recalled(command) if options["run"] else self._request(command)
            if not command.failure or command.failure.is_new:
                return command.failure is not None
        return True

    def _forgive(self, commands: list[CheckCommand]) -> None:
        for command in commands:
            command.has_passed, command.failure = True, None
            self._blame.forgive(command)

    def _has_passed(self, name: str) -> bool:
        has_passed = self._inputs.are_as_recorded(name)
        if not self._options["cache"]:
            state.forget(name)  # the agent's run counts once
        return has_passed

    def _recalled(self, command: CheckCommand) -> Failure | None:
        """Any call, or the person between two turns, may have mended what is in no input."""
        last = Remembered(command.names[0])
        if last.calls != calls_so_far() or last.time < self.step.facts.turn.last_prompt:
            return None
        if not self._inputs.are_as_recorded(last.name):
            return None
        self._blame.judge(command, last.failure)
        return last.failure

    def _request(self, command: CheckCommand) -> Failure:
        where = self.step.values.value("folder")
        where = where if where != "." else "the project's root"
        how = " and with no pipe after it."
        if command.report:
            how = f". It must write {command.report}, with a test run."
        return Failure(
            f"`{command.shown}` has not passed on the files as they are now. "
            f"Run it from {where}, as the last command of its line{how}"
        )

    def run(self) -> None:
        self._passed, self.ran = [], []
        for command in self.commands:
            if not (command.has_passed or command.failure):
                self.ran.append(command)
                command.has_run = True
                command.failure = self._run_and_judge(command)
            if command.failure and command.failure.is_new:
                return

    def _run_and_judge(self, command: CheckCommand) -> Failure | None:
        failure = self._run_with_retries(command)
        if failure and failure.has_stopped and command.runner and command.runner.runner.to_the_end:
            if self._blame.are_named_ones_old(command, failure):  # they could hide a new one
                failure = self._run_once(command, typed(command.runner.to_the_end())) or failure
        if failure:
            self._blame.judge(command, failure)
        return failure

    def _run_with_retries(self, command: CheckCommand) -> Failure | None:
        first = failure = self._run_once(command, command.invocation)
        for _ in range(self._options["retries"]):
            if failure and failure.is_sure:
                failure = self._run_once(command, command.invocation)
        if first and not failure:
            which = f" Flaky: {listed(first.names)}." if first.names else " It is flaky."
            self.step.say("warn", f"`{command.shown}` failed, and passed on a retry.{which}")
        return failure

    def _run_once(self, command: CheckCommand, invocation: Invocation) -> Failure | None:
        step, seconds = self.step, self._deadline - time.monotonic()
        if seconds <= 0:
            return Failure(f"`{command.shown}` did not run: the time was up.", is_sure=False)
        stamps = junit.make_stale(step.folder, command.report) if command.report else {}
        result = step.run(invocation, seconds)
        result.seconds = self._options["timeout"]
        if result.status in process.CANNOT_START:
            step.answer.fail(step.name, printable(result.failure(command.shown)), "ignore")
            self.ran.remove(command)
            return None
        if result.status is None or result.status < 0:
            return Failure(result.failure(command.shown), is_sure=False)
        names, report = command.names[:1] if self._options["cache"] else [], None
        if command.report:
            report = junit.Report(step.folder, command.report, stamps, result.status == 0)
            names.append(passes.name_for_report(step.folder, command.report, report.digest()))
            # A runner that finds nothing to do may leave its last report.
            if report.is_stale and not result.status and self._inputs.are_as_recorded(names[-1]):
                report = None
        failure = command.failure_in(result, report, step.root)
        self._passed += [] if failure else names
        return failure

    def conclude(self, before: Version, is_last: bool) -> bool:
        """Records the outcome if the inputs stood still. False if it must run again."""
        earlier, self._changed = self._changed, self._inputs.changed_since(before)
        if any(not failure.is_sure for _, failure in self.failing):
            return True
        if not self._changed:
            self._record()
        elif not is_last:
            for command in self.commands:
                command.has_passed, command.failure = False, None
            return False
        elif self.ran and not self.failing:
            self._explain_changes(self.ran[-1], set(self._changed) <= set(earlier))
        return True

    def _explain_changes(self, command: CheckCommand, is_own_output: bool) -> None:
        names = listed(self._changed)
        if is_own_output:
            self.step.warn_once(
                f"`{command.shown}` writes {names} anew each time, so it runs twice and its pass "
                "is not kept. Have git ignore that, or leave it out of `inputs`."
            )
        else:
            text = f"{names} changed while `{command.shown}` ran. Try again."
            command.failure = Failure(text, is_sure=False)

    def _record(self) -> None:
        now, facts = self._inputs.now(), self.step.facts
        passes.record(self._passed, now)
        self._forgive([one for one in self.ran if not one.failure])
        failures.forget(facts.project.root, [c.names[0] for c in self.commands if c.has_passed])
        for command, failure in self.failing:
            failures.note(facts.project.root, command.names[0], failure)
            facts.turn.note_failing(failure.names)
            if self._options["cache"] and not failure.is_remembered:
                failures.remember(command.names[0], failure, now, calls_so_far())
