"""The entry in an agent's settings that starts the launcher. Its command knows no rule."""

import math
import re
from typing import cast

from hookc.agents.profile import Hook, Profile
from hookc.agents.settings import Entry
from hookc.build.lowering.lower import mappings_of, tools_for
from hookc.build.targets import Target
from hookc.language.model import Json
from hookc.language.options import MAX_SECONDS
from hookc.language.vocabulary import Event
from hookc_runtime.agents.hosts import agent_named
from hookc_runtime.matching.trial import NEEDS_JOURNAL, NEEDS_TURN, TESTS_LINES, tested_by
from hookc_runtime.model.actions import ACTIONS, is_guard
from hookc_runtime.model.rule import Rule
from hookc_runtime.repo.git import GIT_SECONDS

LAUNCHER, POWERSHELL_LAUNCHER = "hook.sh", "hook.ps1"
_HOUR = 3600
_OWN_SECONDS = 30  # for starting, matching and reading the tree, on a slow machine


def guards_among(rules: list[Json], event: Event, options: Json) -> list[Json]:
    """The rules whose failure gives a call `on_error`."""
    applies = event.traits.guarded and options["on_error"] != "ignore"
    return [rule for rule in rules if applies and is_guard(cast(Rule, rule))]


def failure(agent: Profile, event: Event, on_error: str, cause: str) -> str:
    """The reply for when hookc cannot run, made as the runtime would make it."""
    runtime = agent_named(agent.name)
    answer = runtime.new_answer(event.name)
    answer.fail("hookc", cause, on_error)
    return runtime.render(event.name, None, answer)[0].strip()


def entry(
    agent: Profile, event: Event, rules: list[Json], options: Json, target: Target, started_in: str
) -> Entry:
    """The client's own shell reads the launcher, which saves a process on every call.

    The trap answers if that file is missing or cut short.
    """
    on_error = options["on_error"] if event.traits.guarded else "ignore"
    cause = "missing or damaged"
    if on_error == "ask" and not agent_named(agent.name).new_answer(event.name).can_ask:
        on_error, cause = "deny", cause + ". Ask the user"  # the same as ever, in fewer words
    reply, setting = failure(agent, event, on_error, cause), ""
    said = f'"[hookc] could not run: {cause}"'
    if reply.count(said) > 1:  # it is spelled once, and with no wildcard
        reply, setting = reply.replace(said, "'$m'"), f"m='{re.sub(r'[][]', '', said)}';"
    start = target.finding_the_root(agent) + "set -- " + target.folder_in_shell(agent, started_in)
    command = (
        f"{start} {agent.name} {event.name};{setting}f(){{ echo '{reply}';exit 0;}};"
        f'trap f EXIT;. "$1/{LAUNCHER}"'
    )
    guards = bool(guards_among(rules, event, options))
    powershell = _in_powershell(agent, event, on_error, target, started_in)
    return agent.entry(
        Hook(event, command, powershell, rules, tools_for(rules), _seconds(rules), guards)
    )


def _in_powershell(
    agent: Profile, event: Event, on_error: str, target: Target, started_in: str
) -> str:
    """The launcher ends the process. If it cannot, the exit status blocks a guarded call."""
    finding, launcher = target.in_powershell(agent, started_in, POWERSHELL_LAUNCHER)
    if not launcher:
        return ""
    start = f"{finding}& {launcher} {agent.name} {event.name}"
    status = 2 if on_error != "ignore" else agent.warning_status
    if not agent.is_translated:  # its one command serves sh too, and must stay short
        return f"{start.replace('& .', '&.')};exit {status}"
    # Claude Code lifts the execution policy for its hooks itself, and takes a block with no reason.
    return (
        f"try{{Set-ExecutionPolicy Bypass Process -Force}}catch{{}};{start};"
        f"[Console]::Error.Write('hookc could not run: missing or damaged');exit {status}"
    )


def _seconds(rules: list[Json]) -> int:
    waited_for = [rule["options"] for rule in rules if not rule["options"].get("background")]
    own = sum(options.get("timeout", 0) for options in waited_for)
    mappings = [keys for r in rules for keys in (*r.get("match", []), *r.get("unless", []))]
    own += sum(keys["succeeds"]["timeout"] for keys in mappings if "succeeds" in keys)
    traits = {trait for keys in mappings for trait in tested_by(keys).traits}
    uses_git = any(ACTIONS[rule["action"]].uses_git for rule in rules)
    uses_git = uses_git or not traits.isdisjoint((NEEDS_TURN, NEEDS_JOURNAL, TESTS_LINES))
    seconds = math.ceil(own) + _OWN_SECONDS + GIT_SECONDS * uses_git
    if any("/" not in rule["name"] and _waits(rule) for rule in rules):
        seconds = math.ceil(seconds / _HOUR) * _HOUR  # so that one more rule leaves it as it is
    return int(min(seconds, MAX_SECONDS + _HOUR))


def _waits(rule: Json) -> bool:
    return "timeout" in rule["options"] or any("succeeds" in keys for keys in mappings_of(rule))
