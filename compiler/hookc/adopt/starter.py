"""The hooks.yaml that `hookc init` writes, with the formatter and tests that the project shows."""

import json
import textwrap
from pathlib import Path

from hookc.adopt.checks import Check, checks_of, has_test_files
from hookc.adopt.exclusions import prefers_single_quotes
from hookc.adopt.formatters import formatters_of
from hookc.adopt.templating import fill
from hookc.agents.known import DEFAULT, PROFILES
from hookc.agents.profile import Profile
from hookc.build.targets import Target

_WIDTH = 80


def agents_in(target: Target) -> tuple[str, ...]:
    def is_used(agent: Profile) -> bool:
        if target.scope == "user":
            return (Path.home() / f".{agent.name}").is_dir() or agent.user_settings().exists()
        return any((target.root / mark).exists() for mark in agent.marks)

    found = tuple(name for name, agent in PROFILES.items() if is_used(agent))
    return found if found and target.scope != "local" else DEFAULT


def starter(target: Target) -> str:
    is_project = target.scope == "project"
    checks = checks_of(target.root) if is_project else []
    return fill(
        "hooks.yaml.j2",
        scope=target.scope,
        schema=(target.folder / "schema.json").relative_to(target.root).as_posix(),
        agents=target.agents,
        every_agent=list(PROFILES),
        formatters=formatters_of(target.root) if is_project else [],
        checks=_named(checks),
        quoted=_in_single_quotes if prefers_single_quotes(target.root) else json.dumps,
        folded=_folded,
        has_tests=bool(checks) or (is_project and has_test_files(target.root)),
    )


def _in_single_quotes(text: str) -> str:
    return json.dumps(text) if "'" in text else f"'{text}'"


def _folded(command: str, column: int, indent: int) -> str:
    """Prettier would break a longer line by itself."""
    if column + len(command) <= _WIDTH:
        return command
    lines = textwrap.wrap(command, _WIDTH - indent, break_long_words=False, break_on_hyphens=False)
    return ">-" + "".join(f"\n{' ' * indent}{line}" for line in lines)


def _named(checks: list[Check]) -> dict[str, Check]:
    named: dict[str, Check] = {}
    for one in checks:
        name = "tests-pass" + (f"-{one.name}" if len(checks) > 1 else "")
        named[f"{name}-{one.command.split()[0]}" if name in named else name] = one
    return named
