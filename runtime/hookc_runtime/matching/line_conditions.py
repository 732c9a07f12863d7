"""Conditions on what a change does to the lines of the files that a mapping picks."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.matching.changes import changes_for, is_picked
from hookc_runtime.matching.facts import CHANGED, Facts
from hookc_runtime.matching.sides import WITHHOLDS
from hookc_runtime.matching.text_patterns import text_matches
from hookc_runtime.matching.trial import (
    BY_FILE,
    FILE,
    FINDS_LINES,
    NEEDS_A_WRITE,
    TESTS_LINES,
    Condition,
    Trial,
)
from hookc_runtime.repo.diffs import Change, Found, refuse_unreadable, surplus
from hookc_runtime.shell.line import File
from hookc_runtime.shell.programs.files import USES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.matching.trial import Value
    from hookc_runtime.model.call import FileUse
    from hookc_runtime.model.rule import Conditions, TextPattern


def picked_by(keys: Conditions, facts: Facts) -> Picked:
    whole = facts.whole
    name = repr([keys.get(key) for key in ("writes", "changed", "changed_since", "in")])
    return whole.look_up(name, lambda: Picked(keys, whole))


class Picked:
    def __init__(self, keys: Conditions, facts: Facts) -> None:
        self.is_ahead = "changed" not in keys and facts.call.event in (
            "PreToolUse",
            "PermissionRequest",
        )
        self.keys, self.facts = keys, facts
        self._writers: dict[str, list[object]] = {}
        self._surplus: dict[bool, list[Found]] = {}
        changes = self._of_call(keys, facts) if self.is_ahead else _of_span(keys, facts)
        self.changes = {change.path: change for change in changes}

    def _of_call(self, keys: Conditions, facts: Facts) -> list[Change]:
        from hookc_runtime.shell.programs.texts import Texts, follow

        texts = Texts(facts.text_before, lambda path: is_picked(keys, path, facts))
        if facts.line:
            follow(facts.line.commands, texts, facts.root)
        moved: dict[str, str | None] = {}
        for part in facts.parts or [facts]:
            texts.writer = part.call
            for use in part.call.files:
                path = _own_spelling(use.path, keys, part)
                if use.role in ("delete", "move"):
                    moved[use.path] = texts.of(path)
                    texts.put(path, "")
                elif use.role == "write" and texts.wanted(path):
                    start = moved.pop(use.origin) if use.origin in moved else texts.of(path)
                    after, unplaced = _edited(start, use)
                    texts.put(path, after)
                    if unplaced:
                        texts.before[path] = (texts.before[path] or "") + unplaced
        self._writers = texts.writers
        return [Change(path, before, texts.after[path]) for path, before in texts.before.items()]

    def files_of(self, writer: object) -> list[File]:
        """Those that this command or call changes, or all of the span's."""
        if not self.is_ahead:
            return [File(path, CHANGED) for path in self.changes]
        return [File(p, USES["write"]) for p in self.changes if writer in self._writers[p]]

    def matching(self, patterns: list[TextPattern], gone: bool) -> list[Found]:
        """Of the lines that are new, or gone."""
        if gone not in self._surplus:
            self._surplus[gone] = surplus(list(self.changes.values()), gone)
        return [found for found in self._surplus[gone] if matches_a_line(patterns, found.text)]


def lines_condition(find: Callable[[Value, Picked], list[Found]]) -> Condition[Value]:
    """It holds for each file that `find` gives a line of. Line 0 stands for the file as a whole."""

    def by_path(given: Value, picked: Picked) -> dict[str, list[Found]]:
        found: dict[str, list[Found]] = {}
        for one in find(given, picked):
            found.setdefault(one.path, []).append(one)
        return found

    def holds(given: Value, trial: Trial) -> bool:
        if trial.file is None:
            return False
        picked, path = picked_by(trial.keys, trial.facts), trial.file.path
        if path in picked.changes and not picked.changes[path].is_known:
            if trial.side == WITHHOLDS:
                return True
            if not picked.is_ahead:
                refuse_unreadable(path)
        name = ("lines", find, id(trial.keys))
        found = trial.facts.whole.look_up(name, lambda: by_path(given, picked)).get(path, [])
        trial.lines += [one for one in found if one.number]
        return bool(found)

    return Condition(FILE, holds, TESTS_LINES, FINDS_LINES, BY_FILE, NEEDS_A_WRITE, cost=3)


def _own_spelling(given: str, keys: Conditions, facts: Facts) -> str:
    """As given or as resolved: the one that the mapping picks."""
    path = paths.normal(facts.path_of(given))
    return path if is_picked(keys, path, facts) else paths.resolved(facts.path_of(given))


def _edited(text: str | None, use: FileUse) -> tuple[str | None, str]:
    """The new text. Clients also take an old text that is only nearly there: such an edit goes to
    the end, and its old text is returned, to be counted as having stood there."""
    if use.edits is None:
        return str(use.texts[0]) if use.texts else None, ""
    if text is None:
        return None, ""
    text, unplaced = text.replace("\r\n", "\n"), ""
    for old, new, everywhere in use.edits:
        if old and old in text:
            text = text.replace(old, new, -1 if everywhere else 1)
        else:
            gap = "\n" if text[-1:] not in "\n" else ""
            text, unplaced = text + gap + new, unplaced + (gap + old if old else "")
    return text, unplaced


def _of_span(keys: Conditions, facts: Facts) -> list[Change]:
    changes = changes_for(keys, facts)
    return changes.texts([file.path for file in changes.files if is_picked(keys, file.path, facts)])


def matches_a_line(patterns: list[TextPattern], line: str) -> bool:
    """A glob need not spell out the indentation."""
    return any(
        text_matches(pattern, line) or ("glob" in pattern and text_matches(pattern, line.strip()))
        for pattern in patterns
    )


def growth(patterns: list[TextPattern], changes: list[Change]) -> int:
    old = sum(matches_a_line(patterns, line) for change in changes for line in change.old)
    return sum(matches_a_line(patterns, line) for change in changes for line in change.new) - old
