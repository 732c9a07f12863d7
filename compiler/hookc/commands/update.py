import tempfile
from pathlib import Path

import click

from hookc.build.lowering.compile import Stacks, compile_scope
from hookc.build.plan import render
from hookc.build.plan.changes import rule_changes
from hookc.build.plan.manifest import applied_rules
from hookc.build.plan.rules_file import as_written
from hookc.commands.shared import report, scope_option, targets_for
from hookc.language.diagnostics import Problems
from hookc.language.shelf import COPIES, LOCK, Shelf, files_in
from hookc.policy.update import move_in, stage, what_runs
from hookc.terminal import listing, one_line, say
from hookc.writing import locked

_SHOWN_FILES = 20


@click.command("update")
@click.argument("name", required=False)
@scope_option
def command(name: str | None, scope: str | None) -> None:
    """Fetch the packs that come from git, and write hooks.lock."""
    target = targets_for(scope or "project")[0]
    with locked(target.root), tempfile.TemporaryDirectory() as scratch:
        present = Shelf(target.root, is_lenient=True)
        staging, before, problems = Path(scratch), present.locked(), Problems()
        packs = stage(target, name, staging)
        new = compile_scope(target, problems, stacks=Stacks(Shelf(staging)))
        report(problems)
        own = Problems()
        rules = compile_scope(target, own, stacks=Stacks(present)).rules
        old = {rule.name: as_written(rule) for rule in rules}
        old = applied_rules(target, [])[0] if own.errors else old
        files = [_contents(root / COPIES) for root in (target.root, staging)]
        move_in(target, staging, packs)
    for pack, entry in packs.items():
        was = str(before.get(pack, {}).get("commit", ""))[:12]
        now = entry["commit"][:12]
        say(
            (f"{pack}: ", "bold"),
            f"{entry['ref']}, ",
            f"still {now}" if was == now else f"{was or 'new'} -> {now}",
        )
    render.show_rules(rule_changes(old, {rule.name: as_written(rule) for rule in new.rules}), None)
    changed = sorted(n for n in {*files[0], *files[1]} if files[0].get(n) != files[1].get(n))
    runs = [one_line(f"{rule}: {text}", 1000) for rule, text in what_runs(new)]
    if runs:
        say(("It runs", "bold"), listing(runs, len(runs)), "\n")
    if changed:
        say(("Files that differ", "bold"), listing([*map(one_line, changed)], _SHOWN_FILES), "\n")
    say(
        f"Next: `hookc apply{target.flag}`, and commit {LOCK} and {COPIES}/."
        if packs
        else "`use` names no pack from git."
    )


def _contents(folder: Path) -> dict[str, bytes]:
    inner = [path for path in files_in(folder) if path.parent != folder and path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in inner}
