"""A plan as a pull request comment."""

from hookc.build.plan.changes import Plan
from hookc.policy.words import code, option_sentences, sentences

_MAX_CHARACTERS = 60_000  # GitHub takes 65,536


def markdown(plans: list[Plan], base: str | None) -> str:
    found = [(code(rule.name), s) for plan in plans for rule in plan.rules for s in sentences(rule)]
    found += [
        ("The file", s) for plan in plans if plan.options for s in option_sentences(plan.options)
    ]
    lines = [f"## hookc plan{f', against {code(base)}' if base else ''}"]
    for title, wanted in (("Loosened", True), ("Other changes", False)):
        own = [f"- {name} {text}." for name, (loosens, text) in found if loosens == wanted]
        lines += ["", f"### {title}", "", *own] if own else []
    if not any(loosens for _, (loosens, _) in found):
        lines[1:1] = ["", "Nothing is loosened." if found else "No rule changes."]
    kept: list[str] = []
    for at, line in enumerate(lines):
        if sum(map(len, kept)) + len(line) > _MAX_CHARACTERS:
            return "".join(kept) + f"\nAnd {len(lines) - at:,} more lines: see `hookc plan`."
        kept.append(line + "\n")
    return "".join(kept).rstrip()
