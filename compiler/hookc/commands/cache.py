import click

from hookc.commands.folder_option import folder_option
from hookc.terminal import count, say
from hookc_runtime.actions.judge.action import CACHE
from hookc_runtime.base import state, system


@click.group("cache")
def command() -> None:
    """Manage the judge's remembered verdicts."""


@command.command("clear")
@folder_option
def clear() -> None:
    """Forget every verdict."""
    before = len(system.names_in(state.path_of(CACHE)))
    state.forget(CACHE)
    say(f"Forgot {count(before - len(system.names_in(state.path_of(CACHE))), 'verdict')}.")
