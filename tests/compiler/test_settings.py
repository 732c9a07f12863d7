"""hookc owns only its own entries in settings.json."""

import json

import pytest

from hookc.agents.settings import entries_in
from support import shared_settings

RULES = """
    rules:
      a: {event: PreToolUse, match: {command: touch marker}, deny: No.}
      b: {event: Stop, require: "true"}
      c: {event: PostToolUse, native: {matcher: Write, command: echo é}}
"""
THEIRS = {
    "z": [1.50, "é"],
    "hooks": {
        "Stop": [{"hooks": [{"type": "command", "command": "echo theirs"}]}],
        "PreToolUse": [],
    },
    "permissions": {},
}
SAVED = {
    "two spaces": json.dumps(THEIRS, indent=2) + "\n",
    "tabs, no last newline": json.dumps(THEIRS, indent="\t", ensure_ascii=False),
    "bom and crlf": "\ufeff" + json.dumps(THEIRS, indent=4).replace("\n", "\r\n") + "\r\n",
    "one line": json.dumps(THEIRS, separators=(",", ":")),
    "odd": '\n{ "a" :1.0e2 ,\n\n "hooks":{ } }\n\n',
    "empty object": "{}",
    "empty": "",
}


def round_trip(project, original):
    path = project.write(".claude/settings.json", original)
    before = json.loads(original or "{}")
    project.apply(RULES)
    after = project.settings()
    assert {**after, "hooks": 0} == {**before, "hooks": 0} and list(after)[: len(before)] == list(
        before
    )
    theirs = [e for e in entries_in(after) if not e.is_launcher and e.summary != "echo é"]
    assert theirs == list(entries_in(before))
    assert sum(entry.is_launcher for entry in entries_in(after)) == 5
    applied = project.files()
    assert "No changes" in project.hookc("apply").stdout and project.files() == applied
    project.hookc("remove")
    assert path.read_bytes() == original
    assert set(project.files()) == {"hooks.yaml", ".claude/settings.json"}
    return applied[".claude/settings.json"]


@pytest.mark.parametrize("path", shared_settings())
def test_public_settings_files_survive_apply_and_remove(project, path):
    round_trip(project, path.read_bytes())


@pytest.mark.parametrize("name", SAVED)
def test_every_layout_survives(project, name):
    applied = round_trip(project, SAVED[name].encode())
    assert applied.count(b"\r\n") == (applied.count(b"\n") if "crlf" in name else 0)
    assert (b"\n  " in applied) == (name in ("two spaces", "bom and crlf", "empty object", "empty"))


def test_with_no_settings_before_remove_leaves_nothing(project):
    project.apply(RULES)
    project.hookc("remove")
    assert sorted(path.name for path in project.root.iterdir()) == [".git", "hooks.yaml"]


def test_what_others_add_later_stays_and_reordering_is_no_drift(project):
    project.apply(RULES)
    settings = project.settings()
    settings["hooks"]["Stop"][0]["hooks"].insert(0, {"type": "command", "command": "echo later"})
    project.write(".claude/settings.json", json.dumps({**settings, "model": "x"}, sort_keys=True))
    project.hookc("check")
    project.apply("rules:")
    assert project.settings() == {
        "hooks": {"Stop": [{"hooks": [{"command": "echo later", "type": "command"}]}]},
        "model": "x",
    }


def test_a_link_is_written_through_and_the_mode_is_kept(project):
    real = project.write("../dotfiles/settings.json", "{}")
    real.chmod(0o600)
    (project / ".claude").mkdir()
    (project / ".claude/settings.json").symlink_to(real)
    project.apply(RULES)
    assert "hookc" in real.read_text() and real.stat().st_mode & 0o777 == 0o600
    project.hookc("remove")
    assert real.read_text() == "{}" and (project / ".claude/settings.json").is_symlink()


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("{\n  // a note\n}", "settings.json:2:3: not valid JSON"),
        ("[]", "must be a JSON object"),
        ('{"hooks": []}', '"hooks" must be an object'),
        ('{"hooks": {"Stop": {}}}', "must be a list"),
        ('{"a":' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda text: text[:14],
)
def test_a_file_that_cannot_be_read_is_never_overwritten(project, text, error):
    project.write(".claude/settings.json", text)
    project.write("hooks.yaml", RULES)
    before = project.files()
    assert error in project.hookc("apply", "--force", status=1).stderr
    assert project.files() == before


@pytest.mark.parametrize(("rule", "matcher"), [
    ("event: PreToolUse, match: {command: ls}", "Bash|Monitor|PowerShell|mcp__.*"),
    ("event: PreToolUse, match: {tool: [task, Read]}", "Agent|Read|Task"),
    ("event: PreToolUse, match: {tool: mcp__a.b}", r"^(mcp__a\.b__.*|mcp__a_b__.*)$"),
    ("event: PreToolUse, match: {tool: /^Web/}", None),
    ("event: SessionStart, match: {source: [resume, clear]}", "clear|resume"),
    ("event: FileChanged, match: {file_path: .envrc}", ".envrc"),
])  # fmt: skip
def test_the_matcher_is_as_narrow_as_the_client_allows(project, rule, matcher):
    project.rule(f"{rule}, run: {{command: 'true', timeout: 10m}}")
    ((group,),) = project.settings()["hooks"].values()
    assert group.get("matcher") == matcher and group["hooks"][0]["timeout"] > 600


def test_a_native_handler_goes_in_as_written(project):
    project.rule(
        "event: BrandNew, native: {matcher: x, type: http, url: 'http://a', timeout: 5, once: true}"
    )
    handler = {"type": "http", "url": "http://a", "timeout": 5, "once": True}
    assert project.settings() == {"hooks": {"BrandNew": [{"matcher": "x", "hooks": [handler]}]}}


@pytest.mark.parametrize("command", [
    "sh .githooks/hookc/check.sh",
    '"$CLAUDE_PROJECT_DIR"/.claude/hooks/hookc/mine.sh',
    "echo see .claude/hooks/hookc",
    "sh vendor/tool/.claude/hooks/hookc/Stop.sh",
])  # fmt: skip
def test_a_handler_that_merely_names_a_like_folder_is_not_hookcs(project, command):
    theirs = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}}
    round_trip(project, json.dumps(theirs).encode())
