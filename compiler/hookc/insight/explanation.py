"""Why a call gets its answer: what was found in it, which rules fire, and which nearly do."""

import json

from hookc.build.lowering.rehearsal import Rehearsal, rehearse
from hookc.language.model import Json
from hookc.terminal import DECISION_COLOURS, one_line, say
from hookc_runtime.actions.save import losses_of
from hookc_runtime.base.limit import TimeLimit
from hookc_runtime.base.paths import TooLarge
from hookc_runtime.matching import match
from hookc_runtime.matching.approval import approval
from hookc_runtime.matching.command_patterns import shortfall
from hookc_runtime.matching.facts import Facts
from hookc_runtime.matching.placeholders import Values
from hookc_runtime.matching.trial import tested_by, without
from hookc_runtime.model.rule import CommandPattern, Rule
from hookc_runtime.repo.git import GitError
from hookc_runtime.shell.line import Command


def explanation(facts: Facts, scopes: list[Rehearsal]) -> Json:
    answer = rehearse(facts, scopes)
    found: Json = {
        "format": 1,
        "agent": facts.call.agent.name,
        "event": facts.call.event,
        "tool": facts.call.tool,
        "decision": answer.decision or "none",
        "messages": [{"kind": r.kind, "rule": r.rule, "text": r.text} for r in answer.remarks],
        "updated_input": answer.updated_input,
        **{key: [] for key in ("commands", "reads", "writes", "saves", "rules", "near_misses")},
        "opaque": False,
        "not_approved": None,
        "errors": answer.errors,
        "spared": [{"name": name, **about} for name, about in answer.spared.items()],
        "depends_on_succeeds": list(dict.fromkeys(facts.unrun)),
    }
    try:
        with TimeLimit():
            _add_details(found, facts, scopes, set(answer.fired))
    except (TooLarge, OSError, GitError) as error:
        found["errors"] = answer.errors or [str(error)]
    return found


def _add_details(found: Json, facts: Facts, scopes: list[Rehearsal], fired: set[str]) -> None:
    line = facts.line
    commands = line.commands if line else []
    found["opaque"] = bool(line and line.opaque)
    found["commands"] = [
        {"text": c.text, "forms": [f.text for f in c.forms[1:]], "cwd": c.cwd} for c in commands
    ]
    files = [file for command in [None, *commands] for file in facts.files_of(command)]
    for use in ("reads", "writes"):
        paths = dict.fromkeys(file.path for file in files if use in file.uses)
        found[use] = [facts.project.within(path, facts.root) or path for path in paths]
    for scope in scopes:
        rules = [
            r
            for r in scope.of_event(facts.call.event)
            if "serves" not in r and not scope.is_replaced(r) and scope.is_for(r, facts.call, False)
        ]
        for rule in rules:
            about = {"name": rule["name"], "action": rule["action"], "scope": scope.scope}
            if rule["name"] in fired:
                found["saves"] += _saved(rule, facts) if rule["action"] == "save" else []
                found["rules"].append({**about, "matched": _matched(rule, facts)})
            elif any(one["name"] == rule["name"] for one in found["spared"]):
                continue
            elif rule["action"] != "allow" and (why := _near_miss(rule, facts)):
                found["near_misses"].append({**about, "why": why})
        allowing = [rule for rule in rules if rule["action"] == "allow"]
        if allowing and found["decision"] == "none":
            found["not_approved"] = approval(allowing, facts)[1] or None


def _saved(rule: Rule, facts: Facts) -> list[str]:
    hit = match.find_hit(rule, facts)
    losses = hit and losses_of(hit, facts)
    return (
        [facts.project.within(path, facts.root) or path for path in losses.files] if losses else []
    )


