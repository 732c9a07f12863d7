"""What this conversation has changed in a span, in every worktree."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.matching.facts import CHANGED, Facts
from hookc_runtime.matching.path_patterns import path_matches
from hookc_runtime.shell.line import File

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import Conditions
    from hookc_runtime.records.journal.observer import Observer
    from hookc_runtime.records.journal.ownership import Ownership
    from hookc_runtime.repo.diffs import Change
    from hookc_runtime.repo.spans import Span


class Changes:
    def __init__(self, facts: Facts, since: str) -> None:
        self._facts = facts
        self._ownership: Ownership | None = None
        self._spans = facts.turn.spans(since, facts.root, observer_of(facts).version)
        places = [f"{span.root}/{name}" for span in self._spans for name in span.names]
        if self._spans and places and since in ("turn", "conversation"):
            self._ownership = self._ask_the_journal(since)
        if self._ownership:
            places = [path for path in places if not self._ownership.is_foreign(path)]
        self.files = [File(paths.normal(path), CHANGED) for path in places]
        self.paths = {file.path for file in self.files}

    def _ask_the_journal(self, since: str) -> Ownership | None:
        """None if it cannot tell. Then all is the conversation's."""
        facts, call = self._facts, self._facts.call
        start = facts.turn.in_the_journal(since)
        if not start or observer_of(facts).has_failed:
            return None
        from hookc_runtime.records.journal.ownership import Ownership

        return Ownership(observer_of(facts).journal.store, start, call.session, call.subagent)

    def is_new(self, path: str) -> bool:
        """Whether the file is there, and was not at the span's start."""
        made = self._facts.look_up(("made", id(self)), self._made)
        return path in made and system.lexists(path)

    def _made(self) -> set[str]:
        return {f"{span.root}/{name}" for span in self._spans for name in span.new_names()}

    def texts(self, places: list[str]) -> list[Change]:
        from hookc_runtime.repo.diffs import Change, text_at

        found = []
        for span in self._spans:
            for path, text in self._texts_at_start(span, set(places)).items():
                start = self._ownership.start_of(path, text) if self._ownership else text
                found.append(Change(path, start, text_at(path)))
        return found

    def _texts_at_start(self, span: Span, places: set[str]) -> dict[str, str | None]:
        """An uncommitted file of which there is no copy counts as having been as committed."""
        from hookc_runtime.records.journal.ownership import texts_in_copies

        names = [name for name in span.names if f"{span.root}/{name}" in places]
        copied = texts_in_copies(observer_of(self._facts).journal.store, span.start, names)
        in_git = span.committed_texts([name for name in names if name not in copied], span.start)
        texts = {**in_git, **copied}
        return {f"{span.root}/{name}": texts[name] for name in names}


def changes_for(keys: Conditions, facts: Facts, key: str = "changed") -> Changes:
    """In the span that this key of the condition is about."""
    since = keys.get("changed_since") if key == "changed" else keys.get("unchanged_since")
    span, whole = since or "turn", facts.whole
    return whole.look_up(("changes", span), lambda: Changes(whole, span))


def is_picked(keys: Conditions, path: str, facts: Facts) -> bool:
    file, base = File(path, CHANGED), keys.get("in", "")
    picking = [keys[key] for key in ("writes", "changed") if key in keys]
    return all(path_matches(texts, file, facts.project, base, False) for texts in picking)


def observer_of(facts: Facts) -> Observer:
    """The one through which this hook reads the tree."""
    facts = facts.whole
    if facts.observer is None:
        from hookc_runtime.matching.writing import paths_written
        from hookc_runtime.records.journal.journal import Journal
        from hookc_runtime.records.journal.observer import Observer
        from hookc_runtime.records.journal.store import store_for

        settings, project = facts.journal_settings, facts.project
        journal, picks = Journal(store_for(project.root)), settings.get("texts", [])
        journal.scope, journal.own_limits = facts.scope, settings.get("copies", [])
        journal.is_wanted = lambda path: any(is_picked(keys, path, facts) for keys in picks)
        facts.observer = Observer(
            journal,
            paths_written(facts) if facts.call.tool else None,
            lambda root: not facts.is_dry and project.root_for(root) == root,
        )
    return facts.observer
