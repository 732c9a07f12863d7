"""The hooks.yaml that `hookc init` writes, with the formatter and tests that the project shows."""

from pathlib import Path

from hookc.adopt.ecosystems import Ecosystem, ecosystems_of, has_test_files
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
    found = ecosystems_of(target.root) if target.scope == "project" else []
    return fill(
        "hooks.yaml.j2",
        scope=target.scope,
        schema=(target.folder / "schema.json").relative_to(target.root).as_posix(),
        agents=target.agents,
        every_agent=list(PROFILES),
        formatters=[one for one in found if one.formatter],
        testers=_named([one for one in found if one.tests]),
        has_tests=any(one.tests for one in found)
        or (target.scope == "project" and has_test_files(target.root)),
    )


def _named(testers: list[Ecosystem]) -> dict[str, Ecosystem]:
    named: dict[str, Ecosystem] = {}
    for one in testers:
        name = "tests-pass" + (f"-{one.name}" if len(testers) > 1 else "")
        named[f"{name}-{len(named) + 1}" if name in named else name] = one
    return named
