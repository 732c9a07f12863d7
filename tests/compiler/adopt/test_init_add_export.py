"""`hookc init`, `hookc add` and `hookc export`."""

import json
import os
import re
import shutil

import pytest
import yaml

from hookc.adopt.scaffolds import SCAFFOLDS
from hookc.agents.claude_code.events import EVENTS
from support import needs

INPUTS = {
    "Bash": {"command": "git commit -m forbidden"},
    "AskUserQuestion": {"questions": [{"question": "forbidden?"}]},
    "TodoWrite": {"todos": [{"content": "forbidden", "status": "completed"}]},
    "ExitPlanMode": {"plan": "forbidden"},
    "Task": {"description": "forbidden", "prompt": "p"},
}


def fire(project, scaffold):
    """A payload of the scaffold's event, with the word that its first example looks for."""
    tool = scaffold.matcher.partition("|")[0]
    if not scaffold.event.has_tool:
        return project.fire(scaffold.event.name, **{scaffold.field_name: "forbidden"})
    given = INPUTS.get(tool, {"file_path": "/forbidden"})
    return project.fire(scaffold.event.name, tool_name=tool, tool_input=given)


@pytest.mark.parametrize(("files", "commands"), [
    ({}, []),
    ({"pyproject.toml": "[tool.ruff.format]", "uv.lock": "", "tests/a": ""}, ["uv run --no-sync ruff format {{ file }}", "UV_OFFLINE=1 uv run pytest -q"]),
    ({"package.json": '{"scripts": {"test": "jest"}}', ".prettierrc": "", "pnpm-lock.yaml": ""}, ["node_modules/.bin/prettier --write {{ file }}", "pnpm exec jest --passWithNoTests --findRelatedTests {{ files }}"]),
    ({"package.json": '{"scripts": {"test": "bun test", "lint": "biome lint"}}', "biome.json": "{}", "bun.lock": ""}, ["bun run test"]),
    ({"go.mod": ""}, ["gofmt -w {{ file }}", "GOPROXY=off go test ./..."]),
    ({"Cargo.toml": 'edition = "2024"', "justfile": "test:\n  cargo nextest run\n"}, ["rustfmt --edition 2024 {{ file }}", "just test"]),
    ({"pyproject.toml": "[tool.ruff]", "Makefile": "test:\n\tpytest\nfmt:\n\tblack .\n"}, ["black -q {{ file }}", "make test"]),
    ({"Makefile": "test:\n"}, ["make test"]),
])  # fmt: skip
def test_init_fits_the_project(project, files, commands):
    for name, text in files.items():
        project.write(name, text)
    project.hookc("init")
    written = yaml.safe_load((project / "hooks.yaml").read_text())
    assert written["use"] == [
        "destructive",
        "git",
        "secrets",
        "services",
        "undo",
        "parallel",
        "self-protect",
        *["tests"] * bool(files),
    ]
    assert [
        rule.get("run") or rule["require"] for rule in (written["rules"] or {}).values()
    ] == commands
    assert project.hookc("apply").stderr == ""
    assert "exists already" in project.hookc("init", status=1).stderr


@pytest.mark.parametrize("flags", [(), ("--python",)], ids=["sh", "python"])
def test_every_scaffold_runs_decides_nothing_and_passes_its_linter(project, flags):
    project.hookc("add", "--all", *flags)
    project.hookc("apply")
    assert all(fire(project, scaffold).silent for scaffold in SCAFFOLDS.values())
    assert {rule["name"] for record in project.log() for rule in record["rules"]} == set(SCAFFOLDS)
    project.hookc("add", *(name for name in EVENTS if name != "WorktreeCreate"), *flags)
    project.hookc("plan")
    scripts = [path for path in (project / ".claude/hooks").iterdir() if path.is_file()]
    assert len(scripts) == 15 + 34 and all(os.access(path, os.X_OK) for path in scripts)
    project.run(*(("ruff", "check") if flags else (needs("shellcheck"),)), *scripts)


