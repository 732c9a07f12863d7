"""Key by key, why one rule did or did not fire."""

import json
from typing import cast

from hookc.language.condition_rows import having
from hookc.language.model import Condition, Json, Rule
from hookc.terminal import one_line, say
from hookc_runtime.matching.changes import changes_for
from hookc_runtime.matching.facts import Facts
from hookc_runtime.matching.match import Excuses, find_hit
from hookc_runtime.matching.trial import (
    FINDS_LINES,
)
from hookc_runtime.model import rule as compiled


def why(rule: Rule, facts: Facts, fired: bool, obstacle: str) -> Json:
    """`obstacle` is what keeps it from being tried on this call, if anything does."""
    bare: compiled.Rule = {"name": rule.name, "action": "deny"}
    if rule.deep:
        bare["deep"] = True

    def holds(given: Json, is_excuse: bool) -> bool:
        keys = cast(compiled.Conditions, given)
        if not is_excuse:
            return bool(find_hit({**bare, "match": [keys]}, facts))
        excuses = Excuses({**bare, "action": rule.action_name, "unless": [keys]}, facts)
        commands = [*(facts.line.commands if facts.line else []), None]
        changed = changes_for(keys, facts).files if "changed" in keys else []
        return any(
            excuses.cover(c, f) for c in commands for f in [None, *facts.files_of(c), *changed]
        )

    def mapping(kind: str, condition: Condition) -> Json:
        rows = []
        for key, node in condition.node.mapping().items():
            own = _alone(key, condition.keys)
            result = None if key == "succeeds" else holds(own, kind != "match")
            if own:
                rows.append({"key": key, "value": node.data(), "holds": result})
        kind = "except" if "reason" in condition.keys else kind
        about: Json = {
            key: condition.keys[key] for key in ("reason", "until") if key in condition.keys
        }
        return {"in": kind, **about, "keys": rows, "holds": holds(condition.keys, kind != "match")}

    mappings = [
        *(mapping("match", c) for c in rule.match),
        *(mapping("unless", c) for c in rule.unless),
    ]
    return {"name": rule.name, "fires": fired, "obstacle": obstacle or None, "mappings": mappings}


def _alone(key: str, keys: Json) -> Json:
    """The key, with those that it needs in order to mean the same."""
    fields = {n: v for n, v in keys.get("fields", {}).items() if f"{n}.".startswith(key + ".")}
    needed = ["in", f"{key}_since"]
    if key in (*having(FINDS_LINES), "earlier"):
        needed += ["writes", "changed", "changed_since"]
    if fields or key not in keys:
        return {"fields": fields} if fields else {}
    return {name: keys[name] for name in (key, *needed) if name in keys}


def show_why(found: Json) -> None:
    say(
        (f"{found['name']} {'fires' if found['fires'] else 'does not fire'}", "bold"),
        f": {found['obstacle']}" if found["obstacle"] else "",
    )
    for one in found["mappings"]:
        is_split = not one["holds"] and one["keys"] and all(row["holds"] for row in one["keys"])
        note = (
            ", since it has ended"
            if "until" in one and is_split
            else (", not on any one command and file" if is_split else "")
        )
        say(f"  {one['in']} {'holds' if one['holds'] else 'does not hold'}{note}")
        for row in one["keys"]:
            mark = {True: ("yes", "green"), False: ("no ", "red"), None: ("?  ", "")}[row["holds"]]
            say(
                "    ",
                mark,
                f" {row['key']}: {one_line(json.dumps(row['value'], ensure_ascii=False), 160)}",
            )
    say()
