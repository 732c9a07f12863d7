"""With the real client, an approval never overrides a question."""

import json

import pytest

from support.client import bash, converse
from support.servers import anthropic_reply, verdict

pytestmark = pytest.mark.client
ASK = "careful: {event: PreToolUse, match: {command: touch marker}, ask: Sure?}"
LATE = "late: {event: PermissionRequest, match: {command: touch *}, allow: Fine.}"


def made(project):
    return sorted(name for name in ("marker", "other") if (project / name).exists())


def run_both(project):
    return converse(project, [bash("touch other"), bash("touch marker")], interactive=True)


def test_an_approving_pack_does_not_override_an_ask_rule(project):
    project.apply(f"use: dev-commands\nrules: {{{ASK}}}")
    assert len(run_both(project).prompts) == 1
    assert made(project) == ["other"]


def test_an_approving_pack_does_not_override_the_users_own_ask(project):
    project.write(
        ".claude/settings.json", json.dumps({"permissions": {"ask": ["Bash(touch marker)"]}})
    )
    project.apply("use: dev-commands")
    assert len(run_both(project).prompts) == 1
    assert made(project) == ["other"]


@pytest.mark.parametrize("asker", ["project", "user"])
def test_a_late_allow_does_not_answer_the_prompt_of_an_ask_rule(project, asker):
    if asker == "user":
        project.write(project.home / ".claude/hooks.yaml", f"rules: {{{ASK}}}")
        project.hookc("apply", "--scope", "user")
    project.apply(f"rules: {{{LATE}, {ASK if asker == 'project' else ''}}}")
    assert "the user said no" in run_both(project).heard
    assert made(project) == ["other"]


def test_the_judge_approves_a_call_and_the_same_call_makes_no_request(project, mock_server):
    model = mock_server(lambda _: (200, anthropic_reply(verdict("allow"))))
    project.rule(
        f"event: PreToolUse, judge: {{question: Safe?, approve: true, base_url: '{model.url}'}}"
    )
    talk = converse(project, [bash("mktemp made.XXXX"), bash("mktemp made.XXXX")], interactive=True)
    assert len(list(project.root.glob("made.*"))) == 2
    assert (talk.prompts, len(model.requests)) == ([], 1)
