import sys
from pathlib import Path

import click

from hookc.agents.claude_code.transcripts import transcripts_of
from hookc.build.targets import likely_project
from hookc.failure import Failure
from hookc.insight.conversation import as_markdown, as_xml
from hookc_runtime.base import paths
from hookc_runtime.secrets.known import Secrets


@click.command("transcript")
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["xml", "markdown"]),
    default="xml",
    help="By default XML.",
)
def command(file: Path | None, form: str) -> None:
    """Print a conversation: FILE, or this project's latest. Secrets are masked."""
    project = likely_project(Path.cwd())
    if file is None:
        found = [path for path in transcripts_of(project) if "subagents" not in path.parts[-3:]]
        if not found:
            raise Failure(f"Claude Code has no transcript for {project}. Name a file")
        file = found[-1]
    secrets = Secrets([project.as_posix()], paths.home(), {"masks": True})
    for piece in (as_xml if form == "xml" else as_markdown)(file, secrets.masked):
        sys.stdout.buffer.write(piece.encode())
