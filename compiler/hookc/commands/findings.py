"""Prints findings, for `import` and `doctor`."""

from hookc.agents.findings import Finding
from hookc.terminal import say


def show_findings(findings: list[Finding]) -> None:
    for finding in dict.fromkeys(findings):
        level = (f"{finding.level}: ", "red" if finding.level == "error" else "yellow")
        say(
            level,
            f"{finding.where}: " if finding.where else "",
            f"{finding.message} [{finding.code}]",
        )
        say(f"  fix: {finding.fix}")
