"""The formatter and the tests that a project's files show, at its root and in its packages."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve, frozen

from hookc_runtime.base.paths import escape_wildcards
from hookc_runtime.base.system import read_text
from hookc_runtime.repo.project import NEVER_SOURCE

_DEPTH = 3
_NO_PACKAGES = (
    *NEVER_SOURCE,
    *"build dist docs examples fixtures target test testdata tests vendor".split(),
)
_TEST_FILE = (
    r"test_.*\.py|.*(_test\.(py|go|rb)|_spec\.rb|\.(test|spec)\.[cm]?[jt]sx?"
    r"|Tests?\.(java|kt|cs|php))"
)


@frozen
class Ecosystem:
    name: str
    markers: tuple[str, ...]  # files that make a folder one of its packages
    files: list[str]
    formatter: str
    tests: str
    reporting: tuple[str, str] | None = None  # what to add to `tests` for a report, and its path
    in_packages: bool = False

    @property
    def require(self) -> dict[str, object]:
        options, report = self.reporting or ("", "")
        more = {"report": report, "in": list(self.markers) * self.in_packages}
        return {"command": self.tests + options, **{key: v for key, v in more.items() if v}}


def _text(root: Path, *names: str) -> str:
    return "\n".join(read_text(str(root / name)) for name in names)


def _first(root: Path, by_file: dict[str, str], otherwise: str = "") -> str:
    return next((value for name, value in by_file.items() if any(root.glob(name))), otherwise)


def _has(root: Path, *patterns: str) -> bool:
    return any(any(root.glob(pattern)) for pattern in patterns)


def _python(folder: Path, root: Path) -> Ecosystem | None:
    markers = ("pyproject.toml", "setup.py", "requirements*.txt", "pytest.ini")
    if not _has(folder, *markers):
        return None
    names = "pyproject.toml setup.cfg tox.ini requirements.txt requirements-dev.txt".split()
    config = _text(folder, *names, ".pre-commit-config.yaml")
    runners = {"uv.lock": "uv run ", "poetry.lock": "poetry run ", "pdm.lock": "pdm run "}
    run = _first(folder, runners, _first(root, runners))
    formatter = f"{run}black -q" if "black" in config else ""
    if "[tool.black]" not in config and ("ruff" in config or _has(folder, "*ruff.toml")):
        formatter = f"{run}ruff format"
    has_tests = "pytest" in config or _has(
        folder, "pytest.ini", "conftest.py", "tests", "test_*.py"
    )
    report = "__pycache__/junit.xml"  # which git ignores in any Python project
    own = tuple(name for name in markers if _has(folder, name))[:1]
    return Ecosystem(
        "python",
        own,
        ["*.py"],
        formatter,
        f"{run}pytest -q" if has_tests else "",
        (f" --junitxml={report}", report),
    )


def _node(folder: Path, root: Path) -> Ecosystem | None:
    package = _text(folder, "package.json")
    if not package:
        return None
    managers = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock*": "bun run"}
    manager = _first(folder, managers, _first(root, managers, "npm"))
    formatter = _first(
        folder,
        {"biome.json*": "npx biome format --write", ".prettierrc*": "npx prettier --write"},
        "npx prettier --write" if '"prettier"' in package else "",
    )
    try:
        script = str(json.loads(package.removeprefix("\ufeff"))["scripts"]["test"])
    except (ValueError, LookupError, TypeError):
        script = ""
    report, reporting = "node_modules/.cache/junit.xml", None
    if re.fullmatch(r"vitest( [^&|;]*)?", script):
        dashes = " --" if manager == "npm" else ""
        reporting = (
            f"{dashes} --reporter=default --reporter=junit --outputFile.junit={report}",
            report,
        )
    tests = f"{manager} test" if script and "no test specified" not in script else ""
    return Ecosystem(
        "js", ("package.json",), ["*.js", "*.jsx", "*.ts", "*.tsx"], formatter, tests, reporting
    )


_BY_MARKER = (
    Ecosystem("rust", ("Cargo.toml",), ["*.rs"], "rustfmt --edition 2021", "cargo test -q"),
    Ecosystem("go", ("go.mod",), ["*.go"], "gofmt -w", "go test ./..."),
    Ecosystem("ruby", (".rspec",), ["*.rb"], "", "bundle exec rspec"),
    Ecosystem(
        "maven",
        ("pom.xml",),
        ["src/**"],
        "",
        "mvn -q test",
        ("", "target/surefire-reports/TEST-*.xml"),
    ),
    Ecosystem("gradle", ("gradlew",), ["*.java", "*.kt"], "", "./gradlew test"),
    Ecosystem("elixir", ("mix.exs",), ["*.ex", "*.exs"], "mix format", "mix test"),
)


def _in_folder(folder: Path, root: Path) -> list[Ecosystem]:
    found = [one for one in (_python(folder, root), _node(folder, root)) if one]
    return found + [one for one in _BY_MARKER if (folder / one.markers[0]).exists()]


def _walk(root: Path, depth: int, skipped: tuple[str, ...]) -> Iterator[tuple[Path, list[str]]]:
    for at, folders, names in os.walk(root):
        is_deep = len(Path(at).relative_to(root).parts) >= depth
        folders[:] = sorted(n for n in folders if not (is_deep or n[0] == "." or n in skipped))
        yield Path(at), names


def has_test_files(root: Path) -> bool:
    names = (name for _, names in _walk(root, 8, (*NEVER_SOURCE, "vendor")) for name in names)
    return any(re.fullmatch(_TEST_FILE, name) for name in names)


def ecosystems_of(root: Path) -> list[Ecosystem]:
    """Packages that are tested alike share one, with `in`. The root keeps all other files."""
    alike: dict[tuple[object, ...], tuple[Ecosystem, list[str]]] = {}
    for folder, _ in list(_walk(root, _DEPTH, _NO_PACKAGES))[1:]:
        for one in (one for one in _in_folder(folder, root) if one.tests):
            start = escape_wildcards(folder.relative_to(root).as_posix())
            patterns = [f"{start}/{name if '/' in name else '**/' + name}" for name in one.files]
            alike.setdefault((one.tests, one.reporting, one.markers), (one, []))[1].extend(patterns)
    packages = [
        evolve(one, files=files, formatter="", in_packages=True) for one, files in alike.values()
    ]
    found = []
    for one in _in_folder(root, root):
        theirs = [
            f"!{name}" for other in packages if other.name == one.name for name in other.files
        ]
        # A workspace's own test command runs every package's again, and writes no one report.
        whole = evolve(one, files=one.files + theirs, formatter="", reporting=None)
        found += [evolve(one, tests=""), whole] if theirs else [one]
    found += packages
    if not any(one.tests for one in found) and re.search(r"(?m)^test:", _text(root, "Makefile")):
        found.append(Ecosystem("make", ("Makefile",), ["**", "!*.md"], "", "make test"))
    return found
