"""Counts the agent's own successful run of a command that `require` asks for."""

from __future__ import annotations

from hookc_runtime import paths
from hookc_runtime.actions import Step
from hookc_runtime.command_patterns import shortfall
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs import DETACHING

_NOT_A_PLAIN_SUCCESS = (
    "interrupted",
    "backgroundTaskId",
    "returnCodeInterpretation",
    "timedOutAfterMs",
)
_LONGEST_CHAIN = 8


def act(step: Step) -> None:
    call, line = step.call, step.call.line
    response = call.data.get("tool_response")
    response = response if isinstance(response, dict) else {}
    if call.tool != "Bash" or line is None or call.input.get("run_in_background"):
        return
    if any(response.get(field) for field in _NOT_A_PLAIN_SUCCESS):
        return
    if "cwd was reset" in str(response.get("stderr")):
        return  # it ran outside the project, and the payload does not say where
    from hookc_runtime import passes

    names = []
    if "accept" not in step.options:
        names.append(passes.name_of([(call.command.strip(), call.cwd)]))
    last = line.deciding[-1] if line.deciding else None
    for form in _passing_status(last) if last else []:
        if "accept" not in step.options:
            names.append(passes.name_of(passes.steps_of([Command([form])])))
        elif last and paths.resolved(form.cwd) == paths.resolved(step.folder):
            if any(not shortfall(pattern, form, last) for pattern in step.options["accept"]):
                names.append(passes.accepted_name(step))
    if last and last.forms[0].program != "cd":
        chain = passes.steps_of(line.deciding)[-_LONGEST_CHAIN:]
        names += [passes.name_of(chain[start:]) for start in range(len(chain))]
    if names:
        passes.record(list(dict.fromkeys(names)), call.root)


def _passing_status(command: Command) -> list[Form]:
    """The forms whose success follows from the command's."""
    forms = []
    for form in command.forms:
        forms.append(form)
        if form.program in DETACHING.split():
            break
    return forms
