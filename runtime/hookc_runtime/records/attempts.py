"""Lets the agent stop once a rule has held it `attempts` times in a turn."""

from __future__ import annotations

from hookc_runtime.base import state, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.answer import Answer, Remark
    from hookc_runtime.records.turn import Turn

_UNCOUNTED = "Attempts cannot be counted (the state folder is not writable). Still standing:"


def spend_attempts(turn: Turn, answer: Answer) -> bool:
    """Turns each hold that has no attempt left into a warning. Returns whether any still holds."""
    call = turn.call
    holding = [remark for remark in answer.remarks if remark.kind in ("deny", "context")]
    if not holding:
        return False
    who = system.short_hash(repr([call.event, call.subagent, call.task]))
    record = turn.record_named("blocks-" + who)
    spent = state.load(record, dict) or {}  # by rule
    for remark in holding:
        remark.attempts = min(remark.attempts, call.agent.most_attempts)
    still_holding = [one for one in holding if spent.get(one.rule, 0) < one.attempts]
    raised = {one.rule: spent.get(one.rule, 0) + 1 for one in still_holding}
    is_counted = not still_holding or state.save(record, {**spent, **raised})
    if not is_counted:  # with nowhere to count, it holds once
        still_holding = holding if call.is_first_stop else []
    for remark in holding:
        count = spent.get(remark.rule, 0)
        if remark not in still_holding:
            why = f"Stopping after {_attempts(count)}, though this still stands:"
            _give_up(remark, why if is_counted else _UNCOUNTED)
        elif remark.counts_down and is_counted:
            remark.text += f"\n({_attempts(remark.attempts - count)} left.)"
    return bool(still_holding)


def _give_up(remark: Remark, why: str) -> None:
    remark.kind, remark.is_given_up = "warn", True
    remark.text = f"{why} {remark.text}"


def _attempts(number: int) -> str:
    return f"{number} attempt{'' if number == 1 else 's'}"