def _matched(rule: Rule, facts: Facts) -> list[str]:
    hit = match.find_hit(rule, facts)
    if hit is None or hit.way:
        return [hit.way] if hit else []
    files = [Values(hit, facts, facts.root).value("file", file.given) for file in hit.files]
    files = Values(hit, facts, facts.root).value("lines").splitlines() or files
    return list(dict.fromkeys([command.text for command in hit.commands] + files))


def _near_miss(rule: Rule, facts: Facts) -> str:
    """Why a rule did not fire, if its command or its file did match."""
    hit = match.find_hit({**rule, "unless": []}, facts)
    if hit:
        excused = not match.find_hit(rule, facts)
        return "`unless` excuses it" if excused else "it is skipped, since another rule decides"
    for condition in rule.get("match", []):
        keys = ("command", "writes", "reads", "wipes")
        central = [key for key in keys if condition.get(key, ["//"]) != ["//"]][:1]
        for key in [key for key, _ in tested_by(condition).all if central and key not in central]:
            rest = without(condition, key)
            if match.find_hit({**rule, "match": [rest], "unless": []}, facts):
                name = ", ".join(condition["fields"]) if key == "fields" else key
                return f"`{central[0]}` holds, but `{name}` does not"
        for command in facts.line.commands if facts.line else []:
            if why := _other_options(condition.get("command", []), command):
                return why
    return ""


def _other_options(patterns: list[CommandPattern], command: Command) -> str:
    for pattern in patterns:
        for form in command.forms:
            key = shortfall(pattern, form, command)
            if "program" in pattern and key not in ("", "program"):
                wanted = " or ".join(
                    " ".join(map("|".join, one)) for one in pattern.get("flags", [])
                )
                lacks = f"lacks {wanted}" if key == "flags" else f"does not meet `{key}`"
                return f"`{one_line(form.text, 60)}` is the program, but {lacks}"
            start = pattern.get("glob", "").split()[:2]
            if key == "text" and len(start) == 2 and form.text.split()[:2] == start:
                return f"`{one_line(form.text, 60)}` does not match `{pattern['glob']}`"
    return ""


def show_explanation(found: Json) -> None:
    def section(title: str, lines: list[str]) -> None:
        if lines:
            say((title, "bold"))
            for line in lines:
                say("  " + one_line(line, 200))
            say()

    commands = [
        c["text"] + (f"   (also: {c['forms'][-1]})" if c["forms"] else "")
        for c in found["commands"]
    ]
    if found["opaque"]:
        commands.append("and something that cannot be read ahead")
    section("Commands", commands)
    section("Reads", found["reads"])
    section("Writes", found["writes"])
    more = len(found["saves"]) - 20
    section("Would be saved", found["saves"][:20] + ([f"and {more:,} more"] if more > 0 else []))
    fired = [
        f"{rule['name']} ({rule['action']}): {', '.join(rule['matched'])}".removesuffix(": ")
        for rule in found["rules"]
    ]
    section("Rules that fire", fired)
    spared = [
        f"{one['name']} would {one['would']} ({one.get('reason', one['spared'])})"
        for one in found["spared"]
    ]
    section("Only logged", spared)
    section("Near misses", [f"{rule['name']}: {rule['why']}" for rule in found["near_misses"]])
    decision = found["decision"]
    if decision == "none":
        say(("Answer: ", "bold"), "no decision. The client's own permissions apply.")
    else:
        say(("Answer: ", "bold"), (decision, DECISION_COLOURS[decision]))
    for message in found["messages"]:
        label = {"context": "to the model: ", "warn": "to the user: ", decision: ""}.get(
            message["kind"]
        )
        if label is not None:
            say(f"  [{message['rule']}] {label}{message['text']}")
    for name in found["depends_on_succeeds"]:
        say(f"  The answer depends on `succeeds` in {name}, which was not run.")
    if found["updated_input"]:
        say(f"  rewritten to {json.dumps(found['updated_input'], ensure_ascii=False)}")
    if found["not_approved"]:
        say(f"  Not approved: {one_line(found['not_approved'], 1000)}.")
