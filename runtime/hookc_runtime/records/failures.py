"""Which checks have failed: on which files, and in which tests."""

from __future__ import annotations

from hookc_runtime.base import state, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.repo.versions import Version

_KEPT_CHECKS = 2000


class Failure:
    """One that is not sure, such as a timeout, is never remembered, retried or old."""

    def __init__(self, text: str, tests: list[str] | None = None, is_sure: bool = True) -> None:
        self.text, self.tests, self.is_sure = text, tests or [], is_sure


def _name(check: str) -> str:
    return check + "-failed"


def _index(project: str) -> str:
    return "failing/" + system.short_hash(project)


def failing_in(project: str) -> dict[str, list[str]]:
    """The checks whose latest run failed, each with its failing tests if a report named them."""
    found: dict[str, list[str]] = state.load(_index(project), dict) or {}
    return found


def record(project: str, check: str, failure: Failure, files: Version, with_inputs: bool) -> None:
    if with_inputs:
        state.save(_name(check), {**files.stored(), "text": failure.text, "tests": failure.tests})
    failing = [*failing_in(project).items()][-_KEPT_CHECKS:]
    state.save(_index(project), {**dict(failing), check: failure.tests}, 50)


def forget(project: str, checks: list[str]) -> None:
    failing = failing_in(project)
    if not failing.keys().isdisjoint(checks):
        for check in checks:
            failing.pop(check, None)
            state.forget(_name(check))
        state.save(_index(project), failing)


def recalled(check: str, are_inputs_same: Callable[[str], bool]) -> Failure | None:
    stored = state.load(_name(check), dict)
    if not stored or not are_inputs_same(_name(check)):
        return None
    return Failure(str(stored.get("text")), stored.get("tests"))
