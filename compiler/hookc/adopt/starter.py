"""The hooks.yaml that `hookc init` writes, with the formatter and tests that the project shows."""

from pathlib import Path

from hookc.adopt.checks import Check, checks_of, has_test_files
from hookc.adopt.formatters import formatters_of
from hookc.adopt.templating import fill
from hookc.agents.known import DEFAULT, PROFILES
from hookc.agents.profile import Profile
from hookc.build.targets import Target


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
        has_tests=bool(checks) or (is_project and has_test_files(target.root)),
    )


def _named(checks: list[Check]) -> dict[str, Check]:
    named: dict[str, Check] = {}
    for one in checks:
        name = "tests-pass" + (f"-{one.name}" if len(checks) > 1 else "")
        named[f"{name}-{one.command.split()[0]}" if name in named else name] = one
    return named
