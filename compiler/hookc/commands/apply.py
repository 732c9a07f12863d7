import sys

import click

from hookc.adopt.exclusions import exclusions
from hookc.build.plan import render
from hookc.build.plan.apply import apply_plan, refuse_unsafe
from hookc.build.plan.changes import Plan
from hookc.commands.shared import (
    compile_all,
    plans_for,
    require_staged,
    scope_option,
    targets_for,
    warn_if_ignored,
)
from hookc.terminal import say
from hookc.writing import locked
from hookc_runtime.base import state
from hookc_runtime.matching.rules_file import ARCHIVE


@click.command("apply")
@scope_option
@click.option("--force", is_flag=True, help="Replace hand-edited files, or a newer hookc's.")
@click.option("--staged", is_flag=True, help="Then fail unless git's index has the result.")
def command(scope: str | None, force: bool, staged: bool) -> None:
    """Generate the settings entries and hook scripts."""
    targets = targets_for(scope)
    with locked(targets[0].root):
        scopes = compile_all(targets)
        every_plan = plans_for(scopes, force)
        plans = [plan for plan in every_plan if plan.files]
        for plan in plans:
            render.show_plan(plan, titled=len(scopes) > 1)
        for plan in [] if force else plans:
            refuse_unsafe(plan)
        for plan in plans:
            apply_plan(plan)
    if any(rule.action_name == "review_plan" for one in scopes for rule in one.rules):
        from hookc_runtime.actions.review_plan.server import COMMAND

        # The client's PATH may lack hookc, as when it is installed in a virtual environment.
        state.save(COMMAND, [sys.executable, "-m", "hookc"])
    say(
        (
            render.summary(plans, done=True) if plans else "No changes. The hooks are up to date.",
            "bold",
        )
    )
    warn_if_ignored(every_plan)
    for plan in filter(_brings_the_archive, plans):
        for advice in exclusions(plan.target.root, plan.generated):
            say(advice)
    if staged:
        require_staged(scopes, every_plan)


def _brings_the_archive(plan: Plan) -> bool:
    is_new = any(file.path.name == ARCHIVE and file.before is None for file in plan.files)
    return is_new and plan.target.scope == "project"
