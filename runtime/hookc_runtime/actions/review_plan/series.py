"""Which series a plan belongs to: the next revision of the previous plan, or a new one."""

from __future__ import annotations

import hashlib
import os
import re

from hookc_runtime.actions.review_plan.server import APPROVED, CHANGES, PlanServer
from hookc_runtime.base import state, system
from hookc_runtime.matching.facts import Facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

SAME_SERIES = 0.3
_KEPT = 200


def words_of(plan: str) -> set[str]:
    """Hashed, because they are kept in the state folder."""
    return {system.short_hash(word)[-8:] for word in re.findall(r"\w+", plan.lower())}


def similarity(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other) if one | other else 1


def _is_running(pid: object) -> bool:
    try:
        if os.name != "nt":  # there, signal 0 would end the process
            os.kill(int(str(pid)), 0)
    except (OSError, ValueError):
        return False
    return True


class Series:
    """Posts the plan on entry, and marks it as waited for until exit."""

    def __init__(self, facts: Facts, server: PlanServer, content: str) -> None:
        self.call, self.server, self.content = facts.call, server, content
        self.posted: Json = {}
        self._place = system.short_hash(f"{server.name} {facts.root} {facts.branch(None)}")
        self._key = ""

    def __enter__(self) -> Series:
        words = words_of(self.content)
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
        waiting = {"session": self.call.session, "pid": os.getpid()}
        state.save(self._name, {"words": sorted(words), "waiting": waiting}, _KEPT)
        return self

    def __exit__(self, *_: object) -> None:
        record = state.load(self._name, dict) or {}
        if record.get("waiting", {}).get("pid") == os.getpid():
            state.save(self._name, {**record, "waiting": {"pid": os.getpid()}})

    @property
    def _name(self) -> str:
        return "series/" + self._key

    def _continues(self, key: str, words: set[str]) -> bool:
        record = state.load("series/" + key, dict) or {}
        waiting = record.get("waiting", {})
        if waiting.get("session", self.call.session) != self.call.session and _is_running(
            waiting["pid"]
        ):
            return False  # it would replace the plan that another conversation is waiting on
        return "words" in record and similarity(words, set(record["words"])) >= SAME_SERIES

    def _post(self) -> None:
        body = {
            "series_key": self._key,
            "content": self.content,
            "author_kind": "agent",
            "source_tool": "claude-code",
        }
        self.posted = self.server.post(
            {**body, "model_id": self.call.model} if self.call.model else body
        )

    def is_replaced(self, latest: Json) -> bool:
        """On a PACT server a reviewer's edit is a new version too, but it replaces nothing."""
        if latest.get("version_id") == self.posted["version_id"]:
            return False
        last_gate = (state.load(self._name, dict) or {}).get("waiting", {}).get("pid", os.getpid())
        return latest.get("author_kind") == "agent" or last_gate != os.getpid()
