"""An `allow` says what it approves, on the right event, and is not always beaten."""

from hookc.language.diagnostics import Problems
from hookc.language.model import Json, Rule
from hookc_runtime.base.paths import stars_match


def check(rule: Rule, problems: Problems) -> None:
    approves = rule.action_name == "allow" or getattr(rule.action, "approve", False)
    if approves and "PermissionRequest" in rule.events:
        message = (
            "an approval on PermissionRequest beats the user's own `permissions.ask` rules. "
            "Approve on PreToolUse"
        )
        problems.warn(rule.action_at, message, "late-approval")
    keys = [[key for key in c.node.mapping() if not key.startswith("x-")] for c in rule.match]
    if rule.action_name == "allow" and ("match" not in rule.definition.keys or not all(keys)):
        message = "an `allow` with no `match` would approve everything"
        problems.error(rule.action_at, message, "allow-all")


def check_shadowing(rules: list[Rule], problems: Problems) -> None:
    if problems.errors:
        return  # a condition that could not be read would look wider than it is
    denials = [
        rule
        for rule in rules
        if rule.action_name == "deny" and not (rule.unless or rule.is_audited)
    ]
    for rule in rules:
        for denial in denials if rule.action_name == "allow" else ():
            if _always_beats(denial, rule):
                message = f"this never takes effect: `{denial.name}` denies all that it matches"
                problems.warn(rule.action_at, message, "shadowed")


def _always_beats(denial: Rule, rule: Rule) -> bool:
    place = (denial.definition.folder, denial.definition.except_in)
    if not set(rule.events) <= set(denial.events) or place not in (
        ("", ()),
        (rule.definition.folder, ()),
    ):
        return False
    wider = [condition.keys for condition in denial.match] or [{}]
    return all(any(_covers(one, condition.keys) for one in wider) for condition in rule.match)


def _covers(wide: Json, narrow: Json) -> bool:
    for key, value in wide.items():
        if (
            key == "tool"
            and key not in narrow
            and "command" in narrow
            and {"glob": "Bash"} in value
        ):
            continue
        if key in ("command", "tool") and key in narrow:
            if not all(any(_covers_pattern(w, n) for w in value) for n in narrow[key]):
                return False
        elif narrow.get(key) != value:
            return False
    return True


def _covers_pattern(wide: Json, narrow: Json) -> bool:
    if "glob" in wide and "glob" in narrow:
        globs = {wide["glob"], wide["glob"].removesuffix(" *")}
        return any(stars_match(glob.split("*"), narrow["glob"]) for glob in globs)
    if set(wide) == {"program"} and "glob" in narrow:
        words = narrow["glob"].split()
        return any(
            len(steps) <= len(words) and all(w in s for w, s in zip(words, steps, strict=False))
            for steps in wide["program"]
        )
    return all(narrow.get(key) == value for key, value in wide.items())
