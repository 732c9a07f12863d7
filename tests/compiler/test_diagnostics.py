"""To add a case, put a wrong NAME.yaml and its exact message, NAME.txt, in diagnostics/."""

import re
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


@pytest.mark.parametrize(("typed", "text"), [
    (r"'console\.log\('", "a; console.log(1)"),
    ("console.log(", "a; console.log(1)"),
    ("""'say "it''s"'""", 'we say "it\'s" so'),
    (r"'C:\Users'", r"in C:\Users\me"),
    (r"'\bTODO\b'", "a TODO here"),
    (r'"two\nlines"', "on two\nlines here"),
])  # fmt: skip
def test_the_fix_for_an_exact_text_compiles_and_matches(project, typed, text):
    rule = "rules:\n  r:\n    event: PreToolUse\n    deny: No.\n    match:\n      content: %s\n"
    (fix,) = re.findall(r"Did you mean (.*)\? \[", project.apply(rule % typed).stderr)
    assert project.apply(rule % fix).stderr == ""
    assert project.file_tool("Write", "a", content=text).decision == "deny"


@pytest.mark.parametrize(("rule", "slip"), [
    ("event: PreTooluze, deny: No.", "PreTooluze"),
    ("event: PreToolUse, when: {tool: Bash}, deny: No.", "when"),
    ("event: PreToolUse, match: {tool: Bsh}, deny: No.", "Bsh"),
    ("event: PreToolUse, match: {comand: ls}, deny: No.", "comand"),
    ("event: PreToolUse, match: {file_path: '*.py'}, deny: No.", "file_path"),
    ("event: PreToolUse, match: {command: {programme: ls}}, deny: No.", "programme"),
    ("event: PreToolUse, deny: {message: No.}", "message"),
    ("event: PreToolUse, deny: '{{ brnch }}'", "brnch"),
    ("event: SessionStart, match: {source: compakt}, warn: Hi.", "compakt"),
    ("event: Stop, notify: {via: desktp}", "desktp"),
])  # fmt: skip
def test_each_suggested_word_compiles(project, rule, slip):
    project.write("hooks.yaml", f"rules: {{r: {{{rule}}}}}")
    (fix,) = re.findall(r"Did you mean `(.*)`\?", project.hookc("plan", status=None).stderr)
    assert project.rule(rule.replace(slip, fix)).stderr == ""
