"""What an agent cannot do of a rule. No rule is weaker for one agent in silence."""

from collections.abc import Iterator

from attrs import frozen

from hookc.agents.known import PROFILES
from hookc.agents.profile import Profile
from hookc.language.checks.tools import tools_of
from hookc.language.diagnostics import Problems
from hookc.language.model import Rule
from hookc_runtime.agents.abilities import MOST_ATTEMPTS, Abilities
from hookc_runtime.model.actions import ACTIONS

# What an action needs of its event, as the answer that carries it out.
_ANSWERS = {
    "blocks": "deny",
    "ask": "deny",
    "require": "deny",
    "judge": "deny",
    "save": "deny",
    "message": "warn",
}


@frozen
class Gap:
    why: str
    event: str = ""  # if the rule is left out on that event


def gaps_of(rule: Rule, agent: Profile) -> Iterator[Gap]:
    abilities = agent.abilities
    if rule.action_name == "native":
        if agent.is_translated and rule.agents is None:
            yield Gap("a native handler is written for one agent")
        return
    most = MOST_ATTEMPTS.get(agent.name)
    if most and (getattr(rule.action, "attempts", None) or 0) > most:
        yield Gap(f"it ends a turn after {most} attempts")
    for event in rule.events if agent.is_translated else ():
        needs = ACTIONS[rule.action_name].needs
        if event not in abilities.own_events:
            yield Gap(f"it has no {event} event", event)
        elif needs == "mask":
            if not abilities.can(event, needs) and not rule.definition.at.source.pack:
                yield Gap("it cannot replace a result, so hookc only says which secret got out")
        elif needs and not abilities.can(event, _ANSWERS.get(needs, needs)):
            yield Gap(
                f"it takes no `{rule.action_name}` on {event}", event if needs != "message" else ""
            )
        elif any("has_plan" in condition.keys for condition in (*rule.match, *rule.unless)):
            yield Gap("it presents no plan to hooks", event)
        else:
            yield from map(Gap, _weaknesses(rule, agent, abilities))


def _weaknesses(rule: Rule, agent: Profile, abilities: Abilities) -> Iterator[str]:
    conditions = (*rule.match, *rule.unless)
    for name in (n.partition(".")[0] for one in conditions for n in one.keys.get("fields", {})):
        if name not in abilities.fields:
            yield f"its payloads have no `{name}`"
    tools = [tools_of(condition.keys, rule.vocabulary) or ["*"] for condition in rule.match]
    names = [name for listed in tools for name in listed]
    hooked = {name for own, meant in abilities.tools.items() for name in (own, *meant)}
    if names and all(name in rule.vocabulary.tools and name not in hooked for name in names):
        yield f"its hooks see no {names[0]} tool"
    if agent.name == "cursor" and any(n[:5] == "mcp__" and n[5:6] != "*" for n in names):
        yield "it does not name an MCP tool's server"
    if rule.action_name == "require" and not rule.action.run and agent.name == "codex":
        yield "it gives no exit status or sure folder, so the agent's own runs never count"
    waits = [one.keys["earlier"]["keys"] for one in conditions if "earlier" in one.keys]
    if agent.name == "codex" and any("command" in keys for keys in waits):
        yield "it gives no exit status, so a command is `earlier` only while it keeps a transcript"
    if rule.action_name == "notify" and "terminal" in (rule.action.via or ()):
        yield "it passes nothing on to the terminal"


def _has_a_spare(rule: Rule, gaps: list[Gap]) -> bool:
    """A pack says its `context` on the first of several events that can carry it."""
    is_a_packs = rule.action_name == "context" and bool(rule.definition.at.source.pack)
    return is_a_packs and {gap.event for gap in gaps} < {*rule.events}


def check_agents(rule: Rule, agents: tuple[str, ...], problems: Problems) -> list[str]:
    """Warns of each gap. Returns AGENT:EVENT for where the rule is left out."""
    chosen = [name for name in agents if rule.agents is None or name in rule.agents]
    gaps = {name: list(dict.fromkeys(gaps_of(rule, PROFILES[name]))) for name in chosen}
    able = ", ".join(name for name in chosen if not gaps[name])
    for name in (name for name in chosen if gaps[name] and not _has_a_spare(rule, gaps[name])):
        fix = f"Give the rule `agents: [{able}]` to accept that" if able else "Change or disable it"
        message = f"`{rule.name}` does not hold in full for {name} ({PROFILES[name].title}): "
        problems.warn(
            rule.definition.at,
            f"{message}{'; '.join(g.why for g in gaps[name])}. {fix}",
            "agent-gap",
        )
    return [f"{name}:{gap.event}" for name in chosen for gap in gaps[name] if gap.event]
