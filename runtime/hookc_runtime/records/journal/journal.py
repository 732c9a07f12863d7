"""The journal of one project: its calls begin and end, and each look records what has changed."""

from __future__ import annotations

import time

from hookc_runtime.base import system
from hookc_runtime.base.limit import TimeLimit
from hookc_runtime.records.journal.ledger import (
    TASK,
    Conversation,
    OpenCall,
    load_ledger,
)
from hookc_runtime.records.journal.look import Look
from hookc_runtime.records.journal.recorder import Recorder
from hookc_runtime.records.journal.store import Store

_ABANDONED_SECONDS = 86400  # a call that has been open so long belongs to a client that has gone


class Journal(Recorder):
    """Use it in a `with`, which holds the store's lock and saves the ledger. They may nest."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.scope, self.own_limits = "", list[int]()  # those of the scope's `save` rules
        self._no_limit, self._depth = TimeLimit(0), 0

    def __enter__(self) -> Journal:
        self._depth += 1
        if self._depth == 1:
            try:
                self.store.lock.__enter__()
            except OSError:
                self._depth = 0
                raise
            self._open()
        return self

    def _open(self) -> None:
        self._no_limit.__enter__()
        try:
            self.ledger = load_ledger(self.store)
            self._saved = repr(self.ledger.stored())
            self.ledger.limits.pop(self.scope, None)
            self.ledger.limits.update({self.scope: self.own_limits} if self.own_limits else {})
            self.store.mend()
            if system.exists(self.store.folder + "/contents") or system.exists(
                self.store.folder + "/open"
            ):
                from hookc_runtime.records.journal.migration import migrate

                migrate(self)
        except BaseException:
            self._leave()
            raise

    def __exit__(self, *error: object) -> None:
        ledger = self.ledger
        if self._depth > 1:
            self._depth -= 1
            return
        try:
            self._count()
            is_untidy = ledger.spare > max(ledger.used // 8, 2**18)
            if is_untidy or ledger.used > ledger.most or time.time() > ledger.next_pruning:
                from hookc_runtime.records.journal.room import prune

                self.notes += prune(self.store, ledger)
            self.save()
        finally:
            self._leave()

    def _leave(self) -> None:
        self._depth = 0
        self._no_limit.__exit__()
        self.store.lock.__exit__()

    def _count(self) -> None:
        self.ledger.used += self.store.copies.added + self.store.written
        self.store.copies.added = self.store.written = 0

    def conversation(self, name: str) -> Conversation:
        conversations = self.ledger.conversations
        return conversations.get(name) or conversations.setdefault(name, self.begin_turn(name))

    def begin_turn(self, name: str) -> Conversation:
        turn = self.new_id()
        conversation = self.ledger.conversations.pop(name, None) or Conversation(turn, turn)
        conversation.turn = turn
        self.ledger.conversations[name] = conversation
        return conversation

    def look(
        self,
        root: str,
        closely: list[str],
        ending: OpenCall | None = None,
        with_version: bool = False,
    ) -> Look:
        return Look(self, root, closely, ending).take(with_version)

    def begin(self, call: OpenCall) -> None:
        """The same call comes again after it was declined, and once for each scope's hook."""
        ledger, old = self.ledger, time.time() - _ABANDONED_SECONDS
        for twin in [one for one in ledger.calls if one.key == call.key and not one.ended]:
            self.record_kept(twin)
            call.kept.update(twin.kept)
            ledger.calls.remove(twin)
        ledger.calls = [*[one for one in ledger.calls if one.started > old], call]
        self.conversation(call.author.conversation).has_written = True

    def end(self, call: OpenCall, left_running: str, is_watched_loosely: bool) -> None:
        """After the looks at its end. What was recorded meanwhile is now known to be its work."""
        self.record_kept(call, has_ended=True)
        for record in filter(None, map(self.store.record, call.records)):
            for author in record.authors:
                author.has_ended = author.has_ended or author.id == call.author.id
            self.store.write(record)
        call.ended, call.left_running, call.records = time.time(), left_running, []
        if not left_running:
            self.drop(call)
        if is_watched_loosely:
            self.add_past_call(call)

    def drop(self, call: OpenCall) -> None:
        """What it was seen to do stays in doubt, unless its end was seen."""
        self.record_kept(call)
        self.ledger.spare += sum([entry.size for entry in call.kept.values()])
        self.ledger.calls.remove(call)

    def calls_of(self, conversation: str, subagent: str | None = None) -> list[OpenCall]:
        own = [call for call in self.ledger.calls if call.author.conversation == conversation]
        return [call for call in own if subagent in (None, call.author.subagent)]

    def over_with(self, conversation: str, has_tasks: bool) -> list[OpenCall]:
        """At either end of a turn: the calls that will not end any more."""
        calls = self.calls_of(conversation)
        unended = [call for call in calls if not call.ended and not call.author.subagent]
        done = [call for call in calls if call.left_running == TASK or not call.ended]
        return unended if has_tasks else done
