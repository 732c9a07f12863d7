import click

from hookc.build import render
from hookc.commands.shared import compile_all, plans_for, scope_option, targets_for
from hookc.language.model import Json
from hookc.terminal import say, say_json


@click.command("plan")
@scope_option
@click.option("--diff", "with_diff", is_flag=True, help="Show each file's changes.")
@click.option("--json", "as_json", is_flag=True, help="Print the plan as JSON.")
@click.option("--detailed-exitcode", is_flag=True, help="Exit with 2 if anything would change.")
@click.option(
    "--replay", is_flag=True, help="Try the new rules on Claude Code's past tool calls here."
)
def command(
    scope: str | None, with_diff: bool, as_json: bool, detailed_exitcode: bool, replay: bool
) -> int:
    """Validate hooks.yaml, and show what apply would change."""
    scopes = compile_all(targets_for(scope))
    plans = [plan for plan in plans_for(scopes) if plan.files]
    data: Json = {"format": 1, "changes": bool(plans)}
    if not as_json:
        for plan in plans:
            render.show_plan(plan, with_diff, titled=len(scopes) > 1)
    if replay:
        from hookc.insight.replay import replay_calls, show_replay

        data["replay"] = replay_calls(scopes)
        if not as_json:
            show_replay(data["replay"])
    if as_json:
        say_json({**data, "scopes": [render.as_json(plan) for plan in plans]})
    else:
        say((render.summary(plans) if plans else "No changes. The hooks are up to date.", "bold"))
    return 2 if plans and detailed_exitcode else 0
