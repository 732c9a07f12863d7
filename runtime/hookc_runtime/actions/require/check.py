"""A rule's commands in one folder: what is on record of them, running them, and recording that."""

from __future__ import annotations

import time

from hookc_runtime.actions.require.inputs import Inputs
from hookc_runtime.base import process, state
from hookc_runtime.base.text import listed, printable
from hookc_runtime.records import failures, passes
from hookc_runtime.records.failures import Failure
from hookc_runtime.shell.walk.walker import read_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.actions.step import Step
    from hookc_runtime.matching.placeholders import Invocation
    from hookc_runtime.model.options import Require
    from hookc_runtime.repo.versions import Version

_OLD = "Mend it only if that was your task. Otherwise say so, and stop."


class _Command:
    """`name` is that of its records. An accepted run of the agent's has one of its own."""

    def __init__(self, step: Step[Require], invocation: Invocation, report: str) -> None:
        self.invocation, self.report = invocation, report
        line = read_line(invocation.shown, step.folder, step.facts.project.home, step.root)
        own = passes.name_for_line(invocation.shown, line, step.folder)
        self.name = passes.with_report(own, report)
        self.has_passed = False


class Check:
    def __init__(self, step: Step[Require]) -> None:
        self.step, self._options, self._inputs = step, step.options, Inputs(step)
        listed_commands = step.options["command"]
        reporting = passes.reporting_among(listed_commands, step.options.get("report", ""))
        self._commands = [
            _Command(step, invocation, step.options.get("report", "") if one is reporting else "")
            for one in listed_commands
            for invocation in step.values.invocations(one)
        ]
        self.failure: Failure | None = None
        self._failed: _Command | None = None
        self._passed: list[str] = []  # the records to make, if the inputs stand
        self._changed: list[str] = []  # the inputs that changed during the last run

    def is_settled(self) -> bool:
        """Whether the records tell the outcome, so that nothing need run."""
        options = self._options
        if not options["cache"] and options["run"]:
            return not self._commands
        accepted = passes.accepted_name(options.get("accept", []), self.step.folder)
        if "accept" in options and self._has_passed(
            passes.with_report(accepted, options.get("report", ""))
        ):
            return True
        for command in self._commands:
            command.has_passed = command.has_passed or self._has_passed(command.name)
            if not command.has_passed:
                self._failed = command
                self.failure = failures.recalled(command.name, self._inputs.are_as_recorded)
                if not options["run"]:
                    self.failure = self.failure or Failure(self._request_for(command))
                return self.failure is not None
        return True

    def _has_passed(self, name: str) -> bool:
        has_passed = self._inputs.are_as_recorded(name)
        if not self._options["cache"]:
            state.forget(name)  # the agent's run counts once
        return has_passed

    def _request_for(self, command: _Command) -> str:
        where = self.step.values.value("folder")
        return (
            f"`{command.invocation.shown}` has not passed on the files as they are now. "
            + "Run it from "
            + (where if where != "." else "the project's root")
            + ", as the last command of its line"
            + (
                f". It must write {command.report}, with a test run."
                if command.report
                else " and with no pipe after it."
            )
        )

    def run(self, deadline: float) -> None:
        """In their order, up to the first that fails."""
        self.failure, self._passed = None, []
        for command in self._commands:
            if command.has_passed:
                continue
            self._failed, self.failure = command, self._run_with_retries(command, deadline)
            if self.failure:
                return

    def _run_with_retries(self, command: _Command, deadline: float) -> Failure | None:
        first = failure = self._run_once(command, deadline)
        for _ in range(self._options["retries"]):
            if failure and failure.is_sure:
                failure = self._run_once(command, deadline)
        if first and not failure:
            which = f" Flaky: {listed(first.tests)}." if first.tests else " It is flaky."
            self.step.say(
                "warn", f"`{command.invocation.shown}` failed, and passed on a retry.{which}"
            )
        return failure

    def _run_once(self, command: _Command, deadline: float) -> Failure | None:
        step, shown = self.step, command.invocation.shown
        if command.report:
            from hookc_runtime.records import junit

            junit.make_stale(step.folder, command.report)
            stamps = junit.stamps_of(step.folder, command.report)
        if time.monotonic() >= deadline:
            return Failure(f"`{shown}` did not run: the time was up.", is_sure=False)
        result = step.run(command.invocation, deadline - time.monotonic())
        result.seconds = self._options["timeout"]
        text = result.failure(shown) if result.status != 0 else ""
        if result.status in process.CANNOT_START:
            step.answer.fail(step.name, printable(text), "ignore")
            return None
        if result.status is None or result.status < 0:
            return Failure(text, is_sure=False)
        if command.report:
            report = junit.Report(step.folder, command.report, stamps)
            seen = passes.name_for_report(step.folder, command.report, report.digest())
            # A runner that finds nothing to do may leave its last report.
            is_reused = report.is_stale and not text and self._inputs.are_as_recorded(seen)
            if report.failed or (report.fault and not text and not is_reused):
                return Failure(f"`{shown}` did not pass. {report.fault}", report.failing)
            if text:
                return Failure(f"{report.fault} {text}".strip())
            self._passed.append(seen)
        self._passed += [command.name] if self._options["cache"] and not text else []
        return Failure(text) if text else None

    def conclude(self, before: Version, is_last: bool) -> bool:
        """Records the outcome if the inputs stood still. False if it must run again."""
        earlier, self._changed = self._changed, self._inputs.changed_since(before)
        if self.failure and not self.failure.is_sure:
            return True
        if not self._changed:
            self._record()
        elif not is_last:
            for command in self._commands:
                command.has_passed = False
            return False
        elif self._failed and not self.failure:
            self._explain_changes(self._failed.invocation.shown, set(self._changed) <= set(earlier))
        return True

    def _explain_changes(self, shown: str, is_own_output: bool) -> None:
        names = listed(self._changed)
        if is_own_output:
            self.step.warn_once(
                f"`{shown}` writes {names} anew each time, so it runs twice and its pass is not "
                "kept. Have git ignore that, or leave it out of `inputs`."
            )
        else:
            self.failure = Failure(
                f"{names} changed while `{shown}` ran. Try again.", is_sure=False
            )

    def _record(self) -> None:
        now, facts = self._inputs.now(), self.step.facts
        passes.record(self._passed, now)
        failed = self._failed if self.failure else None
        mended = self._commands[: self._commands.index(failed)] if failed else self._commands
        failures.forget(facts.project.root, [command.name for command in mended])
        if failed and self.failure:
            failures.record(
                facts.project.root, failed.name, self.failure, now, self._options["cache"]
            )
            facts.turn.note_failing(self.failure.tests)

    def _known_before(self) -> list[str] | None:
        """The tests that failed when the turn began. None if the check was not known to fail."""
        if not (self._failed and self.failure and self.failure.is_sure and self.step.event.loops):
            return None
        return self.step.facts.turn.failing_at_start().get(self._failed.name)

    @property
    def is_old(self) -> bool:
        known = self._known_before()
        if known is None or self.failure is None:
            return False
        return set(self.failure.tests) <= set(known) and bool(known) == bool(self.failure.tests)

    def account(self) -> str:
        assert self.failure
        where = f"In {self.step.values.value('folder')}: " if "in" in self._options else ""
        text = self.failure.text if not self._options["run"] else where + self.failure.text
        if self.is_old:
            return f"This failure is old: it was there before this turn. {_OLD}\n{text}"
        known = set(self._known_before() or ())
        if old := [name for name in self.failure.tests if name in known]:
            new = [name for name in self.failure.tests if name not in known]
            text += (
                f"\nNew in this turn: {listed(new)}.\nOld, and not yours to mend: {listed(old)}."
            )
        return text
