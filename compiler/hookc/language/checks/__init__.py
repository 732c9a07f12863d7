"""Checks on typed rules, one file each. A rule's `action` is None if it could not be read."""

from hookc.language.checks import actions, approvals, conditions, placeholders, slips, tools
from hookc.language.diagnostics import Problems
from hookc.language.model import Rule


def check_rule(rule: Rule, problems: Problems) -> None:
    for module in (actions, approvals, conditions, tools, placeholders, slips):
        with problems.collecting():
            module.check(rule, problems)


def check_together(rules: list[Rule], problems: Problems) -> None:
    approvals.check_shadowing(rules, problems)
