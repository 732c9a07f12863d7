"""Installed as users install it: from a wheel, from a git URL, and by pre-commit."""

import os
import shutil
import subprocess
import sys

import pytest

from support import REPOSITORY, blocks_in
from support.project import Project

pytestmark = [pytest.mark.install, pytest.mark.sweep]
RULES = "use: git\nrules: {a: {event: PreToolUse, match: {command: touch marker}, deny: %s}}"
# pip needs the machine's own settings to reach its package index.
OUTSIDE = {
    name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PYTHON"))
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the sources as they are now, committed or not."""
    copy = Project(tmp_path_factory.mktemp("source"), "hookc")
    for name in ("compiler", "runtime"):
        shutil.copytree(REPOSITORY / name, copy / name)
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml", ".gitignore"):
        shutil.copy(REPOSITORY / name, copy / name)
    copy.commit()
    return copy


def outside(*argv, **options):
    subprocess.run(argv, env={**OUTSIDE, **options.pop("env", {})}, check=True, **options)


@pytest.mark.parametrize("way", ["wheel", "git URL"])
def test_an_installed_copy_follows_the_tutorial_and_has_all_its_files(
    source, project, tmp_path, way
):
    wanted = f"git+{source.root.as_uri()}"
    if way == "wheel":  # built from the source distribution, which tests that too
        outside(sys.executable, "-m", "build", "-o", tmp_path / "dist", source.root)
        (wanted,) = tmp_path.glob("dist/*.whl")
    outside(sys.executable, "-m", "venv", tmp_path / "venv")
    outside(tmp_path / "venv/bin/pip", "install", "-q", wanted)
    learner = Project(tmp_path / "tutorial", git=False)
    (learner.tools / "hookc").symlink_to(tmp_path / "venv/bin/hookc")
    for _, block in blocks_in(REPOSITORY / "docs/tutorial.md"):
        learner.follow(block)
    for verb in (
        "init",
        "add on_stop",
        "apply",
        "stats --html ../a.html",
        "serve --idle 0.1",
        "doctor",
    ):
        project.run(tmp_path / "venv/bin/hookc", *verb.split())
    assert project.bash("git push -f").decision == "deny"
    assert list(tmp_path.glob("venv/lib/*/site-packages/hookc/review/static/page.js"))
    project.hookc("check")  # the same bytes as from the sources


def test_the_readmes_command_installs_and_runs_it(source, tmp_path):
    command = next(text for kind, text in blocks_in(source / "README.md") if kind == "sh")
    outside("sh", "-c", command, cwd=source.root, env={"TMPDIR": str(tmp_path)})
    assert len(list(tmp_path.glob("*/.claude/settings.json"))) == 1


def test_the_real_pre_commit(source, project, tmp_path):
    def use(hook):
        revision = source.git("rev-parse", "HEAD").strip()
        config = f"repos: [{{repo: '{source.root}', rev: '{revision}', hooks: [{{id: {hook}}}]}}]"
        project.write(".pre-commit-config.yaml", config)
        project.git("add", ".pre-commit-config.yaml", "hooks.yaml")

    def commit(status):
        return project.run("git", "commit", "-m", "rules", status=status).output

    project.env["PRE_COMMIT_HOME"] = str(tmp_path / "pre-commit")
    project.write("hooks.yaml", RULES % "One.")
    use("hookc-check")
    outside(
        sys.executable,
        "-m",
        "pre_commit",
        "install",
        "--install-hooks",
        cwd=project.root,
        env={"PRE_COMMIT_HOME": project.env["PRE_COMMIT_HOME"]},
    )
    assert "out of date" in commit(1)
    project.hookc("apply")
    assert "leave these behind" in commit(1)  # untracked
    project.git("add", "-A")
    commit(0)

    project.apply(RULES % "Two.")
    project.git("add", "hooks.yaml")
    assert "out of date" in commit(1)  # tracked, but not staged
    project.git("add", "-A")
    commit(0)

    project.write("hooks.yaml", RULES % "Three.")
    use("hookc-apply")
    commit(1)
    project.git("add", "-A")
    commit(0)
    assert "Three." in project.git("show", "HEAD:.claude/hooks/hookc/rules.json")

    stop = "rules: {a: {event: Stop, match: {changed: '*.py', adds: '*print*'}, deny: No print.}}"
    project.write("hooks.yaml", stop)
    project.write("a.py")
    use("hookc-verify")
    project.git("add", "a.py")
    commit(0)
    project.write("a.py", "print(1)\n")
    for words in (["-a"], ["a.py"]):
        said = project.run("git", "commit", "-m", "x", *words, status=1).output
        assert said.count("No print.") == 1
