"""One command of a check: the names of its records, and what a run of it has shown."""

from __future__ import annotations

from hookc_runtime.base import paths, process, system
from hookc_runtime.base.globs import parsed
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.placeholders import Invocation
from hookc_runtime.records import junit, passes
from hookc_runtime.records.failures import REST, Failure
from hookc_runtime.runners.commands import TRACEABLE, RunnerCommand, runner_command
from hookc_runtime.runners.output import FailedTest, Reading, digest_of, plain
from hookc_runtime.shell.syntax.braces import spellings_of
from hookc_runtime.shell.walk.walker import read_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.actions.step import Step
    from hookc_runtime.model.options import Require


class CheckCommand:
    """`names` are those of the records that prove a pass. Its own runs go under the first."""

    def __init__(self, step: Step[Require], invocation: Invocation, report: str) -> None:
        self._step, self.report = step, report
        self.key = system.short_hash(f"{step.key} {step.folder} {invocation.source}")
        self._take(invocation)
        if self.runner and self.runner.is_related and not self._are_traceable(self.runner):
            self._take(typed(self.runner.whole(invocation.arguments)))
        self.has_passed = self.has_run = False
        self.failure: Failure | None = None

    def _take(self, invocation: Invocation) -> None:
        step, home = self._step, self._step.facts.project.home
        self.invocation, self.shown = invocation, invocation.shown
        self.line = line = read_line(self.shown, step.folder, home, step.root)
        self.names = [passes.name_for_line(self.shown, line, step.folder)]
        self.runner = None  # if the line is nothing but a runner's command
        steps = [one for one in line.must_succeed if one.forms[0].program != "cd"]
        if len(line.must_succeed) == len(line.commands) and len(steps) == 1:
            if runner := runner_command(steps[0], home, step.root):
                self.names.append(passes.name_of(runner.identity(invocation.arguments)))
                self.runner = runner if len(line.commands) == 1 and not steps[0].redirects else None
        self.names = [passes.with_report(name, self.report) for name in self.names]

    def _are_traceable(self, runner: RunnerCommand) -> bool:
        """No test imports a lock file, the runner's settings, or a file that is gone."""
        globs = [parsed(one) for text in runner.runner.settings for one in spellings_of(text)]
        return all(
            regex(TRACEABLE).fullmatch(name)
            and system.is_file(paths.absolute(self._step.folder, name))
            and not any(glob.matches([paths.name("/" + name)], lambda: False) for glob in globs)
            for name in self.invocation.arguments
        )

    def failure_in(
        self, result: process.Result, report: junit.Report | None, root: str
    ) -> Failure | None:
        """Of a run that has ended by itself, in that copy of the project. None for a pass."""
        output = plain(result.output)
        for spelling in sorted({root, paths.resolved(root)}, key=len, reverse=True):
            output = output.replace(spelling, ".")
        reading = Reading(output, self.runner.runner if self.runner else None)
        if report and report.failed:
            failure = Failure(f"`{self.shown}` did not pass. {report.fault}", report.tests(root))
            if len(reading.tests) > report.failed:  # such as a file that did not load
                failure.tests.update(reading.tests)
        elif result.status:
            text = f"{report.fault if report else ''} {result.failure(self.shown)}".strip()
            failure = Failure(text, reading.tests)
        elif report and report.fault:
            return Failure(f"`{self.shown}` did not pass. {report.fault}")
        elif self._ran_nothing(reading):
            failure = Failure(f"`{self.shown}` ran no test.")
        else:
            return None
        failure.has_stopped = reading.has_stopped
        is_named = reading.names_all or bool(report and report.names_all)
        if not is_named or reading.has_stopped or len(result.output) >= process.KEPT_OUTPUT // 2:
            # A check that prints nothing could be failing for any reason.
            failure.tests[REST] = FailedTest("", digest_of(output) if output.strip() else "")
        elif reading.runners and not self.runner:  # another of its commands may have failed too
            failure.tests[REST] = FailedTest("", digest_of(_rest_of(reading)))
        return failure

    def _ran_nothing(self, reading: Reading) -> bool:
        if not self.runner or self.runner.is_related or "passWithNoTests" in self.shown:
            return False
        return bool(reading.runners) and not reading.passed


def _rest_of(reading: Reading) -> str:
    """What was printed after the tests, less the runner's own list of them."""
    files = {test.file for test in reading.tests.values() if test.file}
    lines = reading.rest.splitlines()
    return "\n".join([line for line in lines if not any(file in line for file in files)])


def typed(line: str) -> Invocation:
    return Invocation(line, {}, [], line)
