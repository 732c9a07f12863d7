"""To add a case, put a wrong NAME.yaml and its exact message, NAME.txt, in diagnostics/."""

import sys
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "diagnostics").glob("*.yaml"))
RULES = "use: [git]\nrules:\n  a:\n    event: PreToolUse\n    match: {tool: Bash}\n    deny: |\n      Né.\n      No.\n"
BOMB = "x-0: &a0 [x, x]\n" + "".join(f"x-{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_the_exact_message(project, case):
    project.write("hooks.yaml", case.read_bytes())
    done = project.hookc("plan", status=0 if case.stem == "warnings" else 1)
    assert done.stderr == case.with_suffix(".txt").read_text()


def test_an_invalid_file_changes_nothing(project):
    project.apply(RULES)
    project.write("hooks.yaml", "rules: [")
    before = project.files()
    assert "[bad-yaml]" in project.hookc("apply", status=1).stderr
    assert project.files() == before


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + RULES,
        RULES.replace("\n", "\r\n"),
        "---\n\n" + RULES.replace("\n  a", "\n\n  # a note\n  a") + "\n\n",
        RULES.replace("PreToolUse", "pretooluse").replace("git", "Git"),
    ],
    ids=["bom", "crlf", "blank lines", "letter case"],
)
def test_a_file_as_people_save_it_gives_the_same_output(project, saved):
    project.apply(RULES)
    project.write("hooks.yaml", saved.encode())
    assert "up to date" in project.hookc("check").stdout


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (RULES.encode("utf-16"), "encoding"),
        (RULES.encode("latin-1"), "encoding"),
        (BOMB.encode(), "too-large"),
        (b"rules: " + b"[" * 100 + b"]" * 100, "too-deep"),
        (b"rules: " + b"[" * 200_000, "nest"),
        (b"rules:\n" + b"- " * 200_000, "nest"),
        (b"x-a: &a [*a]", "bad-yaml"),
        (b"rules: !!python/object/apply:os.getpid []", "bad-yaml"),
        (b"#" * 5_000_000, "too-large"),
        (b"- a", "wrong-type"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_hostile_files_are_refused_under_a_cap_on_memory_and_time(project, data, code):
    project.write("hooks.yaml", data)
    capped = 'ulimit -v 600000; ulimit -t 20; exec "$0" -m hookc check'
    assert code in project.run("sh", "-c", capped, sys.executable, status=1).stderr


def test_with_no_hooks_yaml(project):
    assert "Run `hookc init`" in project.hookc("plan", status=1).stderr
    project.write("hooks.yml")
    assert "Rename hooks.yml" in project.hookc("plan", status=1).stderr
