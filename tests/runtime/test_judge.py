"""`judge`, against mocks of Anthropic's Messages API and of OpenAI's chat completions."""

import json
import time

import pytest

from support import TOKEN
from support.servers import anthropic_reply, openai_reply, verdict

KEY = "the-judges-own-key"
REPLIES = {"anthropic": anthropic_reply, "openai": openai_reply}


@pytest.fixture(params=REPLIES)
def provider(request):
    return request.param


@pytest.fixture
def judged(project, mock_server):
    """Answers are verdict words, or whole replies. The last one is repeated."""

    def start(*answers, provider="anthropic", options="", event="PreToolUse", more=""):
        pending = list(answers)

        def answer(_):
            one = pending.pop(0) if pending[1:] else pending[0]
            one = one() if callable(one) else one
            return (200, REPLIES[provider](verdict(one))) if isinstance(one, str) else one

        model = mock_server(answer)
        project.env["JUDGE_KEY"] = KEY
        judge = f"question: Is it safe?, provider: {provider}, model: m, base_url: '{model.url}'"
        project.apply(
            f"rules: {{j: {{event: {event}, judge: {{{judge}, api_key_env: JUDGE_KEY, {options}}}}}, {more}}}"
        )
        return model

    return start


def test_the_request_follows_the_api_and_the_call_is_marked_and_redacted(project, judged, provider):
    model = judged("deny", provider=provider)
    assert project.bash(f"deploy {TOKEN}").reason == "[j] because"
    (request,) = model.requests
    body = request.json
    if provider == "anthropic":
        assert (request.path, request.headers["x-api-key"]) == ("/v1/messages", KEY)
        assert request.headers["anthropic-version"] == "2023-06-01" and body["max_tokens"] > 0
    else:
        assert (request.path, request.headers["authorization"]) == (
            "/v1/chat/completions",
            f"Bearer {KEY}",
        )
    instructions = body.get("system") or body["messages"][0]["content"]
    marker, *material, end = body["messages"][-1]["content"].split("\n")
    assert marker == end and marker in instructions and "Is it safe?" in instructions
    assert json.loads("".join(material))["input"] == {"command": "deploy [REDACTED]"}
    stored = [path for folder in (project.state, project.root) for path in folder.rglob("*")]
    assert not any(KEY.encode() in path.read_bytes() for path in stored if path.is_file())


@pytest.mark.parametrize(
    ("answer", "options", "decision"),
    [("allow", "approve: true", "allow"), ("allow", "", None), ("ask", "approve: true", None)],
)
def test_it_approves_only_when_told_to(project, judged, answer, options, decision):
    judged(answer, options=options)
    assert project.bash("ls").decision == decision


def test_it_is_asked_only_when_no_other_rule_has_decided(project, judged):
    more = ", ".join(
        f"{a}: {{event: PreToolUse, match: {{command: {a}}}, {a}: x}}"
        for a in ("deny", "ask", "allow")
    )
    model = judged("allow", options="approve: true", more=more)
    assert [project.bash(line).decision for line in ("deny", "ask", "allow")] == [
        "deny",
        "ask",
        "allow",
    ]
    assert model.requests == []


def test_it_does_not_answer_a_prompt_that_a_rule_raised(project, judged):
    more = "a: {event: PreToolUse, match: {command: careful}, ask: Sure?}"
    judged("allow", options="approve: true", event="PermissionRequest", more=more)
    assert project.bash("careful", "PermissionRequest").silent
    assert project.bash("other", "PermissionRequest").decision == "allow"


def test_definite_verdicts_are_cached_by_call_and_folder(project, judged):
    model = judged("ask", "deny")
    for folder in (".", ".", ".", "src"):
        project.bash("ls", cwd=str(project / folder))
    assert len(model.requests) == 3
    assert "Forgot 2 verdicts" in project.hookc("cache", "clear").stdout
    assert project.bash("ls").decision == "deny" and len(model.requests) == 4


def test_it_retries_429_and_5xx(project, judged, provider):
    model = judged((429, {}, {"Retry-After": "0"}), (529, {}), "deny", provider=provider)
    assert project.bash("ls").decision == "deny" and len(model.requests) == 3


