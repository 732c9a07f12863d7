"""Counts the agent's own successful run of a command that `require` asks for."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base import paths, state, system
from hookc_runtime.matching.command_patterns import shortfall
from hookc_runtime.matching.sides import EXCUSES
from hookc_runtime.model.call import SUCCESS
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.catalogue import row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.options import Require

_LONGEST_CHAIN = 8
_KEPT_STARTS = 100


def act(step: Step[Require]) -> None:
    if step.call.event == "PreToolUse":
        _note_start(step)
    else:
        _count_run(step)


def _start_name(step: Step[Require]) -> str:
    call = step.call
    which = call.payload.get("tool_use_id") or call.command
    return "runs/" + system.short_hash(repr([call.session, which, step.options.get("report")]))


def _note_start(step: Step[Require]) -> None:
    """Keeps the files and the reports as they are before the run."""
    line = step.facts.line
    if line is None or not line.commands:
        return
    start = {"files": step.facts.fingerprint(step.root)}
    if "report" in step.options:
        from hookc_runtime.records.junit import stamps_of

        start["reports"] = stamps_of(_report_folder(step, line.commands), step.options["report"])
    state.save(_start_name(step), start, _KEPT_STARTS)


def _count_run(step: Step[Require]) -> None:
    call = step.call
    is_known = call.outcome == SUCCESS and not call.cwd_is_unsure
    line = step.facts.line if is_known and call.shell == "bash" else None
    start = state.load(_start_name(step), dict) if line else None
    if line is None or start is None or start["files"]["root"] != step.root:
        return
    from hookc_runtime.records import passes

    names = []
    if "accept" not in step.options:
        names.append(passes.name_of([(call.command.strip(), call.cwd)]))
    last = line.must_succeed[-1] if line.must_succeed else None
    as_it_stands = not line.uncertainty and line.alters_shell in ([], [last])
    for form in _unwrapped(last) if last and as_it_stands else []:
        if "accept" not in step.options:
            names.append(passes.name_of(passes.steps_of([Command([form])])))
        elif last and any(not shortfall(p, form, last, EXCUSES) for p in step.options["accept"]):
            names.append(passes.accepted_name(step.options["accept"], form.cwd))
    if last and last.forms[0].program != "cd":
        ends = [line.must_succeed[-length:] for length in range(1, _LONGEST_CHAIN + 1)]
        # What came before the chain must not have changed what it does, as `export` can.
        ends = [end for end in ends if all(command in end for command in line.alters_shell)]
        whole = [end for end in ends if not line.uncertainty or len(end) == len(line.commands)]
        names += [passes.name_of(passes.steps_of(end)) for end in whole]
    names = [passes.with_report(name, step.options) for name in dict.fromkeys(names)]
    if names and "report" in step.options:
        report = _good_report(step, line.commands, start["reports"])
        names = [*names, report] if report else []
    if names:
        passes.record(names, step.facts.fingerprint(step.root), start["files"])


def _report_folder(step: Step[Require], commands: list[Command]) -> str:
    return commands[-1].cwd if "in" in step.options else step.folder


def _good_report(step: Step[Require], commands: list[Command], earlier: dict[str, str]) -> str:
    """The record's name for a report that passed, and that the line did not write itself."""
    from hookc_runtime.actions.inputs import Inputs
    from hookc_runtime.records import passes
    from hookc_runtime.records.junit import Report

    pattern, facts, folder = step.options["report"], step.facts, _report_folder(step, commands)
    pieces = paths.absolute(folder, pattern).replace("**/", "*").split("*")
    written = [f.path for one in commands[:-1] for f in facts.files_of(one) if "writes" in f.uses]
    if any(paths.stars_match(pieces, path) for path in written):
        return ""
    report = Report(folder, pattern, earlier)
    name = passes.name_for_report(folder, pattern, report.digest())
    if report.is_stale:  # the runner may have found nothing to do
        return name if Inputs(step).are_as_recorded(name) else ""
    return "" if report.fault else name


def _unwrapped(command: Command) -> list[Form]:
    """The command as written, and without the wrappers that change nothing about it."""
    forms = []
    for form in command.forms:
        forms.append(form)
        row = row_of(form.program)
        if "is-transparent" not in row_of(row.like[0] if row.like else form.program).effects:
            break
    return forms
