import click

from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.language.schema import json_schema
from hookc.terminal import say_json


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of hooks.yaml."""
    say_json(json_schema(VOCABULARY))
