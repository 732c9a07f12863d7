"""A line of the agent's, as a run of a check: which check it is, and what could prove a pass."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.matching.command_patterns import shortfall
from hookc_runtime.matching.sides import EXCUSES
from hookc_runtime.matching.writing import leaves_running, only_reads
from hookc_runtime.records import passes
from hookc_runtime.runners.commands import RunnerCommand, is_transparent, runner_command
from hookc_runtime.shell.line import Command, Form, Line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.actions.step import Step
    from hookc_runtime.model.options import Require
    from hookc_runtime.runners.output import Reading

_LONGEST_CHAIN = 8
_PIPEFAIL = r"\s*set(?: -[eux]+)* -[eux]*o pipefail\s*(?:;|&&|\n)"
_KEEPS_THE_END = r"cat|tail(?: -n| --lines)?(?: ?[-=+]?\d+)?|tee(?: [^-]\S*)*"


class OwnRun:
    def __init__(self, step: Step[Require]) -> None:
        self._step, self._facts = step, step.facts
        self._line = line = step.facts.line or Line()
        self.commands = line.commands
        self.ending = line.must_succeed  # the line's last commands, less a `| tail`
        self.is_status_its_own = True  # the line's status is theirs
        self._filters: list[Command] = []
        pipeline = line.must_succeed[-1].pipeline if line.must_succeed else []
        if pipeline and all(self._only_passes_on(one) for one in pipeline[1:]):
            settings = [one for one in line.commands if one.forms[-1].program == "set"]
            has_pipefail = len(settings) == 1 and regex(_PIPEFAIL).match(step.call.command)
            self.ending, self._filters = [*line.must_succeed[:-1], pipeline[0]], pipeline[1:]
            self.is_status_its_own = bool(has_pipefail)
        # Nothing before the last command may have changed what it does, as `export` can.
        is_plain = self.ending and not line.uncertainty
        self._last = (
            self.ending[-1] if is_plain and line.alters_shell in ([], self.ending[-1:]) else None
        )
        self.runner = self._runner_of(self._last) if self._last else None

    @property
    def text(self) -> str:
        return self.ending[-1].text if self.ending else self._step.call.command

    def _only_passes_on(self, command: Command) -> bool:
        return command.forms[-1].program == "tee" or only_reads(command, self._facts)

    def _runner_of(self, command: Command) -> RunnerCommand | None:
        return runner_command(command, self._facts.project.home, self._step.root)

    def names(self, has_succeeded: bool) -> list[str]:
        """Of the records of all the checks that the line may be a run of."""
        options, call = self._step.options, self._step.call
        if not (self.is_status_its_own or self.runner or "report" in options):
            return []
        if "accept" in options:
            forms = _unwrapped(self._last) if self._last else []
            return [passes.accepted_name(options["accept"], f.cwd) for f in forms if self._fits(f)]
        if "command" in options:
            runner = self.runner
            return [passes.name_of(runner.identity())] if runner and self._is_wanted(runner) else []
        names = [passes.name_of([(call.command.strip(), call.cwd)])] if has_succeeded else []
        for form in _unwrapped(self._last) if self._last else ():
            names.append(passes.name_of(passes.steps_of([Command([form])])))
        return [*dict.fromkeys(names + self._names_as_a_chain())]

    def _fits(self, form: Form) -> bool:
        assert self._last
        patterns = self._step.options["accept"]
        return any(not shortfall(pattern, form, self._last, EXCUSES) for pattern in patterns)

    def _is_wanted(self, runner: RunnerCommand) -> bool:
        """Whether it is one of the rule's commands in another spelling, or all of a related run."""
        from hookc_runtime.shell.walk.walker import read_line

        step, folders = self._step, {self.ending[-1].forms[0].cwd, self._step.folder}
        for text in [regex(r"\{\{.*?\}\}").sub("", one["text"]) for one in step.options["command"]]:
            for folder in folders:
                last = read_line(text, folder, self._facts.project.home, step.root).commands[-1:]
                wanted = self._runner_of(last[0]) if last else None
                if wanted and wanted.identity([]) == runner.identity():
                    return True
        return False

    def _names_as_a_chain(self) -> list[str]:
        line, ending = self._line, self.ending
        if not ending or ending[-1].forms[0].program == "cd":
            return []
        ends = [ending[-length:] for length in range(1, _LONGEST_CHAIN + 1)]
        ends = [end for end in ends if all(command in end for command in line.alters_shell)]
        whole = [end for end in ends if not line.uncertainty or len(end) == len(line.commands)]
        return [passes.name_of(passes.steps_of(end)) for end in whole]

    def has_ended(self) -> bool:
        """By itself, and not by a timeout or an interruption."""
        payload = self._step.call.payload
        response, stopped = payload.get("tool_response"), ("interrupted", "timedOutAfterMs")
        if isinstance(response, dict) and any(map(response.get, stopped)):
            return False
        if payload.get("is_interrupt") or "timed out" in str(payload.get("error", "")):
            return False
        return not leaves_running(self._facts)

    def reading(self) -> Reading:
        from hookc_runtime.runners.output import Reading

        call = self._step.call
        result = call.agent.result_of(call)
        if isinstance(result, dict):
            result = "\n".join([str(result.get(key) or "") for key in ("stdout", "stderr")])
        masked = self._facts.secrets.masked(str(result or ""))
        return Reading(masked, self.runner.runner if self.runner else None)

    def is_proved_by(self, reading: Reading) -> bool:
        """Whether the runner's summary shows a pass, and nothing could have hidden a failure."""
        last = self._last
        if not (last and self.runner and reading.is_pass and self.has_ended()):
            return False
        if not all(regex(_KEEPS_THE_END).fullmatch(one.text) for one in self._filters):
            return False
        if any(one.redirects for one in (last, *self._filters)):
            return False
        may_be_killed = any(form.program == "timeout" for form in last.forms)
        if may_be_killed and not self.runner.runner.is_summary_last:
            return False
        others = [one for one in self.commands if one is not last and one not in self._filters]
        return not any(self._may_print_a_summary(one) for one in others)

    def _may_print_a_summary(self, command: Command) -> bool:
        if command.forms[-1].program in ("cd", "set"):
            return False
        return only_reads(command, self._facts) or "test" in command.text


def _unwrapped(command: Command) -> list[Form]:
    """The command as written, and without the wrappers that change nothing about it."""
    forms = []
    for form in command.forms:
        forms.append(form)
        if not is_transparent(form):
            break
    return forms
