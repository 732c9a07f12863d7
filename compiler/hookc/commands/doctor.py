from pathlib import Path

import attrs
import click

from hookc.build.targets import likely_project
from hookc.commands.findings import show_findings
from hookc.insight.doctor import examine
from hookc.terminal import count, one_line, say, say_json, table


@click.command("doctor")
@click.option("--json", "as_json", is_flag=True, help="Print the hooks and findings as JSON.")
def command(as_json: bool) -> int:
    """List every hook in force, and find what is broken."""
    hooks, findings = examine(likely_project(Path.cwd()), Path.cwd())
    findings = list(dict.fromkeys(findings))
    errors = sum(finding.level == "error" for finding in findings)
    if as_json:
        say_json({"format": 1, "hooks": hooks, "findings": [attrs.asdict(f) for f in findings]})
        return 1 if errors else 0
    if hooks:
        rows = (
            (
                h["agent"],
                h["scope"],
                h["event"],
                h["matcher"],
                h["type"],
                one_line(h["handler"], 80),
            )
            for h in hooks
        )
        table(("AGENT", "SCOPE", "EVENT", "MATCHER", "TYPE", "HANDLER"), rows)
        say()
    show_findings(findings)
    warnings = count(len(findings) - errors, "warning")
    say((f"{count(len(hooks), 'hook')}, {count(errors, 'error')}, {warnings}.", "bold"))
    return 1 if errors else 0
