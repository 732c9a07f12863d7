from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from hookc.commands.folder_option import folder_option
from hookc.failure import Failure
from hookc.restore import restore_snapshot
from hookc.terminal import say, say_diff, say_json, table
from hookc_runtime.repo import snapshots
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.project import Checkout, Project


@contextmanager
def _checkout() -> Iterator[Checkout]:
    here = Path.cwd().as_posix()
    checkout = Project(here).checkout_of(here)
    if checkout is None:
        raise Failure("snapshots need a git repository")
    try:
        yield checkout
    except GitError as error:
        raise Failure(str(error)) from None


def _named(checkout: Checkout, name: str) -> tuple[str, str]:
    """The snapshot's id and its tree."""
    found = [(own, tree) for own, tree, *_ in snapshots.listed(checkout) if name in (own, "latest")]
    if not found:
        raise Failure(f"there is no snapshot `{name}`. `hookc snapshots` lists them")
    return found[0]


@click.group("snapshots", invoke_without_command=True)
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List, compare and restore snapshots of the working tree."""
    if context.invoked_subcommand is None:
        context.invoke(list_snapshots, as_json=as_json)


@command.command("list")
@folder_option
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
def list_snapshots(as_json: bool) -> None:
    """List them, the newest first."""
    with _checkout() as checkout:
        rows = [(name, when, cause) for name, _, when, cause in snapshots.listed(checkout)]
    if as_json:
        say_json({"format": 1, "snapshots": [{"id": a, "time": b, "cause": c} for a, b, c in rows]})
    elif rows:
        table(("ID", "TIME", "CAUSE"), rows)
    else:
        say("No snapshots.")


@command.command("diff")
@folder_option
@click.argument("name", metavar="[ID]", default="latest")
def diff(name: str) -> None:
    """Show what has changed since a snapshot."""
    with _checkout() as checkout:
        trees = _named(checkout, name)[1], snapshots.working_tree(checkout)[0]
        say_diff(git(checkout.top, "diff-tree", "-p", *trees).split("\n")[:-1])


@command.command("restore")
@folder_option
@click.argument("name", metavar="ID")
def restore(name: str) -> None:
    """Put the files back as they were, after saving the present state. ID may be `latest`."""
    with _checkout() as checkout:
        saved = restore_snapshot(checkout, _named(checkout, name)[0], f"before restoring {name}")
    say(f"Restored {name}. To undo this: hookc snapshots restore {saved}")
