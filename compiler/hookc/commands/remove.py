import click

from hookc.build.plan import render
from hookc.build.plan.apply import apply_plan, refuse_unsafe
from hookc.build.plan.changes import make_plan
from hookc.build.plan.emit import NOTHING
from hookc.commands.shared import scope_option, targets_for
from hookc.terminal import say
from hookc.writing import locked


@click.command("remove")
@scope_option
@click.option("--force", is_flag=True, help="Remove hand-edited files too, or a newer hookc's.")
def command(scope: str | None, force: bool) -> None:
    """Take out all that hookc wrote. hooks.yaml stays."""
    plans = []
    for target in reversed(targets_for(scope, need_source=False)):
        with locked(target.root):
            plan = make_plan(target, NOTHING, force, keep_adopted=True)
            if plan.files:
                render.show_plan(plan, titled=target.scope != "project")
                if not force:
                    refuse_unsafe(plan)
                apply_plan(plan)
                plans.append(plan)
    say((render.summary(plans, done=True) if plans else "Nothing to remove.", "bold"))
