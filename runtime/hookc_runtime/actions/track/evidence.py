"""Counts the agent's own run of a command that `require` asks for, where its outcome is known."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.actions.track.own_run import OwnRun
from hookc_runtime.base import paths, state, system
from hookc_runtime.model.answer import CheckResult
from hookc_runtime.model.call import FAILURE, SUCCESS
from hookc_runtime.repo.versions import load_version

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.options import Require

_KEPT_STARTS = 100


def act(step: Step[Require]) -> None:
    call = step.call
    if call.shell != "bash" or call.cwd_is_unsure:
        return
    if call.event == "PreToolUse":
        _note_start(step)
    elif (start := state.load(_start_name(step), dict)) and start["files"]["root"] == step.root:
        _count_run(step, OwnRun(step), start)


def _start_name(step: Step[Require]) -> str:
    call = step.call
    which = [call.session, call.payload.get("tool_use_id"), call.command, step.options]
    return "runs/" + system.short_hash(repr(which))


def _note_start(step: Step[Require]) -> None:
    """Keeps the files and the reports as they are before a run that could count."""
    run = OwnRun(step)
    if not run.names(has_succeeded=True):
        return
    start = {"files": step.observer.version(step.root).stored()}
    if "report" in step.options:
        from hookc_runtime.records.junit import stamps_of

        start["reports"] = stamps_of(_report_folder(step, run), step.options["report"])
    state.save(_start_name(step), start, _KEPT_STARTS)


def _count_run(step: Step[Require], run: OwnRun, start: Json) -> None:
    from hookc_runtime.records import failures, passes

    pattern, reading = step.options.get("report", ""), run.reading()
    has_succeeded = step.call.outcome == SUCCESS and run.is_status_its_own
    has_failed = step.call.outcome == FAILURE and run.is_status_its_own
    has_failed = has_failed or (not has_succeeded and reading.shows_failure)
    names = [passes.with_report(name, pattern) for name in run.names(has_succeeded)]
    step.facts.turn.note_failing([*reading.tests])
    if has_succeeded and run.runner and reading.runners and not reading.passed:
        names = []  # it ran no test
    elif pattern and run.has_ended():
        names = _by_the_report(step, run, start, names)
        is_whole = not run.runner or run.runner.runner.is_report_whole
        names = names if has_succeeded or is_whole or run.is_proved_by(reading) else []
    elif not (has_succeeded or run.is_proved_by(reading)):
        names = []
    if has_failed:
        step.answer.note_check(CheckResult(run.text, "agent", False, [*reading.tests]))
    elif names and (before := load_version(start["files"])):
        passes.record(names, step.observer.version(step.root), before)
        failures.forget(step.facts.project.root, names)
        passes.trim()
        step.answer.note_check(CheckResult(run.text, "agent", True))


def _report_folder(step: Step[Require], run: OwnRun) -> str:
    return run.commands[-1].cwd if "in" in step.options else step.folder


def _by_the_report(step: Step[Require], run: OwnRun, start: Json, names: list[str]) -> list[str]:
    """The records to make, if a report that the line did not write itself shows a pass."""
    from hookc_runtime.actions.require.inputs import Inputs
    from hookc_runtime.records import passes
    from hookc_runtime.records.junit import Report

    pattern, facts, folder = step.options["report"], step.facts, _report_folder(step, run)
    pieces = paths.absolute(folder, pattern).replace("**/", "*").split("*")
    others = [one for one in run.commands if one is not (run.ending or run.commands)[-1]]
    written = [file.path for one in others for file in facts.files_of(one) if "writes" in file.uses]
    if not names or any(paths.stars_match(pieces, path) for path in written):
        return []
    has_succeeded = step.call.outcome == SUCCESS and run.is_status_its_own
    report = Report(folder, pattern, start["reports"], has_succeeded)
    facts.turn.note_failing([*report.tests(folder)])
    seen = passes.name_for_report(folder, pattern, report.digest())
    if report.is_stale:  # the runner may have found nothing to do
        return names if has_succeeded and Inputs(step).are_as_recorded(seen) else []
    return [] if report.fault or (run.is_status_its_own and not has_succeeded) else [*names, seen]
