"""The gate: from the agent's plan to the answer that it gets."""

import os
import signal

import pytest

from support import TOKEN, eventually
from support.review import http

PLAN = "# Dates\n\nParse the dates with one function.\nThen add tests for it.\n"
OTHER = "# Logo\n\nPaint everything blue.\n"


@pytest.fixture
def gated(project, reviews):
    project.apply(
        "use: plan-review\nrules: {plan-review/gate: {review_plan: {redact: ['acme-\\d+']}}}"
    )
    return reviews


def test_approval_carries_the_reviewers_edit_and_comments(gated):
    gate = gated.submit(PLAN)
    gate.act("comment", body="Which zone?", first=3, last=3)
    gate.act("edit", content="Be brief.\n" + PLAN)
    gate.act("approve")
    decision = gate.reply().specific["decision"]
    assert decision["behavior"] == "allow"
    assert decision["updatedInput"]["plan"].startswith("Be brief.\n# Dates")
    assert (
        "On line 4:\n> Parse the dates with one function.\nWhich zone?"
        in decision["updatedInput"]["plan"]
    )


def test_series_and_each_revision_needs_its_own_approval(gated):
    links = []
    for plan in (PLAN, PLAN + "And docs.\n", PLAN + "And docs.\n", OTHER):
        gate = gated.submit(plan)
        links.append((gate.link, gate.view()["number"], gate.view()["status"]))
        gate.act("approve")
        assert gate.reply().decision == "allow"
    first, other = links[0][0], links[3][0]
    assert links == [
        (first, 1, "pending"),
        (first, 2, "pending"),
        (first, 3, "pending"),
        (other, 1, "pending"),
    ]
    assert first != other and gated.gates[0].view()["content"].startswith("# Dates")


def test_approving_a_replaced_revision_is_refused(gated):
    first = gated.submit(PLAN)
    seen = first.view()["version_id"]
    second = gated.submit(PLAN + "Also drop the tables.\n")
    assert second.link == first.link
    assert first.act("approve", version_id=seen) == 409
    assert first.reply().decision == "deny" and second.process.poll() is None


def test_two_conversations_wait_at_once(gated):
    one = gated.submit(PLAN, "s1")
    one.view()
    two = gated.submit(PLAN, "s2")
    two.act("request-changes")
    assert two.reply().decision == "deny" and one.process.poll() is None
    one.act("approve")
    assert one.reply().decision == "allow"


def test_a_killed_server_loses_nothing_and_the_gate_carries_on(gated):
    gate = gated.submit(PLAN)
    gate.act("comment", body="Kept.")
    gated.kill_servers()

    def asked():
        try:
            return len(gated.servers()) > 1 and gate.act("request-changes")
        except OSError:
            return False

    assert eventually(asked) == 200
    assert "On the whole plan:\nKept." in gate.reply().reason


@pytest.mark.parametrize("how", ["killed", "stopped listening"])
def test_a_gate_whose_client_has_gone_ends_itself(gated, how):
    gate = gated.submit(PLAN)
    gate.view()
    os.kill(gate.process.pid, signal.SIGKILL) if how == "killed" else gate.process.stdout.close()
    gate.process.wait(30)
    assert (
        gate.process.stderr.read() is not None and gate.view()["status"] == "expired"
    )  # read to its end


def test_redacted_text_is_not_stored_and_comes_back_to_the_agent(gated, project):
    gate = gated.submit(f"{PLAN}Use {TOKEN}\nfor acme-77.\n")
    gate.act("edit", content=gate.view()["content"] + "Go.\n")
    gate.act("approve")
    assert (
        f"Use {TOKEN}\nfor acme-77.\nGo."
        in gate.reply().specific["decision"]["updatedInput"]["plan"]
    )
    stored = b"".join(path.read_bytes() for path in project.state.rglob("*") if path.is_file())
    assert b"Use [REDACTED]" in stored and TOKEN.encode() not in stored and b"acme-77" not in stored


def test_a_timeout_denies_with_an_address_that_cannot_approve(project, reviews):
    project.apply("use: plan-review\nrules: {plan-review/gate: {review_plan: {timeout: 1}}}")
    gate = reviews.submit(PLAN)
    reply = gate.reply()
    assert reply.decision == "deny" and reply.reason.endswith(gate.link.partition("#")[0])
    assert gate.key not in str(reply.outputs)
    assert http(f"{gate.api}/approve", {"version_id": gate.view()["version_id"]})[0] == 403


