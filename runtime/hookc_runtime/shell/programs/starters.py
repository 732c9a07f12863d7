"""The programs that start shell code which is not in the line. shell/inside reads each kind."""

from __future__ import annotations

from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.table import SHELLS

DATABASE_CLIENTS = (
    "psql|pgcli|mysql|mariadb|mycli|sqlite3|litecli|duckdb|mongo|mongosh|sqlcmd|cqlsh|cockroach|"
    "clickhouse|clickhouse-client|redis-cli|valkey-cli"
)
STARTERS = {
    "packages.scripts": "npm|pnpm|yarn|bun|run-s|run-p|npm-run-all|concurrently",
    "make.goals": "make|gmake",
    "just.recipes": "just",
    "scripts": SHELLS + "|source|.|pwsh|powershell",
    "remote": "ssh|docker|podman|docker-compose|kubectl|oc",
    "databases": DATABASE_CLIENTS + "|prisma",
    "spread": "xargs|parallel",
}
_KINDS = {name: kind for kind, names in STARTERS.items() for name in names.split("|")}
SCRIPT_ENDINGS = ("sh", "bash", "zsh", "command", "ps1")  # or none, for one that is run by its path
# An alias cannot take the name of one of git's own commands. These are the usual ones.
GIT_COMMANDS = (
    "add am apply bisect blame branch checkout cherry-pick clean clone commit config describe diff "
    "fetch grep init log ls-files merge mv pull push rebase reflog remote reset restore rev-parse "
    "revert rm show stash status switch tag worktree"
).split()


def starters_in(command: Command) -> list[tuple[str, Form]]:
    found = []
    for form in command.forms:
        kind = _KINDS.get(form.program, "")
        if form.program == "git":
            named = [word.text for word in arguments_of(form).operands[:1]]
            kind = "aliases" if named and named[0] not in GIT_COMMANDS else ""
        elif form.program == "node" and arguments_of(form).value_of("--run"):
            kind = "packages.scripts"
        elif "/" in form.program and "=" not in form.program:
            kind = "scripts"
        if kind:
            found.append((kind, form))
    return found
