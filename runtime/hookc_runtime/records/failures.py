"""Which checks have failed: on which files, in which tests, and why."""

from __future__ import annotations

import time

from hookc_runtime.base import state, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.repo.versions import Version
    from hookc_runtime.runners.output import FailedTest

REST = ""  # stands among the tests for all that failed with no name
_KEPT_CHECKS, _KEPT_WHYS = 2000, 20


class Failure:
    """One that is not sure, such as a timeout, is never remembered, retried or old."""

    def __init__(
        self, text: str, tests: dict[str, FailedTest] | None = None, is_sure: bool = True
    ) -> None:
        self.text, self.tests, self.is_sure = text, tests or {}, is_sure
        self.has_stopped = False  # the runner gave up before its last test
        self.is_remembered = False
        self.old: set[str] = set()  # the tests that fail without this conversation's changes too
        self.standing: set[str] = set()  # those that it was held for in an earlier turn

    @property
    def names(self) -> list[str]:
        return [name for name in self.tests if name != REST]

    @property
    def reasons(self) -> dict[str, str]:
        return {name: test.reason for name, test in self.tests.items()}

    @property
    def is_new(self) -> bool:
        return not self.tests or not self.tests.keys() <= self.old | self.standing


class Remembered:
    """A check's latest failure. 0.3.0 stored only its text and its tests' names."""

    def __init__(self, check: str) -> None:
        from hookc_runtime.runners.output import FailedTest

        self.name = _name(check)
        stored = state.load(self.name, dict) or {}
        tests = {name: FailedTest(*row) for name, row in stored.get("failed", {}).items()}
        self.failure = Failure(str(stored.get("text")), tests)
        self.failure.is_remembered = True
        self.time: float = stored.get("time", 0)
        self.calls: str = stored.get("calls", "")  # a digest of all the calls made until then


def _name(check: str) -> str:
    return check + "-failed"


def _index(project: str) -> str:
    return "failing/" + system.short_hash(project)


def failing_in(project: str) -> dict[str, list[str]]:
    """The checks whose latest run failed, each with the names of its failing tests."""
    found: dict[str, list[str]] = state.load(_index(project), dict) or {}
    return found


def note(project: str, check: str, failure: Failure) -> None:
    failing = [*failing_in(project).items()][-_KEPT_CHECKS:]
    state.save(_index(project), {**dict(failing), check: failure.names}, 50)


def remember(check: str, failure: Failure, files: Version, calls: str) -> None:
    rows = {
        name: [test.why[:4000] if number < _KEPT_WHYS else "", test.reason, test.file, test.test]
        for number, (name, test) in enumerate(failure.tests.items())
    }
    about = {"text": failure.text, "failed": rows, "time": time.time(), "calls": calls}
    state.save(_name(check), {**files.stored(), **about})


def forget(project: str, checks: list[str]) -> None:
    failing = failing_in(project)
    if not failing.keys().isdisjoint(checks):
        for check in checks:
            failing.pop(check, None)
            state.forget(_name(check))
        state.save(_index(project), failing)
