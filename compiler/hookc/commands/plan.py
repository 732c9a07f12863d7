import click

from hookc.build.plan import render
from hookc.commands.shared import compile_all, plans_for, scope_option, targets_for
from hookc.failure import Failure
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
@click.option(
    "--since", metavar="TIME", help="Replay only from this long ago (2h, 7d), or this date."
)
@click.option("--base", metavar="REF", help="Compare the rules with those of this branch.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "markdown"]),
    default="text",
    help="markdown is for a pull request.",
)
def command(
    scope: str | None,
    with_diff: bool,
    as_json: bool,
    detailed_exitcode: bool,
    replay: bool,
    since: str | None,
    base: str | None,
    form: str,
) -> int:
    """Validate hooks.yaml, and show what apply would change."""
    form = "json" if as_json else form
    if (
        (since and not replay)
        or (replay and form == "markdown")
        or (base and scope not in (None, "project"))
    ):
        raise Failure(
            "--since needs --replay, which has no Markdown form, and --base is for the project"
        )
    scopes = compile_all(targets_for("project" if base else scope))
    plans = plans_for(scopes)
    if base:
        from hookc.policy.base import against_base

        plans = [against_base(plans[0], scopes[0], base)]
    plans = [plan for plan in plans if plan.files or plan.rules or plan.options]
    data: Json = {"format": 1, "changes": bool(plans)}
    for plan in plans if form == "text" else ():
        render.show_plan(plan, with_diff, titled=len(scopes) > 1)
    if replay:
        from hookc.insight.logs import moment
        from hookc.insight.replay import replay_calls, show_replay

        data["replay"] = replay_calls(scopes, moment(since))
        if form == "text":
            show_replay(data["replay"])
    if form == "json":
        say_json({**data, "scopes": [render.as_json(plan) for plan in plans]})
    elif form == "markdown":
        from hookc.policy.comment import markdown

        say(markdown(plans, base))
    else:
        say((render.summary(plans) if plans else "No changes. The hooks are up to date.", "bold"))
    return 2 if plans and detailed_exitcode else 0
