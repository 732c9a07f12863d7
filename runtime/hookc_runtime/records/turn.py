"""A turn: from the user's prompt until a Stop is let through."""

from __future__ import annotations

from hookc_runtime.base import state, system
from hookc_runtime.records import calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.call import Call
    from hookc_runtime.repo.spans import Span
    from hookc_runtime.repo.versions import Version


class Turn:
    """Each scope keeps its own, since their hooks run side by side."""

    def __init__(self, call: Call, scope: str) -> None:
        self.call = call
        self._prefix = f"{state.session(call.session)}/{scope}-"

    def begin(self, failing: Json) -> bool:
        """False for a prompt after an interruption, since the same turn goes on."""
        if not state.claim(self._prefix + "open"):
            return False
        for name in ("blocks", "failing", "before", "told", "start"):  # and all that start so
            state.forget(self._prefix + name)
        if failing:
            state.save(self._prefix + "failing", failing)
        return True

    def record_named(self, name: str) -> str:
        return self._prefix + name

    @property
    def began(self) -> float:
        """By the file system's clock, so that files' times compare with it. 0 if it was missed."""
        return state.age(state.path_of(self._prefix + "open"))

    @property
    def last_prompt(self) -> float:
        return state.age(state.path_of(self._prefix + "prompt"))

    def note_start(self, version: Version, journal_id: str, remember: bool) -> None:
        """With `remember`, the first turn's start is also kept as the conversation's."""
        calls.drop_old_counts()
        start = {**version.stored(), "journal": journal_id}
        said = self.call.agent.transcript_size(self.call)
        state.save(
            self._prefix + "start", {**start, "transcript": said, "calls": calls.call_counts()}
        )
        if remember and not system.exists(state.path_of(self._prefix + "first")):
            state.save(self._prefix + "first", start)

    def note_worktrees(self, roots: list[str], version_of: Callable[[str], Version] | None) -> None:
        """Keeps how each was when the turn first came to it. With no version, it began clean."""
        own = (state.load(self._prefix + "start", dict) or {}).get("root")
        for root in [root for root in roots if root != own]:
            for kind in ("start", "first"):
                name = f"{self._prefix}{kind}-{system.short_hash(root)}"
                if not system.exists(state.path_of(name)):
                    state.save(name, version_of(root).stored() if version_of else {"root": root})

    def note_failing(self, tests: list[str]) -> None:
        if tests:
            state.save(self._prefix + "failing-since", sorted({*tests, *self.failing_tests()}))

    def failing_tests(self) -> list[str]:
        """Those that were known to fail at any time in the turn."""
        at_start = state.load(self._prefix + "failing", dict) or {}
        known = [name for tests in at_start.values() for name in tests]
        return known + (state.load(self._prefix + "failing-since", list) or [])

    def awaits_background(self) -> bool:
        """Whether work of the conversation's is still running, so that a later stop is to come.

        A server never ends. Nor, it seems, does what outlasts a whole turn of the person's.
        """
        given = self.call.payload.get("background_tasks") if self.call.event == "Stop" else None
        if not isinstance(given, list):
            return False
        lasting = state.load(self._prefix + "lasting", list) or []
        for task in given:
            task = task if isinstance(task, dict) else {"id": task}
            is_running = task.get("status", "running") in ("running", "pending")
            if is_running and task.get("id") not in lasting:
                from hookc_runtime.shell.walk.servers import starts_a_server

                if not starts_a_server(str(task.get("command", ""))):
                    return True
        return False

    def note_prompt(self) -> None:
        """What ran at the last stop has outlasted it, unless this prompt is a task's end."""
        state.write(self._prefix + "prompt", b"")
        waited_for = state.load(self._prefix + "awaited", list)
        if waited_for and "<task-notification" not in self.call.subject:
            state.save(self._prefix + "lasting", waited_for)

    def _made_no_call(self, start: Json) -> bool:
        """An unchanged count may also mean that a hook did not run. So it must be confirmed, by
        other conversations' calls, which account for the changes, or by this one's transcript."""
        if "calls" not in start or self.call.tool:
            return False
        counts, earlier = calls.call_counts(), start["calls"]
        callers = [name for name in counts if counts[name] != earlier.get(name)]
        if calls.record_of(self.call.session) in callers:
            return False
        return bool(callers) or self.call.agent.has_no_call(self.call, start["transcript"])

    def spans(self, since: str, root: str, current: Callable[[str], Version]) -> list[Span]:
        """One for each worktree. `since` is turn, conversation or a revision."""
        from hookc_runtime.repo.spans import Span, merge_base
        from hookc_runtime.repo.versions import load_version

        if since not in ("turn", "conversation"):
            return [Span(merge_base(root, since), current(root))]
        name = self._name_of(since)
        own = state.load(name, dict)
        start = load_version(own)
        if start and self._made_no_call(own):
            return []
        folder, _, prefix = name.rpartition("/")
        names = [n for n in system.names_in(state.path_of(folder)) if n.startswith(prefix + "-")]
        stored = [state.load(f"{folder}/{one}", dict) for one in names]
        starts = {one["root"]: load_version(one) for one in (*stored, own) if one and "root" in one}
        if root not in starts:  # it moved to a worktree, which began clean
            starts[root] = start and start.as_committed(root)
        return [Span(starts[one], current(one)) for one in starts if system.is_folder(one)]

    def span_in(self, root: str, current: Callable[[str], Version]) -> Span | None:
        """Of this turn, whoever made its changes. None unless its start was seen."""
        from hookc_runtime.repo.spans import Span
        from hookc_runtime.repo.versions import load_version

        if not self.began:
            return None
        for name in ("start", f"start-{system.short_hash(root)}"):
            start = load_version(state.load(self._prefix + name, dict))
            if start and start.root == root:
                span = Span(start, current(root))
                return span if span.start is start else None
        return None

    def _name_of(self, since: str) -> str:
        return self._prefix + ("start" if since == "turn" else "first")

    def in_the_journal(self, since: str) -> str:
        """The journal's last id before the span, or "" unless hookc has seen calls in it."""
        start = state.load(self._name_of(since), dict) or {}
        record = calls.record_of(self.call.session)
        count = system.size_of(state.path_of(record))
        has_calls = self.call.tool or count != start.get("calls", {}).get(record, 0)
        return str(start.get("journal", "")) if has_calls else ""

    def note_stop(self, is_held: bool) -> None:
        """It ends the turn, unless it is held or background work will lead to another."""
        if self.awaits_background():
            tasks = self.call.payload["background_tasks"]
            ids = [task.get("id") if isinstance(task, dict) else task for task in tasks]
            state.save(self._prefix + "awaited", ids)
        elif not is_held:
            state.forget(self._prefix + "open")
