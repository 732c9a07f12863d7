"""Which series a plan belongs to: the next revision of the previous plan, or a new one."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import time

from hookc_runtime.actions.review_plan.server import APPROVED, CHANGES, GATES, PlanServer
from hookc_runtime.base import state, system
from hookc_runtime.base.lock import Lock
from hookc_runtime.matching.facts import Facts
from hookc_runtime.records import marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

SAME_SERIES = 0.3
_KEPT = 200
_ABANDONED = 86400  # seconds after which a conversation counts as ended, if it never said so


def words_of(plan: str) -> set[str]:
    """Hashed, because they are kept in the state folder."""
    return {system.short_hash(word)[-8:] for word in re.findall(r"\w+", plan.lower())}


def similarity(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other) if one | other else 1


class Series:
    """Posts the plan on entry, and marks it as waited for until exit."""

    def __init__(self, facts: Facts, server: PlanServer, content: str) -> None:
        self.call, self.server, self.content = facts.call, server, content
        self.posted: Json = {}
        self._place = system.short_hash(f"{server.name} {facts.root} {facts.branches(None)[0]}")
        self._key, self._gate = "", os.urandom(16).hex()
        self._lock = Lock(state.path_of(f"{GATES}/{self._gate}"))
        inside = facts.project.within(facts.root, facts.project.home)
        self._about = {
            "project": facts.root if inside is None else "~/" + inside,
            "branch": facts.branches(None)[0],
            "agent": facts.call.agent.title,
        }

    def __enter__(self) -> Series:
        words = words_of(self.content)
        state.expire(GATES, 30 * 86400)
        with contextlib.suppress(OSError):
            self._lock.__enter__()
        pointers = (
            f"{state.session(self.call.session)}/series-{self._place}",
            f"series/{self._place}",
        )
        keys = [state.load(pointer, str) for pointer in pointers]
        self._key = next((key for key in keys if key and self._continues(key, words)), "")
        if self._key:
            self._post()
            # Every revision needs its own answer, but a server may keep the last one's.
            if self.server.plan(self.posted).get("status") in (APPROVED, CHANGES):
                self._key = ""
        if not self._key:
            self._key = hashlib.sha256(os.urandom(32)).hexdigest()
            self._post()
        for pointer in pointers:
            state.save(pointer, self._key)
        owner = {"owner": self.call.session, "time": time.time(), "gate": self._gate}
        state.save(
            self._name, {"words": sorted(words), "waiting": {"pid": os.getpid()}, **owner}, _KEPT
        )
        return self

    def __exit__(self, *_: object) -> None:
        state.forget(f"{GATES}/{self._gate}")

    @property
    def _name(self) -> str:
        return "series/" + self._key

    def _continues(self, key: str, words: set[str]) -> bool:
        record = state.load("series/" + key, dict) or {}
        owner = record.get("owner", self.call.session)
        if owner != self.call.session:
            is_idle = (
                time.time() - record["time"] > _ABANDONED or marks.ended_at(owner) >= record["time"]
            )
            if not is_idle or Lock(state.path_of(f"{GATES}/{record['gate']}")).is_held():
                return False  # the series is that conversation's until it ends
        return "words" in record and similarity(words, set(record["words"])) >= SAME_SERIES

    def _post(self) -> None:
        body = {
            "series_key": self._key,
            "content": self.content,
            "author_kind": "agent",
            "source_tool": "claude-code",
        }
        body.update({} if self.server.name else {"gate": self._gate, **self._about})
        self.posted = self.server.post(
            {**body, "model_id": self.call.model} if self.call.model else body
        )

    def is_replaced(self, latest: Json) -> bool:
        """On a PACT server a reviewer's edit is a new version too, but it replaces nothing."""
        if latest.get("version_id") == self.posted["version_id"]:
            return False
        last_gate = (state.load(self._name, dict) or {}).get("waiting", {}).get("pid", os.getpid())
        return latest.get("author_kind") == "agent" or last_gate != os.getpid()
