"""Counts the agent's own run of a command that `require` asks for, where its outcome is known."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base import paths, state, system
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.command_patterns import shortfall
from hookc_runtime.matching.sides import EXCUSES
from hookc_runtime.matching.writing import leaves_running, only_reads
from hookc_runtime.model.call import SUCCESS
from hookc_runtime.repo.versions import load_version
from hookc_runtime.shell.line import Command, Form, Line
from hookc_runtime.shell.programs.catalogue import row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.options import Require

_LONGEST_CHAIN = 8
_KEPT_STARTS = 100
_PIPEFAIL = r"\s*set(?: -[eux]+)* -[eux]*o pipefail\s*(?:;|&&|\n)"


def act(step: Step[Require]) -> None:
    call = step.call
    line = step.facts.line if call.shell == "bash" and not call.cwd_is_unsure else None
    if line is None or not line.commands:
        return
    if call.event == "PreToolUse":
        _note_start(step, line)
    elif (start := state.load(_start_name(step), dict)) and start["files"]["root"] == step.root:
        _count_run(step, line, start)


def _start_name(step: Step[Require]) -> str:
    call = step.call
    which = call.payload.get("tool_use_id") or call.command
    return "runs/" + system.short_hash(repr([call.session, which, step.options.get("report")]))


def _note_start(step: Step[Require], line: Line) -> None:
    """Keeps the files and the reports as they are before the run."""
    start = {"files": step.observer.version(step.root).stored()}
    if "report" in step.options:
        from hookc_runtime.records.junit import stamps_of

        start["reports"] = stamps_of(_report_folder(step, line), step.options["report"])
    state.save(_start_name(step), start, _KEPT_STARTS)


def _count_run(step: Step[Require], line: Line, start: Json) -> None:
    from hookc_runtime.records import failures, passes

    call, pattern = step.call, step.options.get("report", "")
    ending, is_status_its_own = _ending(step, line)
    has_succeeded = call.outcome == SUCCESS and is_status_its_own
    names = [
        passes.with_report(name, pattern) for name in _names(step, line, ending, has_succeeded)
    ]
    if pattern and names and _has_ended(step):
        names = _by_the_report(step, line, start, names, is_status_its_own and not has_succeeded)
    elif not has_succeeded:
        return
    if names and (before := load_version(start["files"])):
        passes.record(names, step.observer.version(step.root), before)
        failures.forget(step.facts.project.root, names)
        passes.trim()


def _has_ended(step: Step[Require]) -> bool:
    """By itself, and not by a timeout or an interruption."""
    response, error = step.call.payload.get("tool_response"), step.call.payload.get("error", "")
    stopped = ("interrupted", "timedOutAfterMs")
    was_stopped = isinstance(response, dict) and any(map(response.get, stopped))
    was_stopped = was_stopped or step.call.payload.get("is_interrupt") or "timed out" in str(error)
    return not (was_stopped or leaves_running(step.facts))


def _ending(step: Step[Require], line: Line) -> tuple[list[Command], bool]:
    """The line's last commands, less a `| tail`, and whether the line's status is theirs."""
    last = line.must_succeed[-1] if line.must_succeed else None
    if last is None or not last.pipeline:
        return line.must_succeed, True
    if not all(only_reads(one, step.facts) for one in last.pipeline[1:]):
        return line.must_succeed, True
    settings = [one for one in line.commands if one.forms[-1].program == "set"]
    has_pipefail = len(settings) == 1 and regex(_PIPEFAIL).match(step.call.command) is not None
    return [*line.must_succeed[:-1], last.pipeline[0]], has_pipefail


def _names(
    step: Step[Require], line: Line, ending: list[Command], has_succeeded: bool
) -> list[str]:
    """Of the records of all the checks that the line may be a run of."""
    from hookc_runtime.records import passes

    accept, names = step.options.get("accept"), []
    if not accept and has_succeeded:
        names.append(passes.name_of([(step.call.command.strip(), step.call.cwd)]))
    last = ending[-1] if ending else None
    if last and not line.uncertainty and line.alters_shell in ([], [last]):
        for form in _unwrapped(last):
            if not accept:
                names.append(passes.name_of(passes.steps_of([Command([form])])))
            elif any(not shortfall(pattern, form, last, EXCUSES) for pattern in accept):
                names.append(passes.accepted_name(accept, form.cwd))
    if last and last.forms[0].program != "cd":
        ends = [ending[-length:] for length in range(1, _LONGEST_CHAIN + 1)]
        # What came before the chain must not have changed what it does, as `export` can.
        ends = [end for end in ends if all(command in end for command in line.alters_shell)]
        whole = [end for end in ends if not line.uncertainty or len(end) == len(line.commands)]
        names += [passes.name_of(passes.steps_of(end)) for end in whole]
    return list(dict.fromkeys(names))


def _report_folder(step: Step[Require], line: Line) -> str:
    return line.commands[-1].cwd if "in" in step.options else step.folder


def _by_the_report(
    step: Step[Require], line: Line, start: Json, names: list[str], may_have_failed: bool
) -> list[str]:
    """The records to make, if a report that the line did not write itself shows a pass."""
    from hookc_runtime.actions.require.inputs import Inputs
    from hookc_runtime.records import passes
    from hookc_runtime.records.junit import Report

    pattern, facts, folder = step.options["report"], step.facts, _report_folder(step, line)
    pieces = paths.absolute(folder, pattern).replace("**/", "*").split("*")
    ending = _ending(step, line)[0]
    others = [one for one in line.commands if one is not (ending or line.commands)[-1]]
    written = [file.path for one in others for file in facts.files_of(one) if "writes" in file.uses]
    if any(paths.stars_match(pieces, path) for path in written):
        return []
    report = Report(folder, pattern, start["reports"])
    facts.turn.note_failing(report.failing)
    seen = passes.name_for_report(folder, pattern, report.digest())
    if report.is_stale:  # the runner may have found nothing to do
        is_known = step.call.outcome == SUCCESS and _ending(step, line)[1]
        return names if is_known and Inputs(step).are_as_recorded(seen) else []
    return [] if report.fault or may_have_failed else [*names, seen]


def _unwrapped(command: Command) -> list[Form]:
    """The command as written, and without the wrappers that change nothing about it."""
    forms = []
    for form in command.forms:
        forms.append(form)
        row = row_of(form.program)
        if "is-transparent" not in row_of(row.like[0] if row.like else form.program).effects:
            break
    return forms
