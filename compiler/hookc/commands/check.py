import click

from hookc import __version__
from hookc.build.plan.changes import Plan, verb_for
from hookc.commands.shared import (
    compile_all,
    plans_for,
    require_staged,
    scope_option,
    targets_for,
    warn_if_ignored,
)
from hookc.failure import Failure
from hookc.terminal import count, listing, say


@click.command("check")
@scope_option
@click.option("--staged", is_flag=True, help="Also fail unless git's index has the output.")
@click.option("--strict", is_flag=True, help="Also fail on warnings.")
def command(scope: str | None, staged: bool, strict: bool) -> None:
    """Fail if hooks.yaml is invalid, or the output is out of date."""
    scopes = compile_all(targets_for(scope or "project"), strict)
    (plan,) = plans = plans_for(scopes)
    if plan.files:
        raise Failure(_drift(plan))
    warn_if_ignored(plans, strict)
    if staged:
        require_staged(scopes, plans)
    say(f"OK: {count(len(scopes[0].rules), 'rule')}, and the output is up to date.")


def _drift(plan: Plan) -> str:
    flag = plan.target.flag
    if plan.only_version_differs:
        fix = (
            "Upgrade hookc"
            if plan.is_downgrade
            else f"Run `hookc apply{flag}` to upgrade the output"
        )
        return (
            f"only the hookc version differs: the output was written by hookc {plan.written_by}, "
            f"and this is hookc {__version__}. {fix}"
        )
    lines = [f"rule to {verb_for(rule.before, rule.after)}: {rule.name}" for rule in plan.rules][:8]
    for file in sorted(plan.files, key=lambda file: not file.edited_by_hand):
        state = {"add": "missing", "change": "differs", "remove": "left over"}[file.verb]
        state = "edited by hand" if file.edited_by_hand else state
        if file.before != file.after:
            lines.append(f"{state}: {plan.target.shown(file.path)}")
    return f"the generated files are out of date. Run `hookc apply{flag}`:{listing(lines, 16)}"
