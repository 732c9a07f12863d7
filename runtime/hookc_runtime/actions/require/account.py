"""What the model is told of a failure: new tests first, and little that it has heard before."""

from __future__ import annotations

from hookc_runtime.base import state, system
from hookc_runtime.base.text import listed
from hookc_runtime.records.failures import REST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.actions.require.command import CheckCommand
    from hookc_runtime.actions.step import Step
    from hookc_runtime.model.options import Require
    from hookc_runtime.records.failures import Failure

_ADVICE = "Mend it only if that was your task. Otherwise say so, and stop."
_EXPLAINED_TESTS, _WHY, _OLD_OUTPUT = 5, 700, 400


def account_of(step: Step[Require], command: CheckCommand, failure: Failure) -> str:
    has_place = "in" in step.options and step.options["run"]
    where = f"In {step.values.value('folder')}: " if has_place else ""
    if not failure.is_new:
        text = _of_known(command, failure)
    elif _was_told(step, command, failure):
        text = f"`{command.shown}` still fails in the same way: {_in_brief(failure, _new(failure))}"
    else:
        text = _of_new(command, failure)
    memory = (
        " (This result is remembered: no call was made since.)" if failure.is_remembered else ""
    )
    return where + text + memory


def _new(failure: Failure) -> list[str]:
    known = failure.old | failure.standing
    return [name for name in failure.names if name not in known]


def _in_brief(failure: Failure, names: list[str]) -> str:
    return listed(names) + "." if names else failure.text.rpartition("\n")[2][-200:]


def _was_told(step: Step[Require], command: CheckCommand, failure: Failure) -> bool:
    if not (step.event.loops and failure.tests):
        return False
    told = repr([command.key, step.call.subagent, failure.reasons])
    return not state.claim(step.facts.turn.record_named("told-" + system.short_hash(told)))


def _of_known(command: CheckCommand, failure: Failure) -> str:
    if failure.names:
        what = f"`{command.shown}` fails: {listed(failure.names)}."
        what += _message_in(failure.tests[failure.names[0]].why)
    else:
        head, _, output = failure.text.partition("\n")
        what = f"{head}\n{output[-_OLD_OUTPUT:]}".strip()
    if failure.standing:
        return f"This has failed since an earlier turn of yours. Mend it, or say why not.\n{what}"
    return f"This failure is old: it is there without your changes too. {_ADVICE}\n{what}"


def _message_in(why: str) -> str:
    """One line. pytest marks it with an E, and other runners put it first."""
    lines = [line.strip() for line in why.splitlines() if line.strip()]
    marked = [line[1:].strip() for line in lines if line.startswith("E ")]
    return f" First: {(marked or lines)[0][:200]}" if lines else ""


def _of_new(command: CheckCommand, failure: Failure) -> str:
    new, lines = _new(failure), []
    if new:
        lines.append(f"`{command.shown}` failed. New in this turn: {listed(new)}.")
    if old := [name for name in failure.names if name in failure.old]:
        lines.append(f"Old, and not yours to mend: {listed(old)}.")
    if standing := [name for name in failure.names if name in failure.standing]:
        lines.append(f"Failing since an earlier turn of yours: {listed(standing)}.")
    whys = [f"- {name}:\n{_cut(failure.tests[name].why)}" for name in new[:_EXPLAINED_TESTS]]
    is_explained = new and all(failure.tests[name].why.strip() for name in new[:_EXPLAINED_TESTS])
    has_more = REST in failure.tests and REST not in failure.old and failure.has_stopped
    return "\n".join([*lines, *(whys if is_explained and not has_more else [failure.text])])


def _cut(why: str) -> str:
    """Some runners put the message first, and others last."""
    why = "\n".join([line for line in why.splitlines() if line.strip()])
    return why if len(why) <= _WHY else f"{why[: _WHY // 2]}\n…\n{why[-_WHY // 2 :]}"
