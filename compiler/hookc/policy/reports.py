"""The forms in which `hookc verify` prints its findings."""

import json
from collections.abc import Iterator
from urllib.parse import quote

from hookc import __version__
from hookc.language.model import Json
from hookc.policy.verify import Finding, Verdict
from hookc_runtime.base.text import printable, printable_line


def as_text(verdict: Verdict, prefix: str) -> Iterator[str]:
    for one in verdict.findings:
        reason = printable(one.reason).replace("\n", "\n    ")
        yield f"{printable_line(one.path)}:{one.line}: [{one.rule}] {reason}"


def as_annotations(verdict: Verdict, prefix: str) -> Iterator[str]:
    """GitHub's workflow commands. `prefix` leads from the repository's top to the project."""

    def escaped(text: str, special: str = "%\r\n") -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in text)

    for one in verdict.findings:
        path, title = (escaped(text, "%\r\n:,") for text in (prefix + one.path, one.rule))
        text = escaped(printable(f"[{one.rule}] {one.reason}"))
        yield f"::{_level(one)} file={path},line={one.line},title={title}::{text}"


def as_sarif(verdict: Verdict, prefix: str) -> Iterator[str]:
    rules = [{"id": name} for name in dict.fromkeys(one.rule for one in verdict.findings)]
    notes = [
        {"level": level, "message": _message(f"{name} was not tried: {why}")}
        for level, reasons in (("note", verdict.untried), ("error", verdict.failed))
        for name, why in reasons.items()
    ]
    run = {
        "tool": {"driver": {"name": "hookc", "version": __version__, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not verdict.failed, "toolExecutionNotifications": notes}
        ],
        "results": [_result(one, prefix) for one in verdict.findings],
    }
    yield json.dumps({"version": "2.1.0", "runs": [run]}, indent=2)


def _result(finding: Finding, prefix: str) -> Json:
    place = {
        "artifactLocation": {"uri": quote(prefix + finding.path, errors="surrogateescape")},
        "region": {"startLine": finding.line},
    }
    return {
        "ruleId": finding.rule,
        "level": _level(finding),
        "message": _message(finding.reason),
        "locations": [{"physicalLocation": place}],
    }


def _message(text: str) -> Json:
    """In SARIF a single brace starts a placeholder."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _level(finding: Finding) -> str:
    return "error" if finding.blocks else "warning"


FORMATS = {"text": as_text, "github": as_annotations, "sarif": as_sarif}
