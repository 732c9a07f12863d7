"""Whose failure it is. A test is old only if it fails alike without this conversation."""

from __future__ import annotations

import time

from hookc_runtime.actions.require.inputs import Inputs
from hookc_runtime.base import state
from hookc_runtime.records import passes
from hookc_runtime.records.failures import REST, Failure, Remembered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.actions.require.baseline import Baseline
    from hookc_runtime.actions.require.command import CheckCommand
    from hookc_runtime.actions.step import Step
    from hookc_runtime.model.options import Require


class Blame:
    def __init__(self, step: Step[Require], baseline: Baseline, deadline: float) -> None:
        self._step, self._baseline, self._deadline = step, baseline, deadline
        self._turn = step.facts.turn

    def judge(self, command: CheckCommand, failure: Failure) -> None:
        """Fills the failure's `old` and `standing`."""
        if not (failure.is_sure and self._step.event.loops):
            return
        # By test: the reason for which the conversation was held, and in which turn.
        record, this_turn = self._held_for(command), self._turn.began
        held = state.load(record, dict) or {}
        held = {name: row for name, row in held.items() if _is_earlier(row, this_turn)}
        reasons = failure.reasons
        failure.standing = {n for n in held if held[n][0] and held[n][0] == reasons.get(n)}
        failure.old = self._old_among(command, failure, [n for n in reasons if n not in held])
        new = {n: [reasons[n], this_turn] for n in reasons.keys() - failure.old - held.keys()}
        state.save(record, {**held, **new})

    def are_named_ones_old(self, command: CheckCommand, failure: Failure) -> bool:
        if not (failure.names and self._step.event.loops):
            return False
        return self._old_among(command, failure, failure.names) == set(failure.names)

    def forgive(self, command: CheckCommand) -> None:
        state.forget(self._held_for(command))

    def _held_for(self, command: CheckCommand) -> str:
        return self._turn.record_named("held-" + command.key)

    def _old_among(self, command: CheckCommand, failure: Failure, names: list[str]) -> set[str]:
        """What is found out holds for the turn: each test's reason, or "" if it did not fail."""
        reasons, record = failure.reasons, self._turn.record_named("before-" + command.key)
        names = [name for name in names if reasons[name]]
        before = state.load(record, dict) or {}
        if unknown := [name for name in names if name not in before]:
            earlier = self._remembered_at_start(command, failure)
            before.update({n: reasons[n] for n in unknown if earlier.get(n) == reasons[n]})
            unknown = [name for name in unknown if name not in before]
            if unknown and self._step.options.get("baseline", True):
                seconds = self._deadline - time.monotonic()
                found = self._baseline.reasons(self._step, command, failure, unknown, seconds)
                before.update({} if found is None else {n: found.get(n, "") for n in unknown})
            state.save(record, before)
        return {name for name in names if before.get(name) == reasons[name]}

    def _remembered_at_start(self, command: CheckCommand, failure: Failure) -> dict[str, str]:
        """The reasons of a failure from before the turn, on the very files that it began with."""
        last, start = Remembered(command.names[0]), self._baseline.start
        if start is None or last.time >= self._turn.began:
            return {}
        changed = passes.changed_since(last.name, self._step.root, lambda: start)
        if changed is None or Inputs(self._step).among(changed):
            return {}
        is_same_text = last.failure.text == failure.text and "…" not in failure.text
        if not last.failure.tests and is_same_text and REST in failure.tests:
            return failure.reasons
        return last.failure.reasons


def _is_earlier(row: object, this_turn: float) -> bool:
    """A damaged row proves nothing."""
    return isinstance(row, list) and len(row) == 2 and row[1] != this_turn
