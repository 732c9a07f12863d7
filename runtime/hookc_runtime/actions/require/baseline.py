"""Runs a check on the files as they would be without this conversation's changes of the turn."""

from __future__ import annotations

import contextlib
import functools
import os

from hookc_runtime.actions.require.command import typed
from hookc_runtime.actions.require.copy import Copy, NoProof
from hookc_runtime.base import process, system
from hookc_runtime.base.opened import OpenedFiles
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.placeholders import Invocation
from hookc_runtime.records import junit
from hookc_runtime.records.failures import REST
from hookc_runtime.records.journal.ownership import Ownership
from hookc_runtime.repo.git import GitError
from hookc_runtime.runners.commands import started_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.actions.require.command import CheckCommand
    from hookc_runtime.actions.step import Step
    from hookc_runtime.model.options import Require
    from hookc_runtime.records.failures import Failure
    from hookc_runtime.repo.spans import Span
    from hookc_runtime.repo.versions import Version

# From the copy, these would change the dependencies that it shares with the project.
_INSTALLS = (
    r"(?:pip[\d.]*|uv(?: pip)?|poetry|pdm|pipenv|npm|pnpm|yarn|bun|bundle|composer|maturin)"
    r" (?:-\S+ )*(?:install|sync|ci|i|add|update|develop|link)\b|yarn$"
    r"|.*setup\.py (?:develop|install)"
)


class Baseline:
    """Of one worktree. Its copy is made when a check first needs it, and lasts until `close`."""

    def __init__(self, step: Step[Require]) -> None:
        self._step, self._root = step, step.root
        self._copy: Copy | None = None
        self._is_useless = False

    def close(self) -> None:
        if self._copy:
            self._copy.remove()

    @functools.cached_property
    def _span(self) -> Span | None:
        return self._step.facts.turn.span_in(self._root, self._step.observer.version)

    @property
    def start(self) -> Version | None:
        return self._span.start if self._span else None

    def reasons(
        self,
        step: Step[Require],
        command: CheckCommand,
        failure: Failure,
        names: list[str],
        seconds: float,
    ) -> dict[str, str] | None:
        """Why those tests fail there, for each that does. None if that cannot be found out."""
        if self._span is None or self._is_useless or self._installs(command):
            return None
        try:
            copy = self._made(self._span)
        except (NoProof, OSError, GitError):
            self._is_useless = True
            return None
        if copy.is_same:
            return failure.reasons
        invocation = _narrowed(command, failure, names, copy.place_of(step.folder))
        return self._run(step, command, invocation, copy, seconds) if invocation else {}

    def _installs(self, command: CheckCommand) -> bool:
        own, home = command.line.commands, self._step.facts.project.home
        forms = [form for one in own + started_by(own, home, self._root) for form in one.forms]
        return any(regex(_INSTALLS).match(form.text) for form in forms)

    def _made(self, span: Span) -> Copy:
        if self._copy is None:
            facts, observer = self._step.facts, self._step.observer
            since, store = facts.turn.in_the_journal("turn"), observer.journal.store
            is_known = since and not observer.has_failed
            ownership = Ownership(store, since, facts.call.session, "") if is_known else None
            self._copy = Copy(span, facts.turn.began, store.copies)
            self._copy.fill(observer.survey(self._root), ownership)
        return self._copy

    def _run(
        self,
        step: Step[Require],
        command: CheckCommand,
        invocation: Invocation,
        copy: Copy,
        seconds: float,
    ) -> dict[str, str] | None:
        folder, pattern = copy.place_of(step.folder), copy.pointed(command.report)
        if not system.names_in(folder) or seconds <= 0:  # the package is new
            return None
        variables = {k: copy.pointed(v) for k, v in invocation.variables.items()}
        there = Invocation(
            copy.pointed(invocation.source),
            {**copy.environment(), **variables},
            [*map(copy.pointed, invocation.arguments)],
            invocation.shown,
        )
        stamps = junit.make_stale(folder, pattern) if pattern else {}
        with contextlib.closing(OpenedFiles(copy.originals)) as opened:
            result = there.run(folder, step.call, seconds)
            if opened.any() or copy.has_doubt():  # it has reached what the conversation changed
                return None
        step.facts.files_may_have_changed()
        if result.status is None or result.status < 0 or result.status in process.CANNOT_START:
            return None
        if any(path in result.output for path in copy.originals):
            return None
        # What it says of the shared dependencies, it says by their place in the project.
        result.output = step.facts.secrets.masked(result.output.replace(self._root, copy.root))
        report = junit.Report(folder, pattern, stamps, result.status == 0) if pattern else None
        failure = command.failure_in(result, report, copy.root)
        return failure.reasons if failure else {}


def _narrowed(
    command: CheckCommand, failure: Failure, names: list[str], folder: str
) -> Invocation | None:
    """Just those tests, if the runner can select them. None if the copy has none of their files."""
    runner, tests = command.runner, [failure.tests[name] for name in names]
    if not runner:
        return command.invocation
    if runner.runner.file_as:
        tests = [one for one in tests if os.path.exists(os.path.join(folder, one.file))]
    if not tests:
        return None
    is_selectable = all(test.file or test.test for test in tests)
    if is_selectable and REST not in names:
        return typed(runner.only(tests, command.invocation.arguments))
    return command.invocation if REST in names else typed(runner.to_the_end())
