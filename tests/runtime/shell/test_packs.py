"""The packs against tables of shell lines. The lines are only ever read."""

import pytest
import yaml

from hookc_runtime.shell.walk.walker import read_line
from support import CASES, TOKEN, shared
from support.judging import Judge, furnish

GUARDS = "use: [destructive, git, secrets]"
KINDS = {
    "stop": (GUARDS, ("deny", "ask")),
    "pass": (GUARDS, ("",)),
    "allow": ("use: safe-commands", ("allow",)),
    "prompt": ("use: safe-commands", ("",)),
    "dev-allow": ("use: [safe-commands, dev-commands]", ("allow",)),
    "dev-prompt": ("use: [safe-commands, dev-commands]", ("",)),
}


def misjudged(project, path, kind):
    rules, expected = KINDS[kind]
    judge, lines = Judge(furnish(project), rules), yaml.safe_load(path.read_text())[kind]
    assert lines
    return [line for line in lines if judge.line(line) not in expected]


@pytest.mark.parametrize("kind", KINDS)
def test_our_cases(project, kind):
    assert misjudged(project, CASES / "commands.yaml", kind) == []


@pytest.mark.parametrize("kind", ["stop", "pass", "allow", "prompt"])
def test_shared_cases(project, kind):
    assert misjudged(project, shared("cases/commands.yaml"), kind) == []


def test_nothing_that_the_guards_stop_is_approved_by_the_approving_packs_alone(project):
    judge = Judge(furnish(project), "use: [safe-commands, dev-commands]")
    lines = yaml.safe_load((CASES / "commands.yaml").read_text())["stop"]
    assert [line for line in lines if judge.line(line) == "allow"] == []


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("name", ["docs", "next.js"])
def test_checking_out_a_branch_that_is_named_like_a_path_discards_nothing(project, name, packed):
    judge = Judge(furnish(project), "use: git")
    project.commit()
    assert judge.line(f"git checkout {name}") == "ask"
    project.git("branch", name)
    if packed:
        project.git("pack-refs", "--all")
    assert judge.line(f"git checkout {name}") == ""
    assert judge.line(f"git checkout -- {name}") == "ask"


@pytest.mark.parametrize(
    ("tool", "given", "decision"),
    [
        ("Read", {"file_path": ".env"}, "deny"),
        ("Read", {"file_path": "notes"}, "deny"),
        ("Read", {"file_path": "src\\..\\.env"}, "deny"),
        ("Read", {"file_path": "~/.ssh/id_rsa"}, "deny"),
        ("Grep", {"pattern": "x", "path": ".env"}, "deny"),
        ("Grep", {"pattern": "x", "glob": "**/.env*"}, "deny"),
        ("mcp__files__read_file", {"path": "/a/.env"}, "deny"),
        ("Edit", {"file_path": "a.py", "new_string": f"t = '{TOKEN}'"}, "deny"),
        ("MultiEdit", {"file_path": "a.py", "edits": [{"new_string": TOKEN}]}, "deny"),
        ("NotebookEdit", {"notebook_path": "a.ipynb", "new_source": TOKEN}, "deny"),
        ("Edit", {"file_path": "a.py", "old_string": TOKEN, "new_string": "x"}, ""),
        ("Write", {"file_path": "hooks.yaml", "content": ""}, "ask"),
        ("Write", {"file_path": "~/.claude/settings.json", "content": ""}, "ask"),
        ("Bash", {"command": "sed -i d .claude/settings.local.json"}, "ask"),
        ("Bash", {"command": "python -m hookc apply"}, "ask"),
        ("Grep", {"pattern": "x"}, "allow"),
        ("Read", {"file_path": "src/app.py"}, "allow"),
        ("Read", {"file_path": "outside/x"}, ""),
        ("Glob", {"pattern": "../*"}, ""),
        ("Monitor", {"command": "git push -f"}, "deny"),
        ("PowerShell", {"command": "cd C:\\x; git push -f"}, "deny"),
        ("PowerShell", {"command": "echo 'a; git push -f'"}, "allow"),
        ("PowerShell", {"command": "ls .."}, ""),
    ],
)
def test_other_tools(project, tool, given, decision):
    judge = Judge(furnish(project), "use: [git, secrets, self-protect, safe-commands]")
    assert judge.answer(tool_name=tool, tool_input=given).decision == decision


@pytest.mark.parametrize("step", [
    "cd a || cd b; ",
    "if true; then cd a; else cd b; fi; ",
    "x=$x.a || x=$x.b; ",
])  # fmt: skip
def test_branches_do_not_multiply_without_end(project, step):
    line = "x=; " + step * 40 + "git push -f"
    assert Judge(project, GUARDS).line(line) == "deny"
    assert len(read_line(line, "/p", "/h", "/p").commands) < 2500


@pytest.mark.parametrize(("line", "approved"), [
    ("grep -r KEY .", False),
    ("grep -r KEY", False),
    ("grep -r KEY . --include='*.py'", True),
    ("grep -r KEY . --exclude=.env", True),
    ("grep -R KEY links", False),
    ("rg KEY", True),
    ("rg --hidden KEY", False),
    ("rg KEY certs", False),
    ("diff . src", False),
])  # fmt: skip
def test_a_search_is_approved_only_if_no_secret_lies_in_its_way(project, line, approved):
    project.write(".gitignore", "certs\n")
    project.write("src/a.py")
    project.write(".env")
    project.write("links/a")
    (project / "links/b").symlink_to("../.env")
    project.write("certs/site.key" if "certs" in line else "certs/README")
    assert (Judge(project, "use: safe-commands").line(line) == "allow") == approved
