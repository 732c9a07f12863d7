import click

from hookc.agents.claude_code.events import event_named
from hookc.build.lowering.compile import Compiled
from hookc.commands.shared import compile_all, is_applied, scope_option, targets_in_force
from hookc.language.model import Definition, Json
from hookc.terminal import say, say_json, table


@click.command("list")
@scope_option
@click.option("--json", "as_json", is_flag=True, help="Print the rules as JSON.")
def command(scope: str | None, as_json: bool) -> None:
    """List the merged rules, where each came from, and what changed it."""
    scopes = compile_all(targets_in_force(scope))
    rules = [
        _described(one, definition)
        for one in scopes
        for name, definition in one.stack.definitions.items()
        # A rule that the local file changes is listed once, as changed.
        if not any(name in other.stack.replaces.get(one.target.scope, []) for other in scopes)
    ]
    applied = is_applied(scopes)
    if as_json:
        say_json({"format": 1, "rules": rules, "applied": applied})
    elif rules:
        table(("RULE", "EVENT", "ACTION", "SCOPE", "FROM", "CHANGED BY"), map(_row, rules))
    else:
        say("No rules.")


def _described(scope: Compiled, definition: Definition) -> Json:
    keys, at = definition.keys, definition.at
    names = [str(node.value) for node in keys["event"].items()]
    return {
        "name": definition.full_name,
        "events": [event.name if (event := event_named(name)) else name for name in names],
        "action": definition.action_name,
        "description": keys["description"].data(typed=False) if "description" in keys else "",
        "disabled": definition.disabled,
        "scope": scope.target.scope,
        "folder": definition.folder,
        "origin": definition.origin if at.source.pack else f"{definition.origin}:{at.line}",
        "changed_by": [{"file": file, "keys": list(given)} for file, given in definition.changes],
    }


def _row(rule: Json) -> tuple[str, ...]:
    changes = "; ".join(f"{one['file']} ({', '.join(one['keys'])})" for one in rule["changed_by"])
    action = "disabled" if rule["disabled"] else rule["action"]
    return rule["name"], ", ".join(rule["events"]), action, rule["scope"], rule["origin"], changes
