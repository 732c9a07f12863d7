"""Reads what a test run printed: how many tests passed, which failed, and why."""

from __future__ import annotations

import hashlib
import re

from hookc_runtime.runners.rows import RUNNERS, Runner

_ESCAPES = r"\x1b\[[0-9;?]*[A-Za-z]|\r"
_LONGEST_LINE = 2000  # the rows' expressions see no more of a line
# What differs from one run of the same code to the next: times, temporary paths and addresses.
_BY_CHANCE = (
    r"(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d?:\d\d:\d\d(?:[.,]\d+)?|\(cached\)"
    r"|\b\d+(?:\.\d+)? ?(?:[mµn]?s|secs?|seconds?)\b"
    r"|(?i:\b(?:time|took|elapsed|duration)\w*:? [\d.]+)"
    r"|(?:/private)?/(?:tmp|var/tmp|var/folders)/[^\s'\"),:]*|\S*\\Temp\\[^\s'\"),:]*"
    r"|\b0x[0-9a-f]{6,}"
)
_PLACES = r"(?<=[a-z]):\d+(?::\d+)?\b|\bline \d+|(?<=127\.0\.0\.1):\d+"  # which any edit shifts


class FailedTest:
    """`file` and `test` select it for another run, where they are known."""

    def __init__(self, why: str, reason: str, file: str = "", test: str = "") -> None:
        self.why = why  # as the runner printed it
        self.reason = reason  # a digest, equal for two runs in which it failed in the same way
        self.file, self.test = file, test


def plain(output: str) -> str:
    return re.sub(_ESCAPES, "", output)


def digest_of(text: str, ignores_places: bool = False) -> str:
    """Of a text in which the project's root is spelled as a dot."""
    text = re.sub(_BY_CHANCE + ("|" + _PLACES if ignores_places else ""), "", text)
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:24]


class Reading:
    """With no runner given, it goes by each whose summary the output has."""

    def __init__(self, output: str, runner: type[Runner] | None = None) -> None:
        lines = plain(output).split("\n")
        self._text = "\n".join([line[:_LONGEST_LINE] for line in lines]) + "\n"
        self.runners: list[type[Runner]] = []
        self.passed = self.failed = 0
        self.tests: dict[str, FailedTest] = {}
        self.has_stopped = self.has_trouble = False
        self.rest = ""  # what follows the last summary
        self._listed = 0  # failures, though two may have one name
        for one in [runner] if runner else RUNNERS:
            self._read(one)

    @property
    def is_pass(self) -> bool:
        """By the summary alone."""
        return bool(self.passed) and not self.shows_failure

    @property
    def shows_failure(self) -> bool:
        return bool(self.failed or self.tests or self.has_stopped or self.has_trouble)

    @property
    def names_all(self) -> bool:
        """Whether `tests` accounts for all the failures that the summary counts."""
        return self._listed >= max(self.failed, 1)

    def _read(self, runner: type[Runner]) -> None:
        summaries = [*re.finditer(runner.summary, self._text, re.MULTILINE)]
        if not summaries:
            return
        self.runners.append(runner)
        self.passed += sum(_count(runner.passed, one[0]) for one in summaries)
        self.failed += sum(_count(runner.failed, one[0]) for one in summaries)
        self.has_stopped |= bool(re.search(runner.stopped, self._text, re.MULTILINE))
        self.has_trouble |= bool(re.search(runner.trouble, self._text, re.MULTILINE))
        self.rest = self._text[summaries[-1].end() :]
        for file, text in _sections(runner, self._text):
            details = _details(runner, text)
            for found in re.finditer(runner.failure, text, re.MULTILINE):
                self._add(runner, {"file": file, **found.groupdict("")}, details)

    def _add(self, runner: type[Runner], found: dict[str, str], details: dict[str, str]) -> None:
        name, file = found["name"].strip(), found["file"].removeprefix("./")
        title = found.get("title", "").replace("::", ".") or file
        why = details.get(title, "").rstrip() or found.get("why", "")
        how = re.sub(runner.frames, "", why, flags=re.MULTILINE).strip() or why
        name = name if file in name else f"{file}: {name}"
        reason, twin = digest_of(how, ignores_places=True), self.tests.get(name)
        if twin and twin.reason != reason:
            reason = digest_of(twin.reason + reason)
        self.tests[name] = FailedTest(why, reason, file, found.get("test", ""))
        self._listed += 1


def _count(pattern: str, summary: str) -> int:
    found = re.finditer(pattern, summary, re.MULTILINE)
    return sum(int(one[1]) if one.groups() else 1 for one in found)


def _sections(runner: type[Runner], text: str) -> list[tuple[str, str]]:
    """Each file's name and its part of the output. jest and Bun repeat the failures at the end."""
    if not runner.section:
        return [("", text)]
    pieces = re.split(runner.section, text, flags=re.MULTILINE)
    texts = pieces[:-1:2] if runner.is_section_named_last else pieces[2::2]
    firsts: dict[str, str] = {}
    for file, piece in zip(pieces[1::2], texts):
        if file and not re.search(runner.failure, firsts.get(file, ""), re.MULTILINE):
            firsts[file] = piece.lstrip("\n")
    return [*firsts.items()]


def _details(runner: type[Runner], text: str) -> dict[str, str]:
    details: dict[str, list[str]] = {}
    for found in re.finditer(runner.details, text, re.MULTILINE) if runner.details else ():
        details.setdefault(found["title"], []).append(found["why"])
    return {title: "".join(pieces) for title, pieces in details.items()}