@pytest.mark.parametrize("flags", [(), ("--python",)], ids=["sh", "python"])
@pytest.mark.parametrize("name", ["on_bash", "on_edit", "on_user_prompt", "on_stop"])
def test_each_example_in_a_scaffold_works_once_uncommented(project, name, flags):
    needs("jq")
    project.hookc("add", name, *flags)
    project.hookc("apply")
    (path,) = project.root.glob(f".claude/hooks/{name}.*")
    head, *examples = path.read_text().split("# Example: ")
    assert len(examples) >= 3
    for example in examples:
        path.write_text(head + re.sub(r"(?m)^# ", "", example.partition("\n")[2]))
        reply = fire(project, SCAFFOLDS[name])
        assert not reply.silent and "could not" not in reply.message, example


def test_add_never_overwrites_and_takes_hyphens_and_packs(project):
    project.write("hooks.yaml", "use: [git] # ours\n")
    mine = project.write(".claude/hooks/on_git_commit.sh", "mine")
    for _ in range(2):
        said = project.hookc("add", "on-git-commit", "secrets").stdout
    assert "event: PreToolUse   matcher: Bash" in said and mine.read_text() == "mine"
    assert (project / "hooks.yaml").read_text().startswith("use: [git, secrets] # ours\n")
    assert "on_snapshot" in project.hookc("add", "--list").stdout
    assert "Did you mean `on_bash`?" in project.hookc("add", "on_bsah", status=1).stderr


def test_a_plugin_takes_its_scripts_along(project, tmp_path):
    project.write("checks/guard.sh", "echo Bundled. >&2; exit 2")
    project.write(
        "hooks.yaml",
        "rules: {a: {event: PreToolUse, match: {writes: /top}, script: checks/guard.sh}}",
    )
    project.hookc("export", "--plugin", str(tmp_path / "out"))
    shutil.rmtree(project / "checks")
    moved = (tmp_path / "out").rename(tmp_path / "moved plugin")
    project.write(".claude/settings.json", (moved / "hooks/hooks.json").read_bytes())
    assert (
        project.bash("touch top", env={"CLAUDE_PLUGIN_ROOT": str(moved)}).reason == "[a] Bundled."
    )


def test_a_plugin_keeps_two_outside_scripts_of_one_name(project):
    for name in "ab":
        project.write(f"../{name}/check.sh", f"echo {name}")
    rules = ", ".join(f"{name}: {{event: Stop, script: ../{name}/check.sh}}" for name in "ab")
    project.write("hooks.yaml", f"rules: {{{rules}}}")
    project.hookc("export", "--plugin", "../plugin")
    copies = (project.home / "plugin").rglob("check.sh")
    assert sorted(path.read_text() for path in copies) == ["echo a", "echo b"]


def test_init_in_a_monorepo_tests_just_the_package_that_changed(project):
    project.write(
        "package.json", '{"workspaces": ["packages/*"], "scripts": {"test": "turbo test"}}'
    )
    project.write("packages/untested/package.json", "{}")
    for name in "ab":
        project.write(f"packages/{name}/package.json", '{"scripts": {"test": "jest"}}')
    project.tool("npm", "echo ${PWD##*/} >> ~/ran")
    project.hookc("init")
    assert project.hookc("apply").stderr == ""
    project.write("packages/later/package.json", '{"scripts": {"test": "jest"}}')
    project.prompt()
    project.edit("packages/later/src/x.ts", "")
    assert project.stop().silent and (project.home / "ran").read_text() == "later\n"


def test_init_says_what_would_have_been_interrupted(project):
    calls = [
        {"type": "tool_use", "id": line, "name": "Bash", "input": {"command": line}}
        for line in ("ls", "git stash drop")
    ]
    record = {"type": "assistant", "cwd": str(project.root), "message": {"content": calls}}
    folder = "".join(letter if letter.isalnum() else "-" for letter in str(project.root))
    project.write(project.home / ".claude/projects" / folder / "a.jsonl", json.dumps(record))
    said = project.hookc("init").stdout
    assert "Of 2 past calls here, these rules would have interrupted 1." in said
    assert "git/drop-stash: {disabled: true}" in said
