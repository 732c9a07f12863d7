"""A turn: from the user's prompt until a Stop is let through."""

from __future__ import annotations

import time

from hookc_runtime.base import state, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.answer import Answer, Remark
    from hookc_runtime.model.call import Call
    from hookc_runtime.repo.spans import Span
    from hookc_runtime.repo.versions import Version

CALLS = "calls"  # a file for each conversation, a byte longer at each of its tool calls
_KEPT_MARKS, _LIVE_SECONDS = 300, 3600
_UNCOUNTED = "Attempts cannot be counted (the state folder is not writable). Still standing:"


def _call_counts() -> dict[str, int]:
    names = [f"{CALLS}/{name}" for name in system.names_in(state.path_of(CALLS))]
    return {name: system.size_of(state.path_of(name)) for name in names}


def calls_so_far() -> str:
    """A digest that any conversation's next tool call changes."""
    return system.short_hash(repr(_call_counts()))


def is_live(conversation: str) -> bool:
    """Until it ends, or has made no call for an hour."""
    last_call = state.age(state.path_of(f"{CALLS}/{state.safe_name(conversation)}"))
    return time.time() - last_call < _LIVE_SECONDS


class Turn:
    """Each scope keeps its own, since their hooks run side by side."""

    def __init__(self, call: Call, scope: str) -> None:
        self.call = call
        self._start = f"{state.session(call.session)}/{scope}-"

    def begin(self, failing: Json) -> bool:
        """False for a prompt after an interruption, since the same turn goes on."""
        if not state.claim(self._start + "open"):
            return False
        for name in ("blocks", "failing", "before", "told", "start"):  # and all that start so
            state.forget(self._start + name)
        if failing:
            state.save(self._start + "failing", failing)
        return True

    def record_named(self, name: str) -> str:
        return self._start + name

    @property
    def began(self) -> float:
        """By the file system's clock, so that files' times compare with it. 0 if it was missed."""
        return state.age(state.path_of(self._start + "open"))

    @property
    def last_prompt(self) -> float:
        return state.age(state.path_of(self._start + "prompt"))

    def note_start(self, version: Version, journal_id: str, remember: bool) -> None:
        """With `remember`, the first turn's start is also kept as the conversation's."""
        state.trim(state.path_of(CALLS), _KEPT_MARKS)
        start = {**version.stored(), "journal": journal_id}
        said = self.call.agent.transcript_size(self.call)
        state.save(self._start + "start", {**start, "transcript": said, "calls": _call_counts()})
        if remember and not system.exists(state.path_of(self._start + "first")):
            state.save(self._start + "first", start)

    def note_worktrees(self, roots: list[str], version_of: Callable[[str], Version] | None) -> None:
        """Keeps how each was when the turn first came to it. With no version, it began clean."""
        own = (state.load(self._start + "start", dict) or {}).get("root")
        for root in [root for root in roots if root != own]:
            for kind in ("start", "first"):
                name = f"{self._start}{kind}-{system.short_hash(root)}"
                if not system.exists(state.path_of(name)):
                    state.save(name, version_of(root).stored() if version_of else {"root": root})

    def note_failing(self, tests: list[str]) -> None:
        if tests:
            state.save(self._start + "failing-since", sorted({*tests, *self.failing_tests()}))

    def failing_tests(self) -> list[str]:
        """Those that were known to fail at any time in the turn."""
        at_start = state.load(self._start + "failing", dict) or {}
        known = [name for tests in at_start.values() for name in tests]
        return known + (state.load(self._start + "failing-since", list) or [])

    def awaits_background(self) -> bool:
        """Whether work of the conversation's is still running, so that a later stop is to come.

        A server never ends. Nor, it seems, does what outlasts a whole turn of the person's.
        """
        given = self.call.payload.get("background_tasks") if self.call.event == "Stop" else None
        lasting = state.load(self._start + "lasting", list) or []
        for task in given if isinstance(given, list) else ():
            task = task if isinstance(task, dict) else {"id": task}
            is_running = task.get("status", "running") in ("running", "pending")
            if is_running and task.get("id") not in lasting:
                from hookc_runtime.shell.walk.servers import starts_a_server

                if not starts_a_server(str(task.get("command", ""))):
                    return True
        return False

    def note_prompt(self) -> None:
        """What ran at the last stop has outlasted it, unless this prompt is a task's end."""
        state.write(self._start + "prompt", b"")
        waited_for = state.load(self._start + "awaited", list)
        if waited_for and "<task-notification" not in self.call.subject:
            state.save(self._start + "lasting", waited_for)

    def note_call(self) -> None:
        state.append(self._mark(), b"\n")

    def note_end(self) -> None:
        """The conversation is live again with its next call."""
        if system.exists(path := state.path_of(self._mark())):
            system.os.utime(path, (1, 1))

    def _mark(self) -> str:
        """The launcher writes this file too, for ids that are safe as names."""
        return f"{CALLS}/{state.safe_name(self.call.session)}"

    def _made_no_call(self, start: Json) -> bool:
        """A missing mark may also mean that a hook did not run, so it takes a second witness:
        other conversations' marks, which account for the changes, or this one's transcript."""
        if "calls" not in start or self.call.tool:
            return False
        marks = [name for name, size in _call_counts().items() if size != start["calls"].get(name)]
        if self._mark() in marks:
            return False
        return bool(marks) or self.call.agent.has_no_call(self.call, start["transcript"])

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

        for name in ("start", f"start-{system.short_hash(root)}") if self.began else ():
            start = load_version(state.load(self._start + name, dict))
            if start and start.root == root:
                span = Span(start, current(root))
                return span if span.start is start else None
        return None

    def _name_of(self, since: str) -> str:
        return self._start + ("start" if since == "turn" else "first")

    def in_the_journal(self, since: str) -> str:
        """The journal's last id before the span, or "" unless hookc has seen calls in it."""
        start = state.load(self._name_of(since), dict) or {}
        size = system.size_of(state.path_of(self._mark()))
        has_calls = self.call.tool or size != start.get("calls", {}).get(self._mark(), 0)
        return str(start.get("journal", "")) if has_calls else ""

    def bound_blocks(self, answer: Answer) -> None:
        """Lets the agent stop once it was held back `attempts` times in this turn."""
        call = self.call
        holding = [remark for remark in answer.remarks if remark.kind in ("deny", "context")]
        if holding:
            who = system.short_hash(repr([call.event, call.subagent, call.task]))
            holding = self._count(holding, f"{self._start}blocks-{who}")
        if call.event == "Stop" and self.awaits_background():  # the turn goes on when that ends
            tasks = call.payload["background_tasks"]
            ids = [task.get("id") if isinstance(task, dict) else task for task in tasks]
            state.save(self._start + "awaited", ids)
        elif call.event == "Stop" and not holding:
            state.forget(self._start + "open")

    def _count(self, holding: list[Remark], name: str) -> list[Remark]:
        """Returns those that still hold. Each rule has its own count."""
        counts = state.load(name, dict) or {}
        for remark in holding:
            remark.attempts = min(remark.attempts, self.call.agent.most_attempts)
        left = [one for one in holding if counts.get(one.rule, 0) < one.attempts]
        raised = {one.rule: counts.get(one.rule, 0) + 1 for one in left}
        is_counted = not left or state.save(name, {**counts, **raised})
        if not is_counted:  # with nowhere to count, one block
            left = holding if self.call.is_first_stop else []
        for remark in holding:
            count = counts.get(remark.rule, 0)
            if remark not in left:
                why = f"Stopping after {_attempts(count)}, though this still stands:"
                remark.kind, remark.is_given_up = "warn", True
                remark.text = f"{why if is_counted else _UNCOUNTED} {remark.text}"
            elif remark.counts_down and is_counted:
                remark.text += f"\n({_attempts(remark.attempts - count)} left.)"
        return left


def _attempts(number: int) -> str:
    return f"{number} attempt{'' if number == 1 else 's'}"