def test_with_no_server_the_clients_dialog_decides(gated, project):
    project.tool("hookc", "exit 1")
    reply = gated.submit(PLAN).reply()
    assert reply.decision is None and "did not start" in reply.message


@pytest.mark.parametrize(
    ("status", "decision"), [("approved", "allow"), ("building_consensus", "deny")]
)
def test_a_pact_server(project, reviews, mock_server, status, decision):
    statuses = ["draft", "draft", status]
    about = {"series_id": "S", "version_id": "V", "share_token": "T", "url": "/viewer/T"}
    comments = [
        {"body": "Split this.", "resolved": False, "anchor": "p-3..p-4#abc"},
        {"body": "Settled.", "resolved": True, "anchor": None},
    ]

    def answer(request):
        if request.method == "POST":
            return 201, about
        if request.path == "/api/plans/S/comments":
            return 200, comments
        return 200, {
            **about,
            "content": server.requests[0].json["content"],
            "status": statuses.pop(0),
        }

    server = mock_server(answer)
    project.rule(f"event: PermissionRequest, review_plan: '{server.url}'")
    gate = reviews.submit(PLAN + TOKEN)
    reply = gate.reply()
    assert (reply.decision, gate.link, reviews.servers()) == (
        decision,
        f"{server.url}/viewer/T",
        [],
    )
    said = reply.reason or reply.specific["decision"]["updatedInput"]["plan"]
    assert "On lines 3-4:\n> Parse" in said and "Settled." not in said
    posted = server.requests[0].json
    assert posted.pop("series_key")
    assert posted == {
        "content": PLAN + "[REDACTED]",
        "author_kind": "agent",
        "source_tool": "claude-code",
    }


def test_a_failing_pact_server_approves_nothing(project, reviews, mock_server):
    project.rule(f"event: PermissionRequest, review_plan: '{mock_server(lambda _: (500, {})).url}'")
    reply = reviews.submit(PLAN).reply()
    assert reply.decision is None and "HTTP 500" in reply.message


def test_the_nudge_comes_once_and_not_after_a_plan(gated, project):
    long = "word " * 50
    assert [bool(project.prompt(text).context) for text in ("short", long, long)] == [
        False,
        True,
        False,
    ]
    gated.submit(PLAN, "planned").view()
    assert project.prompt(long, session_id="planned").silent


def pact_server(project, mock_server, plan, comments=(), posted=201):
    about = {"series_id": "S", "version_id": "V", "url": "/viewer/T"}

    def answer(request):
        if request.method == "POST":
            return posted, about
        if request.path.endswith("/comments"):
            return 200, comments
        return (200, {**about, **plan}) if plan else (404, {"error": "not found"})

    project.rule(f"event: PermissionRequest, review_plan: '{mock_server(answer).url}'")


@pytest.mark.parametrize(("anchor", "place"), [
    ("block-2#the old dates", "On line 4:\n> 2. Drop **the old** `dates`.\n"),
    ("block-1..block-2#them. Drop", "On lines 3-4:\n> 1. Parse them.\n> 2. Drop"),
    ("block-2#not in the plan", "On the text:\n> not in the plan\n"),
])  # fmt: skip
def test_a_comment_from_pacts_own_page_keeps_its_place(
    project, reviews, mock_server, anchor, place
):
    text = "# Title\n\n1. Parse them.\n2. Drop **the old** `dates`.\n"
    plan = {"content": text, "status": "building_consensus"}
    pact_server(project, mock_server, plan, [{"body": "Why?", "anchor": anchor}])
    assert place in reviews.submit(text).reply().reason


def test_a_plan_deleted_from_the_server_is_no_outage(project, reviews, mock_server):
    pact_server(project, mock_server, None)
    assert "deleted" in reviews.submit(PLAN).reply().reason


def test_a_plan_that_is_too_large_for_the_server_says_so(project, reviews, mock_server):
    pact_server(project, mock_server, None, posted=413)
    reply = reviews.submit("word " * 30_000).reply()
    assert reply.decision is None and "too large" in reply.message and "150 kB" in reply.message


@pytest.mark.parametrize("event", ["PreToolUse", "PermissionRequest"])
def test_a_plan_that_needs_no_review_still_counts_for_has_plan(project, event):
    project.apply("""
        rules:
          gate: {event: PermissionRequest, match: {branch: release}, review_plan: }
          planned: {event: UserPromptSubmit, match: {has_plan: true}, warn: Planned.}
    """)
    assert project.prompt().silent
    project.fire(event, tool_name="ExitPlanMode", tool_input={"plan": PLAN})
    assert project.prompt().message == "[planned] Planned."
