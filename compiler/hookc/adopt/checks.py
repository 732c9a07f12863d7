"""The tests that a project's files show, at its root and in its packages."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve, frozen

from hookc.adopt.tasks import commands_of, has, package_manager, package_scripts, test_task, text_of
from hookc_runtime.base.paths import escape_wildcards
from hookc_runtime.repo.project import NEVER_SOURCE
from hookc_runtime.runners import rows
from hookc_runtime.shell.readers.packages.manifest import Package
from hookc_runtime.shell.readers.packages.workspaces import Workspace

_DEPTH = 3
_NO_PACKAGES = (
    *NEVER_SOURCE,
    *"build dist docs examples fixtures target test testdata tests vendor".split(),
)
_TEST_FILE = (
    r"test_.*\.py|.*(_test\.(py|go|rb)|_spec\.rb|\.(test|spec)\.[cm]?[jt]sx?"
    r"|Tests?\.(java|kt|cs|php))"
)
_SCRIPTS = "*.{js,jsx,mjs,cjs,ts,tsx,vue,svelte}"
# What keeps each tool from downloading. The agent's own run without it still counts.
_OFFLINE = {
    "uv": "UV_OFFLINE=1",
    "go": "GOPROXY=off",
    "cargo": "CARGO_NET_OFFLINE=true",
    "mise": "MISE_OFFLINE=1",
}
_EXECUTORS = {"npm": "npx --no-install", "pnpm": "pnpm exec", "yarn": "yarn", "bun": "bun run"}
_RELATED = {
    "vitest": "vitest related --run{} --passWithNoTests",
    "jest": "jest{} --passWithNoTests --findRelatedTests",
}
_PREPARES = r"(echo|go get|go mod download|mkdir)\b.*"


@frozen
class Check:
    name: str  # its language, or the folder of its packages
    marker: str  # the file that makes a folder one of its packages
    files: list[str]
    command: str
    report: str = ""
    in_packages: bool = False

    @property
    def require(self) -> dict[str, str]:
        offline = _OFFLINE.get(self.command.split()[0])
        options = {
            "command": f"{offline} {self.command}" if offline else self.command,
            "accept": self.command if offline and self.command[:4] == "mise" else "",
            "report": self.report,
            "in": self.marker if self.in_packages else "",
        }
        return {key: value for key, value in options.items() if value}


def python_runner(folder: Path, root: Path) -> str:
    runners = {"uv.lock": "uv run --no-sync ", "poetry.lock": "poetry run ", "pdm.lock": "pdm run "}
    locked = [run for place in (folder, root) for lock, run in runners.items() if has(place, lock)]
    return locked[0] if locked else ""


def _python(folder: Path, root: Path) -> Iterator[Check]:
    markers = [
        one
        for one in ("pyproject.toml", "setup.py", "requirements*.txt", "pytest.ini")
        if has(folder, one)
    ]
    settings = text_of(
        folder, "pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"
    )
    if markers and (
        "pytest" in settings or has(folder, "pytest.ini", "conftest.py", "tests", "test_*.py")
    ):
        command = f"{python_runner(folder, root).replace('--no-sync ', '')}pytest -q"
        yield Check("python", markers[0], ["*.py", *rows.Pytest.settings], command)


def _scripts(folder: Path, root: Path) -> Iterator[Check]:
    scripts, manager = package_scripts(folder), package_manager(folder, root)
    script = scripts.get("test", "")
    if not script or "no test specified" in script:
        return
    command = f"{manager} {'run test' if manager == 'bun' else 'test'}"
    plain = re.fullmatch(r"(vitest|jest)(?: run)?((?: --[\w=./-]+)*)", script)
    if plain and not {"pretest", "posttest"} & scripts.keys() and "coverage" not in script:
        options = re.sub(r" --(run|watch\w*|passWithNoTests)\b", "", plain[2])
        command = f"{_EXECUTORS[manager]} {_RELATED[plain[1]].format(options)} {{{{ files }}}}"
    yield Check("js", "package.json", [_SCRIPTS, *rows.Node.settings], command)


_BY_MARKER = (
    Check("rust", "Cargo.toml", ["*.rs", *rows.Cargo.settings], "cargo test -q"),
    Check("go", "go.mod", ["*.go", *rows.Go.settings], "go test ./..."),
    Check("ruby", ".rspec", ["*.rb", *rows.RSpec.settings], "bundle exec rspec"),
    Check(
        "maven",
        "pom.xml",
        ["*.{java,kt}", "pom.xml"],
        "mvn -q test --offline",
        "**/target/surefire-reports/TEST-*.xml",
    ),
    Check("gradle", "gradlew", ["*.{java,kt,gradle,kts}", "gradle.*"], "./gradlew test --offline"),
    Check("elixir", "mix.exs", ["*.{ex,exs}", "mix.lock"], "mix test"),
)
_OTHER_FILES = {
    "composer.json": "{*.php,composer.json,composer.lock}",
    "deno.json*": _SCRIPTS,
    "package.json": _SCRIPTS,
    "pyproject.toml": "*.py",
}


def _in_folder(folder: Path, root: Path) -> list[Check]:
    by_marker = [one for one in _BY_MARKER if (folder / one.marker).exists()]
    return [*_python(folder, root), *_scripts(folder, root), *by_marker]


def _walk(root: Path, depth: int, skipped: tuple[str, ...]) -> Iterator[tuple[Path, list[str]]]:
    for at, folders, names in os.walk(root):
        is_deep = len(Path(at).relative_to(root).parts) >= depth
        folders[:] = sorted(n for n in folders if not (is_deep or n[0] == "." or n in skipped))
        yield Path(at), names


def has_test_files(root: Path) -> bool:
    names = (name for _, names in _walk(root, 8, (*NEVER_SOURCE, "vendor")) for name in names)
    return any(re.fullmatch(_TEST_FILE, name) for name in names)


def checks_of(root: Path) -> list[Check]:
    """A workspace's packages are tested one by one. Else the team's own `test` task comes first."""
    own = _in_folder(root, root)
    if workspace := _of_the_workspace(root):
        return [one for one in own if one.name != "js"] + workspace
    if (task := test_task(root)) and not _is_plain_go(task, root):
        others = [files for marker, files in _OTHER_FILES.items() if has(root, marker)]
        files = [*dict.fromkeys([name for one in own for name in one.files] + others)]
        return [Check("", "", files or ["**", "!*.md"], task)]
    return own + _of_subfolders(root, {one.name for one in own})


def _is_plain_go(task: str, root: Path) -> bool:
    """Whether the task comes to no more than `go test`, which hookc can narrow and read."""
    commands = [one for one in commands_of(task, root) if not re.fullmatch(_PREPARES, one)]
    return len(commands) == 1 and bool(re.fullmatch(r"go test( -v)? +\./\.\.\.", commands[0]))


def _of_the_workspace(root: Path) -> list[Check]:
    """By the workspace's own globs, so that a package that is added later is checked too."""
    workspace = Workspace(Package((root / "package.json").as_posix()))
    if Path(workspace.root.folder) != root:
        return []
    members = workspace.members()
    tested = [one for member in members for one in _scripts(Path(member.folder), root)]
    if not tested or (2 * len(tested) < len(members) and any(_scripts(root, root))):
        return []
    manager = package_manager(root, root)
    command = {
        "npm": "npm test --if-present",
        "pnpm": "pnpm run --if-present test",
        "bun": "bun run --if-present test",
        "yarn": "npm test --if-present" if not has(root, ".pnp.*js") else "yarn test",
    }[manager]
    globs = [one.removeprefix("./").rstrip("/") for one in workspace.patterns if one.strip("./")]
    files = [
        f"{one}/**" if one[0] == "!" else f"{one.removesuffix('/**')}/**/{_SCRIPTS}"
        for one in globs
    ]
    files = sorted([*files, *rows.Node.settings], key=lambda one: one[0] == "!")
    return [Check("js", "package.json", files, command, in_packages=True)]


def _of_subfolders(root: Path, covered: set[str]) -> list[Check]:
    """Projects of their own, such as web/ and api/. Those that are tested alike share a rule."""
    alike: dict[tuple[str, str], Check] = {}
    for folder, _ in list(_walk(root, _DEPTH, _NO_PACKAGES))[1:]:
        for one in (one for one in _in_folder(folder, root) if one.name not in covered):
            place = folder.relative_to(root).as_posix()
            files = [
                f"{escape_wildcards(place)}/**/{name.removeprefix('**/')}" for name in one.files
            ]
            known = alike.get((one.command, one.marker))
            name = one.name if known else re.sub(r"\W+", "-", place)
            files = (known.files if known else []) + files
            alike[one.command, one.marker] = evolve(one, name=name, files=files, in_packages=True)
    return list(alike.values())
