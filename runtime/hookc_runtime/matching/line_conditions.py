"""Conditions on what a change does to the lines of the files that a mapping picks."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.changes import changes_for, is_picked
from hookc_runtime.matching.facts import CHANGED, Facts
from hookc_runtime.matching.text_patterns import text_matches
from hookc_runtime.repo.diffs import Change, Found, distance, surplus, text_at
from hookc_runtime.shell.line import File
from hookc_runtime.shell.programs.files import USES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from hookc_runtime.model.call import FileUse
    from hookc_runtime.model.rule import Conditions, LinesKey, TextPattern

_NUMBER = r"\d+(?:\.\d+)?"


def picked_by(keys: Conditions, facts: Facts) -> Picked:
    whole = facts.whole
    name = repr([keys.get(key) for key in ("writes", "changed", "changed_since", "in")])
    if name not in whole.found:
        whole.found[name] = Picked(keys, whole)
    picked: Picked = whole.found[name]
    return picked


class Picked:
    def __init__(self, keys: Conditions, facts: Facts) -> None:
        self.is_ahead = "changed" not in keys and facts.call.event in (
            "PreToolUse",
            "PermissionRequest",
        )
        self._facts = facts
        self._writers: dict[str, list[object]] = {}
        self._found: dict[object, dict[str, list[Found]]] = {}
        self._surplus: dict[bool, list[Found]] = {}
        changes = self._of_call(keys, facts) if self.is_ahead else _of_span(keys, facts)
        self.changes = {change.path: change for change in changes}

    def _of_call(self, keys: Conditions, facts: Facts) -> list[Change]:
        from hookc_runtime.shell.programs.texts import Texts, follow

        read = (lambda _: str(facts.assumed["before"])) if "before" in facts.assumed else text_at
        texts = Texts(read, lambda path: is_picked(keys, path, facts))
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

    def lines(
        self, key: LinesKey | Literal["lines_changed", "loses_tests"], keys: Conditions, path: str
    ) -> list[Found] | None:
        """The lines by which that key holds for the file. None if it does not."""
        if key == "no_more":
            change = self.changes.get(path)
            return [] if change and _growth(keys[key], [change]) <= 0 else None
        if (key, id(keys)) not in self._found:
            by_path: dict[str, list[Found]] = {}
            if key == "lines_changed":
                by_path = {path: [] for path in self.changes} if self._exceeds(keys[key]) else {}
            else:
                for found in (
                    self._lost(keys) if key == "loses_tests" else self._lines_for(key, keys[key])
                ):
                    by_path.setdefault(found.path, []).append(found)
            self._found[key, id(keys)] = by_path
        return self._found[key, id(keys)].get(path)

    def _lost(self, keys: Conditions) -> list[Found]:
        from hookc_runtime.matching.lost_tests import lost_tests

        others: list[Change] = []
        if self.changes and not self.is_ahead:
            changes = changes_for(keys, self._facts)
            others = changes.texts(
                [one.path for one in changes.files if one.path not in self.changes]
            )
        failing = self._facts.turn.failing_tests()
        return lost_tests([*self.changes.values()], others, failing) if keys["loses_tests"] else []

    def _exceeds(self, most: int) -> bool:
        for change in self.changes.values():
            most -= distance(change, most) if most >= 0 else 0
        return most < 0

    def _matching(self, patterns: list[TextPattern], gone: bool) -> list[Found]:
        if gone not in self._surplus:
            self._surplus[gone] = surplus(list(self.changes.values()), gone)
        return [found for found in self._surplus[gone] if _matches(patterns, found.text)]

    def _lines_for(self, key: str, patterns: list[TextPattern]) -> list[Found]:
        if key == "comments_out":
            from hookc_runtime.repo.comments import commented_out

            hidden = [one for change in self.changes.values() for one in commented_out(change)]
            return [one for one in hidden if _matches(patterns, one.text)]
        found = self._matching(patterns, gone=key != "adds")
        if key == "fewer":
            changes = list(self.changes.values())
            first = [Found(change.path, change.first, "") for change in changes if change.old][:1]
            losing = {change.path for change in changes if _growth(patterns, [change]) < 0}
            found = [one for one in found if one.path in losing]
            return (found or first) if losing and _growth(patterns, changes) < 0 else []
        if key == "lowers" and found:
            return _lowered(patterns, found, self._matching(patterns, gone=False))
        return found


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


def _matches(patterns: list[TextPattern], line: str) -> bool:
    """A glob need not spell out the indentation."""
    return any(
        text_matches(pattern, line) or ("glob" in pattern and text_matches(pattern, line.strip()))
        for pattern in patterns
    )


def _growth(patterns: list[TextPattern], changes: list[Change]) -> int:
    old = sum(_matches(patterns, line) for change in changes for line in change.old)
    return sum(_matches(patterns, line) for change in changes for line in change.new) - old


def _lowered(patterns: list[TextPattern], gone: list[Found], new: list[Found]) -> list[Found]:
    """Each setting that is gone needs a new one of its name, with a number at least as large."""

    def settings(lines: list[Found]) -> list[tuple[float, str, Found]]:
        pieces = [
            (piece[0], found)
            for found in lines
            for pattern in patterns
            if _matches([pattern], found.text)
            for piece in regex(pattern.get("regex", ".+")).finditer(found.text)
        ]
        numbered = [(regex(_NUMBER).findall(text), text, found) for text, found in pieces]
        named = [(float(n[-1]), regex("[^A-Za-z]").sub("", t), f) for n, t, f in numbered if n]
        return sorted(named, key=lambda setting: -setting[0])

    heirs: dict[str, list[tuple[float, Found]]] = {}
    for number, name, found in reversed(settings(new)):
        heirs.setdefault(name, []).append((number, found))
    lowered = []
    for number, name, found in settings(gone):
        heir = heirs[name].pop() if heirs.get(name) else None
        lowered += [] if heir and heir[0] >= number else [heir[1] if heir else found]
    return lowered
