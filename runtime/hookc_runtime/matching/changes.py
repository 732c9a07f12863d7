"""What this conversation has changed in a span, in every worktree."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.matching.facts import CHANGED, Facts
from hookc_runtime.matching.path_patterns import path_matches
from hookc_runtime.shell.line import File

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import Conditions
    from hookc_runtime.records.journal.journal import Journal
    from hookc_runtime.records.journal.ownership import Ownership
    from hookc_runtime.repo.diffs import Change
    from hookc_runtime.repo.spans import Span


class Changes:
    def __init__(self, facts: Facts, since: str) -> None:
        self._facts = facts
        self._spans: list[Span] = []
        self._ownership: Ownership | None = None
        places = [f"{facts.root}/{name}" for name in facts.assumed.get("changed", ())]
        if "changed" not in facts.assumed:
            self._spans = facts.turn.spans(since, facts.root, facts.fingerprint)
            places = [f"{span.root}/{name}" for span in self._spans for name in span.names]
        if self._spans and places and since in ("turn", "conversation"):
            self._ownership = self._ask_the_journal(since, places)
        if self._ownership:
            places = [path for path in places if not self._ownership.is_foreign(path)]
        self.files = [File(paths.normal(path), CHANGED) for path in places]
        self.paths = {file.path for file in self.files}

    def _ask_the_journal(self, since: str, places: list[str]) -> Ownership | None:
        facts = self._facts
        start = facts.turn.in_the_journal(since)
        if not start:
            return None
        from hookc_runtime.records.journal.ownership import Ownership

        journal, call = journal_for(facts), facts.call
        ownership = Ownership(journal.store, start, call.session, call.subagent)
        if facts.is_dry or all(map(ownership.is_own, places)):
            return ownership
        try:
            with journal:
                for span in self._spans:
                    journal.look(span.root)
        except OSError:
            return None  # then all is the conversation's
        return Ownership(journal.store, start, call.session, call.subagent)

    def texts(self, places: list[str]) -> list[Change]:
        from hookc_runtime.repo.diffs import Change

        assumed = self._facts.assumed
        if "texts" in assumed:
            return [Change(one, *assumed["texts"](one)) for one in places]
        if "changed" in assumed:
            return [
                Change(one, assumed.get("before", ""), assumed.get("after", "")) for one in places
            ]
        start_of = self._ownership.start_of if self._ownership else lambda path, text: text
        wanted = set(places)
        return [
            change
            for span in self._spans
            for change in span.changes(
                [n for n in span.names if f"{span.root}/{n}" in wanted], start_of
            )
        ]


def changes_for(keys: Conditions, facts: Facts, key: str = "changed") -> Changes:
    """In the span that this key of the condition is about."""
    since = keys.get("changed_since") if key == "changed" else keys.get("unchanged_since")
    name, whole = ("changes", since or "turn"), facts.whole
    if name not in whole.found:
        whole.found[name] = Changes(whole, name[1])
    found: Changes = whole.found[name]
    return found


def is_picked(keys: Conditions, path: str, facts: Facts) -> bool:
    file, base = File(path, CHANGED), keys.get("in", "")
    picking = [keys[key] for key in ("writes", "changed") if key in keys]
    return all(path_matches(texts, file, facts.project, base, False) for texts in picking)


def journal_for(facts: Facts) -> Journal:
    """Without a `save` rule it copies only the files whose lines a rule may ask about."""
    from hookc_runtime.records.journal.journal import Journal
    from hookc_runtime.records.journal.store import store_for

    settings = facts.journal_settings
    journal = Journal(store_for(facts.project.root))
    if "copies" in settings:
        journal.own_limits = {facts.scope: settings["copies"]}
    else:
        picks = settings.get("texts", [])
        journal.wanted = lambda path: any(is_picked(keys, path, facts) for keys in picks)
    return journal
