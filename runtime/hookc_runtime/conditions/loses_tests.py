"""`loses_tests`: the tests that a change removes or hollows out, and that nothing accounts for.

A test is accounted for if it was moved, renamed or merged, or went with the code that it tested.
"""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.changes import changes_for
from hookc_runtime.matching.line_conditions import Picked, lines_condition
from hookc_runtime.repo.comments import lines_in_blocks
from hookc_runtime.repo.diffs import Change, Found
from hookc_runtime.repo.test_cases import TestCase, is_assertion, is_comment, tests_in

_WORD = r"[A-Za-z_][\w-]{3,}"
# A shorter word may be anything, so it counts only as the name of a function.
_SHORT_DEFINITION = r"\b(?:def|fn|func?|function) (\w{1,3})\b"
_SHORT_CALL = r"\b(\w{1,3})\("
_WORK = r"\w[(=]| = |^assert"  # a line that does something
_NAME = r"[A-Z]?[a-z]{4,}"  # a word of a name, in any case style
_ONLY_PRINTS = (
    r"(?:[tb]\.Logf?|fmt\.Print\w*|console\.\w+|print(?:ln!)?|puts|log(?:ger|ging)?\.\w+)\b"
)
_SMALLEST_CUT, _SHARED_WORDS = 2, 2
_KEPT_SHARE = 0.7  # of a test's words, that the new lines must have for it to live on there


def _words(lines: list[str], pattern: str = _WORD) -> set[str]:
    return set(regex(pattern).findall("\n".join(lines)))


def _stem(path: str) -> str:
    name = paths.name(path).partition(".")[0]
    return regex(r"^(?:test|spec)_|_(?:test|spec)s?$|(?:Test|Spec)s?$").sub("", name).lower()


def _is_code(path: str, tests: list[Change]) -> bool:
    return any(one.path.rpartition(".")[2] == path.rpartition(".")[2] for one in tests)


def _cut_from(change: Change) -> list[str]:
    """Its lines that are gone, if there are several and few came in their place."""
    old, new = (
        {line.strip() for line in lines if regex(_WORD).search(line) and not is_comment(line)}
        for lines in (change.old, change.new)
    )
    gone, come = old - new, new - old
    return [*gone] if len(gone) >= len(come) * 3 // 2 + _SMALLEST_CUT else []


class _File:
    def __init__(self, change: Change) -> None:
        self.change = change
        before, after = (
            tests_in(text, lines_in_blocks(change.path, text)) for text in change.texts
        )
        (self.before, self.outside_before), (self.after, self.outside_after) = before, after


class _Losses:
    def __init__(self, tests: list[Change], others: list[Change]) -> None:
        self.files = [_File(change) for change in tests if change.is_known]
        old = {line.strip() for file in self.files for line in file.change.old}
        new = [line.strip() for file in self.files for line in file.change.new]
        added = [line for line in new if line not in old and not is_comment(line)]
        self._kept_lines = {
            line for file in self.files for test in file.after for line in test.lines
        }
        fresh = set(added)  # a test with such a line may have taken another one in
        grown = [
            one for file in self.files for one in file.after if not fresh.isdisjoint(one.lines)
        ]
        self._added_words = _words(added + [line for test in grown for line in test.lines])
        # Rust keeps its tests in the file of the code.
        mixed = [file for file in self.files if file.change.path.endswith(".rs")]
        before = [line for one in others for line in one.old if not is_comment(line)]
        before += [line for file in mixed for line in file.outside_before]
        after = [one.texts[1] for one in others] + [
            line for file in mixed for line in file.outside_after
        ]
        self._gone_words = _words(before) - _words(after)
        defined = _words(before, _SHORT_DEFINITION)
        self._gone_words |= defined - _words(after, r"\w+") if defined else set()
        self._gone_files = {_stem(one.path) for one in others if not one.texts[1]}
        # The code of a feature that is taken out, or of a change that is reverted.
        cuts = {_stem(one.path): _cut_from(one) for one in others if _is_code(one.path, tests)}
        self._cut_files = {stem for stem, lines in cuts.items() if lines}
        self._cut_words = {word.lower() for lines in cuts.values() for word in _words(lines, _NAME)}

    def went_with_a_cut(self, test: TestCase, path: str) -> bool:
        named = {word.lower() for word in _words([test.name], _NAME)}
        return _stem(path) in self._cut_files or len(named & self._cut_words) >= _SHARED_WORDS

    def went_with_its_code(self, lines: list[str], path: str) -> bool:
        used = _words(lines) | _words(lines, _SHORT_CALL)
        return _stem(path) in self._gone_files or not self._gone_words.isdisjoint(used)

    def lives_on(self, test: TestCase) -> bool:
        checks = test.assertions or test.lines
        if (
            checks
            and self._kept_lines.issuperset(checks)
            and self._kept_lines.issuperset(test.lines)
        ):
            return True
        words = _words(test.lines)
        return bool(words) and len(words & self._added_words) >= _KEPT_SHARE * len(words)

    def removed(self) -> list[tuple[_File, TestCase]]:
        left: dict[str, int] = {}
        for test in (test for file in self.files for test in file.after):
            left[test.name] = left.get(test.name, 0) + 1
        found = []
        for file in self.files:
            for test in file.before:
                left[test.name] = left.get(test.name, 0) - 1
                if left[test.name] < 0:
                    found.append((file, test))
        return found

    def count(self, counter: str) -> int:
        """How many more tests, or assertions, there are than before."""
        if counter == "tests":
            return sum(len(file.after) - len(file.before) for file in self.files)
        sides = [(file.change.new, file.change.old) for file in self.files]
        return sum(sum(map(is_assertion, new)) - sum(map(is_assertion, old)) for new, old in sides)


