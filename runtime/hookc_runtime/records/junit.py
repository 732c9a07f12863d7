"""What a test run's JUnit XML report says."""

from __future__ import annotations

import hashlib
import os
import re
from xml.parsers import expat

from hookc_runtime.base import paths, system
from hookc_runtime.runners.output import FailedTest, digest_of
from hookc_runtime.shell.syntax.braces import spellings_of

MAX_REPORT = 256 * 2**20
_SHOWN_TESTS, _SHOWN_MESSAGE = 20, 500
_NO_REPORTS = ("node_modules",)  # `**` does not look there
_NAMED_TESTS = 5000
# Runners copy a test's output into the report, though XML forbids these.
_CONTROL = (
    rb"[\0-\x08\x0b\x0c\x0e-\x1f]|&#0*(?:[0-8]|1[124-9]|2\d|3[01]|x0*(?i:[0-8bcef]|1[\da-f]));"
)
_LONG_AGO = 10**9  # seconds: 2001


def make_stale(folder: str, pattern: str) -> dict[str, str]:
    """Dates earlier reports back, so that none passes for the next run's. Returns their stamps."""
    for path in _files(folder, pattern):
        try:
            os.utime(path, (_LONG_AGO, _LONG_AGO))
        except OSError:
            continue
    return stamps_of(folder, pattern)


def _files(folder: str, pattern: str) -> list[str]:
    if "*" not in pattern:
        return [path for path in [paths.join(folder, pattern)] if os.path.exists(path)]
    spellings = spellings_of(pattern) if "{" in pattern else [pattern]
    found = [path for one in spellings for path in paths.expand_glob(folder, one, _NO_REPORTS)]
    return list(dict.fromkeys(found))


def stamps_of(folder: str, pattern: str) -> dict[str, str]:
    """For each report that is there, what changes when it is written again."""
    found = {}
    for path in _files(folder, pattern):
        try:
            found[path] = repr(system.stamp_of(path))
        except OSError:
            continue
    return found


class Report:
    """`fault` is empty for a pass: written since those stamps, with tests run and none failed."""

    def __init__(
        self, folder: str, pattern: str, earlier: dict[str, str], has_succeeded: bool
    ) -> None:
        """A runner that reruns a flaky test lists each try, so its status has a say."""
        self.ran, self._counted_failures = 0, False
        self._failures: dict[str, list[str]] = {}  # by the test's name: the pieces of its message
        self._listed, self._has_succeeded = 0, has_succeeded
        self._name, self._outcome, self._is_reading, self._depth = "", "", False, 0
        self._has_reruns = False
        every = stamps_of(folder, pattern)
        fresh = [path for path, stamp in every.items() if earlier.get(path) != stamp]
        self._paths, self.is_stale, self.fault = sorted(every), bool(every) and not fresh, ""
        try:
            for path in fresh:
                self._read(path)
        except (expat.ExpatError, OSError, ValueError, LookupError) as error:
            self.fault = f"The report {pattern} is malformed: {error}."
        if not fresh:
            how = "is stale: this run did not write it" if every else "is missing"
            self.fault = f"The report {pattern} {how}."
        elif self.failed and not self.fault:
            self.fault = self._listing()
        elif (self._counted_failures and not self._has_reruns) or not self.ran:
            what = "counts failures" if self.ran else "shows that no test ran"
            self.fault = self.fault or f"The report {pattern} {what}."

    @property
    def failed(self) -> int:
        return len(self._failures)

    @property
    def names_all(self) -> bool:
        return 0 < self._listed <= _NAMED_TESTS

    def tests(self, root: str) -> dict[str, FailedTest]:
        """Those that failed, in the project at that root."""
        whys = {name: "".join(pieces).strip() for name, pieces in self._failures.items()}
        return {
            name: FailedTest(why, digest_of(why.replace(root, "."), ignores_places=True))
            for name, why in whys.items()
        }

    def digest(self) -> str:
        """Of all the reports' content, fresh or not."""
        digest = hashlib.sha256()
        for path in filter(os.path.isfile, self._paths):
            with open(path, "rb") as file:
                while chunk := file.read(2**20):
                    digest.update(chunk)
        return digest.hexdigest()

    def _read(self, path: str) -> None:
        if not os.path.isfile(path) or os.path.getsize(path) > MAX_REPORT:
            raise ValueError(f"it is no file of up to {MAX_REPORT >> 20} MB")
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text, _refuse_entity
        with open(path, "rb") as file:
            start = file.read(2)
            is_wide = start in (b"\xff\xfe", b"\xfe\xff")
            parser.Parse(start)
            while piece := file.read(2**20) + file.readline(2**20):
                parser.Parse(piece if is_wide else re.sub(_CONTROL, b"", piece))
            parser.Parse(b"", True)

    def _start(self, tag: str, given: dict[str, str]) -> None:
        self._depth += 1
        if self._depth == 1 and tag not in ("testsuites", "testsuite"):
            raise ValueError(f"it starts with <{tag[:40]}>, not <testsuites>")
        if tag in ("testsuites", "testsuite"):
            self._name, self._outcome = given.get("name", ""), ""
            self._counted_failures |= any(
                given.get(k, "").strip("0") for k in ("failures", "errors")
            )
        elif tag == "testcase":
            self._name = " ".join(filter(None, (given.get("classname"), given.get("name"))))
            is_off = given.get("status") in ("notrun", "skipped", "disabled")
            self._outcome = "skipped" if is_off else ""
        elif tag == "skipped":
            self._outcome = self._outcome or tag
        elif tag in ("flakyFailure", "flakyError"):
            self._has_reruns = True
        elif tag in ("failure", "error") and self._outcome != "failed":
            self._outcome, self._listed = "failed", self._listed + 1
            if self._listed <= _NAMED_TESTS:
                message = given.get("message", "")[:_SHOWN_MESSAGE]
                self._failures.setdefault(self._name[:300], []).append(message + "\n")
                self._is_reading = len(message) < 20  # too short to say what went wrong

    def _text(self, text: str) -> None:
        if self._is_reading and len(pieces := self._failures[self._name[:300]]) < 100:
            pieces.append(text[:_SHOWN_MESSAGE])

    def _end(self, tag: str) -> None:
        self._depth, self._is_reading = self._depth - 1, False
        self.ran += tag == "testcase" and self._outcome != "skipped"
        if tag == "testcase" and not self._outcome and self._has_succeeded:
            self._has_reruns |= self._failures.pop(self._name[:300], None) is not None

    def _listing(self) -> str:
        failed = max(self.failed, self._listed)
        lines = [f"{failed:,} of {max(self.ran, failed):,} tests failed:"]
        for name, pieces in [*self._failures.items()][:_SHOWN_TESTS]:
            message = "".join(pieces).strip()[:_SHOWN_MESSAGE].replace("\n", "\n  ")
            lines.append(f"- {name[:200]}: {message}")
        more = failed - len(lines) + 1
        return "\n".join(lines + ([f"and {more:,} more."] if more > 0 else []))


def _refuse_entity(*_: object) -> None:
    raise ValueError("it declares an entity, which hookc does not expand")
