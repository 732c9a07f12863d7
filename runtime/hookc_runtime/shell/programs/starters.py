"""Which commands start code that is not in the line. shell/readers has a reader for each kind."""

from __future__ import annotations

from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.catalogue import is_known, row_of

# A row's `starts`, and the module of shell/readers that reads it.
READERS = {
    "package-scripts": "packages.scripts",
    "make": "make.goals",
    "just": "just.recipes",
    "mise": "tasks.mise",
    "task": "tasks.taskfile",
    "deno": "tasks.deno",
    "turbo": "tasks.turbo",
    "nx": "tasks.nx",
    "composer": "tasks.composer",
    "script": "scripts",
    "statements": "databases",
    "git-alias": "aliases",
    "ssh": "ssh",
    "container": "containers",
    "items": "spread",
}


def starters_in(command: Command) -> list[tuple[str, Form]]:
    return [(kind, form) for form in command.forms if (kind := _kind_of(form))]


def _kind_of(form: Form) -> str:
    if "/" in form.program and "=" not in form.program:
        return "script"
    arguments = arguments_of(form)
    kind = arguments.row.starts or row_of(form.program).starts
    if kind == "git-alias" and is_known(arguments.key):
        return ""  # an alias cannot take the name of one of git's own commands
    if form.program == "node" and not arguments.value_of("--run"):
        return ""
    return kind
