"""The hooks.yaml that `hookc init` writes, with the formatter and tests that the project shows."""

import re
from pathlib import Path

from attrs import frozen

from hookc.adopt.templating import fill
from hookc.agents.known import DEFAULT, PROFILES
from hookc.agents.profile import Profile
from hookc.build.targets import Target
from hookc_runtime.base.system import read_text


@frozen
class Ecosystem:
    name: str
    files: list[str]
    formatter: str
    tests: str


def _text(root: Path, *names: str) -> str:
    return "\n".join(read_text(str(root / name)) for name in names)


def _first(root: Path, by_file: dict[str, str], otherwise: str = "") -> str:
    return next((value for name, value in by_file.items() if any(root.glob(name))), otherwise)


def _has(root: Path, *patterns: str) -> bool:
    return any(any(root.glob(pattern)) for pattern in patterns)


def _python(root: Path) -> Ecosystem | None:
    if not _has(root, "pyproject.toml", "setup.py", "requirements*.txt", "pytest.ini"):
        return None
    names = "pyproject.toml setup.cfg tox.ini requirements.txt requirements-dev.txt".split()
    config = _text(root, *names, ".pre-commit-config.yaml")
    run = _first(root, {"uv.lock": "uv run ", "poetry.lock": "poetry run ", "pdm.lock": "pdm run "})
    formatter = f"{run}black -q" if "black" in config else ""
    if "[tool.black]" not in config and ("ruff" in config or _has(root, "*ruff.toml")):
        formatter = f"{run}ruff format"
    has_tests = "pytest" in config or _has(root, "pytest.ini", "conftest.py", "tests", "test_*.py")
    return Ecosystem("python", ["*.py"], formatter, f"{run}pytest -q" if has_tests else "")


def _node(root: Path) -> Ecosystem | None:
    package = _text(root, "package.json")
    if not package:
        return None
    manager = _first(
        root, {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock*": "bun run"}, "npm"
    )
    formatter = _first(
        root,
        {"biome.json*": "npx biome format --write", ".prettierrc*": "npx prettier --write"},
        "npx prettier --write" if '"prettier"' in package else "",
    )
    has_tests = re.search(r'"test"\s*:', package) and "no test specified" not in package
    return Ecosystem(
        "js", ["*.js", "*.jsx", "*.ts", "*.tsx"], formatter, f"{manager} test" if has_tests else ""
    )


_BY_MARKER = {
    "Cargo.toml": Ecosystem("rust", ["*.rs"], "rustfmt --edition 2021", "cargo test -q"),
    "go.mod": Ecosystem("go", ["*.go"], "gofmt -w", "go test ./..."),
    ".rspec": Ecosystem("ruby", ["*.rb"], "", "bundle exec rspec"),
    "pom.xml": Ecosystem("maven", ["src/**"], "", "mvn -q test"),
    "gradlew": Ecosystem("gradle", ["*.java", "*.kt"], "", "./gradlew test"),
    "mix.exs": Ecosystem("elixir", ["*.ex", "*.exs"], "mix format", "mix test"),
}


def ecosystems_of(root: Path) -> list[Ecosystem]:
    found = [one for one in (_python(root), _node(root)) if one]
    found += [one for marker, one in _BY_MARKER.items() if (root / marker).exists()]
    if not any(one.tests for one in found) and re.search(r"(?m)^test:", _text(root, "Makefile")):
        found.append(Ecosystem("make", ["**", "!*.md"], "", "make test"))
    return found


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
        testers=[one for one in found if one.tests],
    )
