"""`use`, overrides, `folders`, the local file and the user's file."""

import pytest

SHARED = """
    options: {on_error: deny}
    rules:
      a:
        event: PreToolUse
        match: {command: a}
        deny: {reason: Shared., suggest: Try b.}
        examples: {hits: [a]}
"""


def denying(name):
    return f"{name}: {{event: PreToolUse, match: {{command: {name}}}, deny: No.}}"


@pytest.mark.parametrize(("change", "line", "decision", "reason"), [
    ("deny: Ours.", "a", "deny", "[a] Ours. Try b."),
    ("ask: Sure?", "a", "ask", "[a] Sure?"),
    ("match: {command: z}", "z", "deny", "[a] Shared. Try b."),
    ("disabled: true", "a", None, ""),
])  # fmt: skip
def test_a_later_layer_changes_the_keys_that_it_gives(project, change, line, decision, reason):
    project.write("team/shared.yaml", SHARED)
    project.apply(f"use: team/shared.yaml\nrules: {{a: {{{change}}}}}")
    reply = project.bash(line)
    assert (reply.decision, reply.reason) == (decision, reason)


def test_list_says_where_each_rule_came_from_and_what_changed_it(project):
    project.write("shared.yaml", SHARED)
    project.write("hooks.yaml", "use: [git, shared.yaml]\nrules: {a: {deny: Ours.}}")
    project.write("hooks.local.yaml", "rules: {git/force-push: {disabled: true}}")
    rules = {rule["name"]: rule for rule in project.json("list")["rules"]}
    assert (rules["a"]["origin"], rules["a"]["changed_by"]) == (
        "shared.yaml:4",
        [{"file": "hooks.yaml", "keys": ["deny"]}],
    )
    (row,) = [line for line in project.hookc("list").stdout.splitlines() if "force-push" in line]
    assert (
        " ".join(row.split())
        == "git/force-push PreToolUse disabled local pack git hooks.local.yaml (disabled)"
    )


def test_anchors_and_x_keys(project):
    project.apply("""
        x-guard: &guard {event: PreToolUse, deny: No.}
        rules:
          a: {<<: *guard, match: {command: a}}
    """)
    assert project.bash("a").decision == "deny"


def test_a_folders_rules_hold_inside_it_and_may_change_the_roots(project):
    project.write("packages/api/hooks.yaml", f"""
        rules:
          {denying("inner")}
          root: {{disabled: true}}
          format: {{event: PostToolUse, match: {{writes: /a.py}}, run: 'echo {{{{ file }}}} > ran'}}
    """)  # fmt: skip
    project.write("packages/web/a.py")
    project.apply(f"folders: packages/*\nrules: {{{denying('root')}}}")
    lines = [
        "inner",
        "cd packages/api && inner",
        "root",
        "cd packages/api && root",
        "cd packages/web && root",
    ]
    assert [project.bash(line).decision for line in lines] == [None, "deny", "deny", None, "deny"]
    assert project.bash("root", started_in="packages/web").decision == "deny"
    for package in ("web", "api"):
        project.file_tool("Write", project.write(f"packages/{package}/a.py"), "PostToolUse")
    assert {p.parent.name: p.read_text() for p in project.root.rglob("ran")} == {"api": "a.py\n"}
    assert "OK: 3 rules" in project.hookc("check", cwd="packages/api").stdout
    project.hookc("remove")
    assert not list(project.root.rglob(".claude"))


def test_the_local_file_alters_nothing_committed_and_can_be_dropped(project):
    project.apply(f"rules: {{{denying('a')}, {denying('b')}}}")
    project.commit()
    project.write(
        "hooks.local.yaml",
        f"rules: {{a: {{ask: Sure?}}, gone: {{disabled: true}}, {denying('c')}}}",
    )
    assert "warning: there is no rule `gone`" in project.hookc("apply").stderr
    assert project.git("status", "--porcelain") == ""
    assert [project.bash(line).decision for line in "abc"] == ["ask", "deny", "deny"]
    (project / "hooks.local.yaml").unlink()
    project.hookc("check")
    project.hookc("apply")
    assert [project.bash(line).decision for line in "abc"] == ["deny", "deny", None]


@pytest.fixture
def user(project):
    config = project.home / "my 'config'"
    project.env["CLAUDE_CONFIG_DIR"] = str(config)
    secret = "s: {event: PreToolUse, match: {writes: /top}, deny: No.}"
    project.write(config / "hooks.yaml", f"folders: work\nrules: {{{denying('mine')}, {secret}}}")
    project.write("../work/hooks.yaml", f"rules: {{{denying('office')}}}")
    project.hookc("apply", "--scope", "user")
    return project


def test_the_users_rules_hold_in_every_project(user):
    assert not (user.home / ".claude").exists()
    assert [user.bash(line).decision for line in ("mine", "touch top", "office")] == [
        "deny",
        "deny",
        None,
    ]
    inside = user.write("../work/client/a").parent
    assert user.bash("office", cwd=str(inside), started_in=inside).decision == "deny"
    user.hookc("remove", "--scope", "user")
    assert user.bash("mine").silent


def test_only_an_uncommitted_local_file_can_switch_a_users_rule_off(user):
    off = "rules: {mine: {disabled: true}}"
    user.write("hooks.yaml", off)
    assert "[unknown-rule]" in user.hookc("apply", status=1).stderr
    user.write("hooks.local.yaml", off)
    user.apply("rules:")
    assert user.bash("mine").silent
    user.git("add", "-f", "hooks.local.yaml", ".claude")
    assert user.bash("mine").decision == "deny"
    assert "is committed" in user.hookc("apply", status=1).stderr


def test_self_protect_covers_every_file_that_the_rules_come_from_or_run(project):
    project.write("policy/team.yaml", "rules: {s: {event: Stop, script: check.py}}")
    project.write("mine.yaml", "rules: {m: {event: Stop, run: ./tools/mine}}")
    project.write("hooks.local.yaml", "use: mine.yaml")
    project.write("policy/check.py")
    project.apply(
        "use: [policy/team.yaml, self-protect]\nrules: {t: {event: Stop, require: sh ci/test.sh}}"
    )
    for name in ("policy/team.yaml", "policy/check.py", "ci/test.sh", "mine.yaml", "tools/mine"):
        assert project.file_tool("Write", name).reason.count("decides what the agent") == 1, name
        assert project.bash(f"sed -i d {name}").decision == "ask", name
    assert project.file_tool("Write", "policy/notes.md").silent
    assert "mine.yaml" not in (project / ".claude/hooks/hookc/rules.json").read_text()


@pytest.mark.parametrize("verb", ["list", "explain a"])
def test_verbs_that_show_the_rules_say_when_the_applied_hooks_differ(project, verb):
    def differs():
        said = "applied hooks differ" in project.hookc(*verb.split()).stderr
        assert project.json(*verb.split())["applied"] != said
        return said

    project.write("hooks.yaml", f"rules: {{{denying('a')}}}")
    assert differs()
    project.write("hooks.local.yaml", "rules: {a: {disabled: true}}")
    project.hookc("apply")
    assert not differs()
    (project / "hooks.local.yaml").unlink()
    assert differs()
