"""Counts the agent's own successful run of a command that `require` asks for."""

from __future__ import annotations

from hookc_runtime import paths
from hookc_runtime.actions import Step
from hookc_runtime.command_patterns import EXCUSES, shortfall
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs import TRANSPARENT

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
    as_it_stands = not line.doubt and line.alters_shell in ([], [last])
    for form in _unwrapped(last) if last and as_it_stands else []:
        if "accept" not in step.options:
            names.append(passes.name_of(passes.steps_of([Command([form])])))
        elif last and paths.resolved(form.cwd) == paths.resolved(step.folder):
            if any(not shortfall(one, form, last, EXCUSES) for one in step.options["accept"]):
                names.append(passes.accepted_name(step))
    if last and last.forms[0].program != "cd":
        ends = [line.deciding[-length:] for length in range(1, _LONGEST_CHAIN + 1)]
        # What came before the chain must not have changed what it does, as `export` can.
        ends = [end for end in ends if all(command in end for command in line.alters_shell)]
        whole = [end for end in ends if not line.doubt or len(end) == len(line.commands)]
        names += [passes.name_of(passes.steps_of(end)) for end in whole]
    if names:
        passes.record(list(dict.fromkeys(names)), call.root)


def _unwrapped(command: Command) -> list[Form]:
    """The command as written, and without the wrappers that change nothing about it."""
    forms = []
    for form in command.forms:
        forms.append(form)
        if form.program not in TRANSPARENT.split():
            break
    return forms
