import sys
from pathlib import Path

import click

from hookc.agents.claude_code.events import EVENTS, event_named
from hookc.agents.claude_code.samples import EVENT_FIELD, explained, in_own_words, shell_call
from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.agents.known import PROFILES
from hookc.build.lowering.compile import Compiled, rehearsals
from hookc.build.lowering.rehearsal import Rehearsal, facts_of, look_back, new_history
from hookc.build.targets import likely_project
from hookc.commands.shared import (
    agent_choice,
    compile_all,
    is_applied,
    scope_option,
    targets_in_force,
)
from hookc.failure import Failure, read_text
from hookc.insight.explanation import explanation, show_explanation
from hookc.insight.why import show_why, why
from hookc.json_text import parse_json
from hookc.language.diagnostics import Problems, nearest
from hookc.language.model import Json
from hookc.language.rules import read_rule
from hookc.terminal import say, say_json
from hookc_runtime.matching.facts import Facts
from hookc_runtime.records.history import History


@click.command("explain")
@click.argument("text", required=False)
@scope_option
@click.option(
    "--agent",
    type=agent_choice,
    help="As this agent would call the hooks. By default the first in `agents`.",
)
@click.option("--event", "event_name", metavar="EVENT", help="By default PreToolUse.")
@click.option("--rule", metavar="NAME", help="Say key by key why this rule did or did not fire.")
@click.option("--powershell", is_flag=True, help="Read the line as PowerShell.")
@click.option("--write", metavar="PATH", help="Explain a Write of PATH, with TEXT as its content.")
@click.option("--read", metavar="PATH", help="Explain a Read of PATH.")
@click.option("--payload", metavar="FILE", help="Explain this hook payload; - is standard input.")
@click.option("--after", metavar="LINE", multiple=True, help="A line that succeeded earlier.")
@click.option("--json", "as_json", is_flag=True, help="Print the explanation as JSON.")
def command(
    text: str | None,
    scope: str | None,
    agent: str | None,
    event_name: str | None,
    rule: str | None,
    powershell: bool,
    write: str | None,
    read: str | None,
    payload: str | None,
    after: tuple[str, ...],
    as_json: bool,
) -> None:
    """Show which rules fire for a shell line or prompt, and why. Carries nothing out."""
    data = _payload(payload) if payload else {}
    compiled = compile_all(targets_in_force(scope))
    in_force = [
        name
        for one in reversed(compiled)
        if one.target.scope != "local"
        for name in one.target.agents
    ]
    profile = PROFILES[agent or next(iter(in_force), "claude")]
    name = profile.common_event(event_name or str(data.get(EVENT_FIELD, "PreToolUse")))
    event = event_named(name)
    if event is None:
        raise Failure(f"unknown event `{name}`{nearest(name, EVENTS)}")
    data = {
        "cwd": Path.cwd().as_posix(),
        **data,
        **in_own_words(profile, explained(event, text, write, read, powershell)),
    }
    if event.has_tool and not (payload or write or read or text is not None):
        raise Failure("say what to explain: a shell line, --write, --read or --payload")
    if in_force and profile.name not in in_force:
        say((f"warning: `agents` does not name {profile.name}", "yellow"), err=True)
    scopes = rehearsals(compiled, likely_project(Path.cwd()), personal=not profile.is_translated)
    own = next((one for one in scopes if one.scope == "project"), scopes[0])
    facts = facts_of(event.name, data, own.project, scope=own.id, agent=profile.name)
    if after or not facts.call.session:  # a payload's conversation has its own record
        facts.given_history = _history(after, facts, scopes)
    found = explanation(facts, scopes)
    if rule:
        found["rule"] = _why(rule, compiled, facts, found)
    if as_json:
        say_json({**found, "applied": is_applied(compiled)})
    else:
        if rule:
            show_why(found["rule"])
        show_explanation(found)
        is_applied(compiled)


def _history(lines: tuple[str, ...], facts: Facts, scopes: list[Rehearsal]) -> History:
    history = new_history()
    for line in lines:
        call = {"cwd": facts.call.cwd, **shell_call(line)}
        look_back(facts_of("PostToolUse", call, facts.project), scopes, history)
    return history


def _why(name: str, scopes: list[Compiled], facts: Facts, found: Json) -> Json:
    definitions = {key: one for scope in scopes for key, one in scope.stack.definitions.items()}
    if name not in definitions:
        raise Failure(f"there is no rule `{name}`{nearest(name, definitions)}")
    rule = read_rule(definitions[name], VOCABULARY, Problems())
    if rule is None or rule.action_name == "native":
        raise Failure(f"`{name}` is not hookc's to match: the agent itself runs it")
    obstacles = {
        "it is disabled": rule.definition.disabled,
        f"it is for {', '.join(rule.events)}, and this is {facts.call.event}": facts.call.event
        not in rule.events,
        f"it is not for {facts.call.agent.name}": rule.agents
        and facts.call.agent.name not in rule.agents,
        "it is audited, and only logs": rule.is_audited,
    }
    fired = any(one["name"] == name for one in found["rules"])
    obstacle = next((text for text, holds in obstacles.items() if holds), "")
    obstacle = obstacle or (rule.action_name == "allow" and found["not_approved"]) or ""
    return why(rule, facts, fired, "" if fired else obstacle)


def _payload(name: str) -> Json:
    piped = name == "-"
    text = sys.stdin.buffer.read().decode(errors="replace") if piped else read_text(Path(name))
    data = parse_json(text, name)
    if not isinstance(data, dict):
        raise Failure(f"{name}: a payload is a JSON object")
    return data
