"""Counts the agent's own successful run of a command that `require` asks for."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base import paths
from hookc_runtime.matching.command_patterns import shortfall
from hookc_runtime.matching.sides import EXCUSES
from hookc_runtime.model.call import SUCCESS
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.table import TRANSPARENT

_LONGEST_CHAIN = 8


def act(step: Step) -> None:
    call = step.call
    is_known = call.outcome == SUCCESS and not call.cwd_is_unsure
    line = step.facts.line if is_known and call.shell == "bash" else None
    if line is None:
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
    if names and ("report" not in step.options or _has_good_report(step, line.commands)):
        names = [passes.with_report(name, step.options) for name in dict.fromkeys(names)]
        passes.record(names, step.facts.fingerprint())


def _has_good_report(step: Step, commands: list[Command]) -> bool:
    """One that was written since the call began, and not by the line itself."""
    from hookc_runtime.records.junit import Report

    pattern, facts = step.options["report"], step.facts
    folder = commands[-1].cwd if "in" in step.options else step.folder
    pieces = paths.absolute(folder, pattern).split("*")
    written = [f.path for one in commands[:-1] for f in facts.files_of(one) if "writes" in f.uses]
    if any(paths.stars_match(pieces, path) for path in written):
        return False
    return not Report(folder, pattern, facts.turn.latest_call_began()).fault


def _unwrapped(command: Command) -> list[Form]:
    """The command as written, and without the wrappers that change nothing about it."""
    forms = []
    for form in command.forms:
        forms.append(form)
        if form.program not in TRANSPARENT.split():
            break
    return forms