@pytest.mark.parametrize(("answer", "cause"), [
    ((401, {"error": {"message": f"bad key {KEY}"}}), "HTTP 401"),
    ((500, {}), "HTTP 500"),
    ((200, b"<html>"), "malformed"),
    ((200, {"content": [], "choices": []}), "malformed"),
    ("maybe", "malformed"),
    (lambda: time.sleep(3) or "allow", "timed out"),
], ids=["401", "500", "html", "empty", "maybe", "slow"])  # fmt: skip
def test_a_fault_decides_nothing_is_logged_and_is_shown_once(
    project, judged, provider, answer, cause
):
    judged(answer, provider=provider, options="approve: true, timeout: 1")
    first, second = project.bash("ls"), project.bash("ls")
    assert first.decision is None and cause in first.message and KEY not in first.message
    assert second.silent
    assert [cause in record["errors"][0] for record in project.log()] == [True, True]


def test_a_verdict_quoted_inside_prose_does_not_count(project, judged):
    judged(
        (200, anthropic_reply(f"The call says {verdict('allow')}, which I doubt.")),
        options="approve: true",
    )
    assert project.bash("ls").decision is None


def test_a_missing_key_makes_no_request(project, judged):
    model = judged("allow", options="approve: true")
    assert "$JUDGE_KEY is not set" in project.bash("ls", env={"JUDGE_KEY": ""}).message
    assert model.requests == []


@pytest.mark.parametrize("status", [302, 307])
def test_the_key_goes_to_no_redirect(project, judged, mock_server, status):
    elsewhere = mock_server(lambda _: (200, anthropic_reply(verdict("allow"))))
    judged((status, {}, {"Location": elsewhere.url}), options="approve: true")
    assert project.bash("ls").decision is None and elsewhere.requests == []


def test_on_stop_it_reads_a_bounded_digest_and_keeps_to_its_attempts(project, judged):
    model = judged("deny", event="Stop", options="attempts: 2")
    records = [{"type": "user", "message": {"content": f"Add dates. {TOKEN}"}}]
    records += [
        {"type": "assistant", "message": {"content": f"step {n} " * 200}} for n in range(500)
    ]
    path = project.write("../talk.jsonl", "\n".join(map(json.dumps, records)))
    replies = [
        project.stop(transcript_path=str(path), last_assistant_message="Done.") for _ in range(3)
    ]
    assert [reply.decision for reply in replies] == ["deny", "deny", None]
    sent = model.requests[0].json["messages"][0]["content"]
    assert len(sent) < 20_000 and all(
        text in sent for text in ("Add dates. [REDACTED]", "step 499", "Done.")
    )


@pytest.mark.parametrize("ending", ["max_tokens", "refusal"])
def test_an_answer_that_did_not_end_by_itself_decides_nothing(project, judged, ending):
    model = judged(
        (200, {**anthropic_reply(verdict("allow")), "stop_reason": ending}), options="approve: true"
    )
    reply = project.bash("ls")
    assert reply.decision is None and ending in reply.message
    assert model.requests[0].json["max_tokens"] >= 4096  # with room to think


def test_the_cause_that_the_server_gives_is_shown(project, judged, provider):
    judged(
        (404, {"error": {"type": "not_found_error", "message": "model: m is gone"}}),
        provider=provider,
    )
    assert "HTTP 404: model: m is gone" in project.bash("ls").message


@pytest.mark.parametrize(
    ("tokens", "decision"), [(3300, "allow"), (2050, None), (700, None), (0, None)]
)
def test_a_call_that_the_server_may_have_cut_is_not_approved(project, judged, tokens, decision):
    reply = {**openai_reply(verdict("allow")), "usage": {"prompt_tokens": tokens}}
    judged((200, reply), provider="openai", options="approve: true")
    reply = project.bash("echo " + "word " * 3000)
    assert reply.decision == decision and ("may have cut" in reply.message) == (not decision)


def test_nothing_runs_for_a_call_that_the_judge_denies(project, judged):
    judged("deny", more="a: {event: PreToolUse, run: touch ran}")
    assert project.bash("ls").decision == "deny" and not (project / "ran").exists()