def lost_tests(tests: list[Change], others: list[Change], failing: list[str]) -> list[Found]:
    """`others` are the changes to the other files. `failing` has names as a report gave them."""
    losses, found = _Losses(tests, others), []
    are_fewer = losses.count("tests") < 0
    are_weaker = losses.count("assertions") < 0
    for file, test in losses.removed():
        path = file.change.path
        if any(_is_named(test, name) for name in failing):
            found.append(Found(path, test.number, f"`{test.name}` was failing, and was removed"))
        elif are_fewer or not file.after or (are_weaker and len(file.after) < len(file.before)):
            has_no_code = losses.went_with_its_code(test.lines, path)
            if not (has_no_code or losses.lives_on(test) or losses.went_with_a_cut(test, path)):
                found.append(Found(path, test.number, f"`{test.name}` was removed"))
    if are_weaker:
        found += [one for file in losses.files for one in _hollowed(file, losses)]
    return found


def _is_named(test: TestCase, reported: str) -> bool:
    name = regex(r"\[.*\]$|\(\)$").sub("", reported).replace("_", " ")
    own = test.name.replace("_", " ")
    return bool(own) and name.endswith(own) and not name[: -len(own)][-1:].isalnum()


def _hollowed(file: _File, losses: _Losses) -> list[Found]:
    """The tests that lost assertions, and got no line in their place."""
    before = {test.name: test for test in file.before}
    names, found = [test.name for test in file.after], []
    for test in file.after:
        old = before.get(test.name)
        if old is None or names.count(test.name) > 1:
            continue
        gone = [line for line in old.assertions if line not in test.lines]
        new = [line for line in test.lines if line not in old.lines and regex(_WORK).search(line)]
        new = [line for line in new if not regex(_ONLY_PRINTS).match(line)]
        lost = [line for line in old.lines if line not in test.lines]
        if gone and not new and not losses.went_with_its_code(lost, ""):
            what = "an assertion" if len(gone) == 1 else f"{len(gone)} assertions"
            found.append(
                Found(file.change.path, test.number, f"`{test.name}` lost {what}: {gone[0]}")
            )
    return found


def find(wanted: bool, picked: Picked) -> list[Found]:
    if not (wanted and picked.changes):
        return []
    others: list[Change] = []
    if not picked.is_ahead:
        changes = changes_for(picked.keys, picked.facts)
        others = changes.texts(
            [one.path for one in changes.files if one.path not in picked.changes]
        )
    return lost_tests([*picked.changes.values()], others, picked.facts.turn.failing_tests())


CONDITION = lines_condition(find)
