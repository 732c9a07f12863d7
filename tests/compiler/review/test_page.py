"""What the reviewer sees is what the agent gets, and nothing typed is lost. In a browser."""

import os
import random
import re
import signal
import socket

import pytest
from playwright.sync_api import expect

from hookc.review.rendering import as_html
from support import TOKEN, eventually
from support.review import browser_page

pytestmark = pytest.mark.browser
PLAN = "# Dates\n\n1. Parse the dates.\n2. Store them in UTC.\n3. Write the docs.\n"
TABLE = "| Name of the column | Size | And a third one |\n|---|--:|---|\n" + "".join(
    f"| considerable_{n} | {n} | international_words |\n" for n in range(40)
)


@pytest.fixture
def page(project, reviews):
    project.apply("use: plan-review")
    with browser_page(viewport={"width": 390, "height": 800}) as opened:
        yield opened


def opened(page, gate):
    page.goto(gate.link)
    expect(page.locator("#plan h1")).to_be_visible()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def edit(page, text, save=True):
    press(page, "Edit")
    page.locator("#source").fill(text)
    if save:
        press(page, "Save edit")
        expect(page.locator("#status")).to_contain_text("edited")


def comment(page, line, text, save=True):
    page.locator("#plan").get_by_text(line).click()
    page.locator("#comment").fill(text)
    if save:
        press(page, "Add comment")
        expect(page.locator(".comment p", has_text=text)).to_be_visible()


def approved(page, gate):
    press(page, "Approve")
    return gate.reply().specific["decision"]["updatedInput"]["plan"]


def test_an_edit_that_was_backed_out_of_is_marked_and_not_approved(page, reviews):
    gate = reviews.submit(PLAN)
    edit(opened(page, gate), "# Other\n", save=False)
    press(page, "Plan")
    expect(page.get_by_role("button", name="Discard")).to_be_visible()
    assert approved(page, gate) == PLAN


def test_two_tabs(page, reviews):
    gate = reviews.submit(PLAN)
    other = opened(page.context.browser.new_page(), gate)
    edit(opened(page, gate), PLAN.replace("1. Parse", "1. Plan.\n1. Parse"))
    comment(other, "Write the docs.", "Which?")
    assert [one["first"] for one in gate.view()["comments"]] == [6]
    edit(other, "# From B\n")
    expect(other.locator("#plan h1")).to_have_text("# From B")
    press(page, "Approve")
    expect(page.locator("#notice")).to_contain_text("another tab")
    assert gate.view()["status"] == "pending"


def test_a_comment_on_a_deleted_line_keeps_its_quote_and_an_undone_edit_shows(page, reviews):
    gate = reviews.submit(PLAN)
    comment(opened(page, gate), "Store them", "Why?")
    edit(page, PLAN.replace("2. Store them in UTC.\n", ""))
    expect(page.locator(".comment blockquote")).to_have_text("2. Store them in UTC.")
    page.locator("#summary").fill("In all.")
    press(page, "Request changes")
    assert "removed:\n> 2. Store them in UTC.\nWhy?" in gate.reply().reason
    reviews.submit(PLAN)
    expect(page.locator("#revision")).to_have_value("2", timeout=30_000)
    expect(page.locator("#summary")).to_have_value("")
    press(page, "Diff")
    expect(page.locator("#diff ins")).to_have_text(["2. Store them in UTC."])


PIECES = [
    "# ", "## ", "- ", "1. ", "7) ", "> ", "    ", "  - [x] ", "```", "~~~", "---", "===", "*", "**", "_",
    "~~", "`", "|", "\\|", "| a | b |\n|---|--:|\n", "|-|\n", "[a](b)", '[a](b "c")', "[a]: b", "![a](b)",
    "<b>", "<!-- a -->", "&amp;", "\\", "*_test.go", "tmp_*", "handlers[name](req)", "word", " ", "\t",
    "\n", "\n", "\n", "\n\n",
]  # fmt: skip


def test_the_pages_text_is_the_plans_but_for_white_space(page, reviews):
    opened(page, reviews.submit(PLAN + "x\u200by"))
    expect(page.locator("#plan")).to_contain_text("x⟨U+200B⟩y")
    chance = random.Random(36)
    plans = ["".join(chance.choices(PIECES, k=chance.randrange(60))) for _ in range(3000)]
    show = "all => all.map((one) => ((plan.innerHTML = one), plan.innerText))"
    for plan, shown in zip(plans, page.evaluate(show, [*map(as_html, plans)]), strict=True):
        assert "".join(shown.split()) == "".join(plan.split()), plan


def test_an_open_comment_stays_with_its_step(page, reviews):
    gate = reviews.submit(PLAN)
    comment(opened(page, gate), "Write the docs", "Which?", save=False)
    edit(page, PLAN.replace("1. Parse", "1. Plan.\n1. Ask.\n1. Parse"))
    expect(page.locator("li:has(#comment)")).to_contain_text("Write the docs")
    press(page, "Request changes")
    assert "Write the docs.\nWhich?" in gate.reply().reason


def test_typing_never_decides(page, reviews):
    gate = reviews.submit(PLAN)
    comment(opened(page, gate), "Parse", "One.", save=False)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".comment p")).to_have_text("One.")
    page.keyboard.type("and or \n", delay=50)
    expect(page.locator("#status")).to_have_text("Waiting for review")
    assert gate.view()["status"] == "pending"


def test_a_hidden_value_that_changes_shows_in_the_diff(page, reviews):
    gate = reviews.submit(f"{PLAN}\nUse {TOKEN}.\n")
    press(opened(page, gate), "Request changes")
    gate.reply()
    reviews.submit(f"{PLAN}\nUse {TOKEN.replace('a1', 'z9')}.\n")
    expect(page.locator("#revision")).to_have_value("2", timeout=30_000)
    press(page, "Diff")
    expect(page.locator("#diff ins")).to_have_text(["Use [REDACTED 2]."])


def test_a_server_that_hangs_is_waited_for_in_sight(page, reviews):
    opened(page, reviews.submit(PLAN))
    page.route("**/api/**", lambda route: None)
    expect(page.locator("#waiting")).to_be_in_viewport()


def test_a_plan_whose_hook_has_ended_has_expired(page, reviews):
    gate = reviews.submit(PLAN)
    opened(page, gate)
    os.killpg(gate.process.pid, signal.SIGKILL)
    expect(page.locator("#status")).to_have_text("Expired")
    expect(page.locator("#approve")).to_be_hidden()
    assert gate.act("approve") == 409
    page.get_by_role("link", name="All plans").click()
    expect(page.locator("#plans li")).to_contain_text("my project · main · Claude Code")
    expect(page.locator("#plans .status")).to_have_text("Expired")


def test_a_series_passes_to_another_conversation_only_once_its_own_has_ended(
    page, project, reviews
):
    links = []
    for session in "abac":
        if session == "c":
            project.fire("SessionEnd", session_id="a", reason="other")
        gate = reviews.submit(PLAN, session)
        gate.act("request-changes")
        gate.reply()
        links.append(gate.link)
    assert links[0] == links[2] == links[3] != links[1]


@pytest.mark.parametrize(("line", "is_back"), [("Then call it with [REDACTED] today.", True), ("[REDACTED 7]", False)])  # fmt: skip
def test_an_edit_beside_a_secret(page, reviews, line, is_back):
    gate = reviews.submit(f"{PLAN}\nThen call it with {TOKEN} tomorrow.\n")
    edit(opened(page, gate), f"{PLAN}\n{line}\n")
    press(page, "Approve")
    reply = gate.reply()
    assert (TOKEN in str(reply.specific), "could not be put back" in reply.message) == (
        is_back,
        not is_back,
    )


def test_typed_work_stays_and_a_double_press_acts_once(page, reviews):
    gate = reviews.submit(PLAN)
    comment(opened(page, gate), "Parse the", "One.")
    comment(page, "Store them", "Two.", save=False)
    page.get_by_role("button", name="Add comment").dblclick()
    expect(page.locator(".comment p")).to_have_count(2)
    comment(page, "Write the docs", "Draft.", save=False)
    page.locator("#summary").fill("In all.")
    edit(page, PLAN + "More.\n", save=False)
    page.reload()
    page.get_by_role("link", name="All plans").click()
    page.get_by_role("link", name="Dates").click()
    page.get_by_role("button", name="Delete").first.dblclick()
    expect(page.locator(".comment p")).to_have_text(["Two."])
    page.keyboard.press("j")
    expect(page.locator("li :focus")).to_contain_text("Store them")
    press(page, "Edit")
    press(page, "Save edit")
    expect(page.locator("#plan")).to_contain_text("More.")
    expect(page.locator("#comment")).to_have_value("Draft.")
    page.locator("#summary").press("Control+Enter")
    expect(page.locator("#general p")).to_have_text("In all.")
    assert "Write the docs.\nDraft." in approved(page, gate)


def test_tables_code_and_tasks_on_a_phone(page, reviews):
    opened(page, reviews.submit(f"{PLAN}\n- [x] Done\n\n```\nfirst()\nsecond()\n```\n\n{TABLE}"))
    assert (
        page.evaluate("document.documentElement.scrollWidth") <= 390
        and page.locator("tbody tr").first.bounding_box()["height"] < 50
    )
    expect(page.locator("tbody td").nth(1)).to_have_css("text-align", "right")
    comment(page, "second()", "Here.")
    expect(page.locator("pre .comment small")).to_have_text("Line 11")
    comment(page, "considerable_0", "Row.")
    expect(page.locator("tbody tr").nth(1)).to_contain_text("Row.")
    assert page.get_by_role("link", name="All plans").bounding_box()["width"] >= 44


def test_messages(page, reviews):
    gate = reviews.submit(PLAN)
    edit(opened(page, gate), " ", save=False)
    press(page, "Save edit")
    expect(page.locator("#notice")).to_contain_text("A plan cannot be empty")
    page.route("**/api/**", lambda route: route.abort())
    expect(page.locator("#notice")).to_contain_text("not answering")
    expect(page.locator("#notice")).to_be_in_viewport()
    page.unroute("**/api/**")
    expect(page.locator("#notice")).to_be_hidden()
    page.goto(gate.link.partition("#")[0] + "x")
    expect(page.locator("h1")).to_have_text("There is no such plan")


def test_another_program_takes_the_port_during_a_restart(page, reviews):
    gate = reviews.submit(PLAN)
    port = int(gate.link.split("/")[2].partition(":")[2])
    os.killpg(gate.process.pid, signal.SIGSTOP)
    reviews.kill_servers()

    def listener():
        try:
            return socket.create_server(("127.0.0.1", port))
        except OSError:
            return None

    with eventually(listener) as taken:
        os.killpg(gate.process.pid, signal.SIGCONT)
        with taken.accept()[0] as connection:
            connection.recv(9999)
            connection.sendall(b"HTTP/1.0 404 No\r\n\r\n{}")
        page.goto(reviews.link(2))
    assert f":{port}/" not in page.url and approved(page, gate) == PLAN


def test_only_a_secret_s_own_characters_are_hidden(page, reviews):
    steps = [
        "Look for -----BEGIN RSA PRIVATE KEY----- in the logs.",
        "Add a field token: string, and the Bearer authentication header.",
        "Change pkg/__init__.py and src/**/*.ts, **/*.md and docs/**, then C:\\a\\_b.",
        "Force-push.",
    ]
    plan = (
        "# Keys\r\n\r\n"
        + "".join(f"- {step}\r\n" for step in steps)
        + f"- Use {TOKEN} **now**.\r\n"
    )
    gate = reviews.submit(plan)
    shown = [f"- {step}" for step in (*steps, "Use [REDACTED] **now**.")]
    expect(opened(page, gate).locator("#plan li")).to_have_text(shown)
    expect(page.locator("#plan strong")).to_have_text("now")
    assert approved(page, gate) == plan


def test_asking_for_changes_tells_of_no_edit_and_no_override(page, reviews):
    gate = reviews.submit(PLAN.replace("\n", "\r\n"))
    press(opened(page, gate), "Request changes")
    reply = gate.reply()
    assert "edited" not in reply.reason and "allow-once" not in reply.reason + reply.message


def test_a_comment_is_never_moved_by_likeness(page, reviews):
    plan = "# Tables\n\n1. Back up.\n2. Drop the users table\n3. Drop the orders table\n"
    gate = reviews.submit(plan)
    comment(opened(page, gate), "users", "Never.")
    comment(page, "Back up.", "Where?")
    longer = "1. Back up. Keep the copy for a year, in two regions, and try a restore."
    edit(page, f"# Tables\n\n{longer}\n2. Drop the orders table\n")
    press(page, "Request changes")
    reason = gate.reply().reason
    assert "removed:\n> 2. Drop the users table\nNever." in reason
    assert "On line 3, which the reviewer has since edited:\n> 1. Back up.\nWhere?" in reason


def test_comments_that_were_never_shown_are_not_sent(page, reviews):
    gate = reviews.submit(PLAN)
    comment(opened(page, gate), "Parse", "Mine.")
    other = opened(page.context.browser.new_page(), gate)
    press(other, "Delete")
    expect(other.locator(".comment")).to_have_count(0)
    comment(other, "Store", "Theirs.")
    press(page, "Request changes")
    press(page, "Show them")
    expect(page.locator(".comment p")).to_have_text(["Theirs."])
    assert gate.view()["status"] == "pending"
    press(page, "Request changes")
    assert "Theirs." in gate.reply().reason


def test_show_it_shows_the_other_tab_s_edit_and_keeps_the_draft(page, reviews):
    gate = reviews.submit(PLAN)
    edit(opened(page, gate), "# Draft\n", save=False)
    edit(opened(page.context.browser.new_page(), gate), "# From B\n")
    press(page, "Show it")
    expect(page.locator("#plan h1")).to_be_visible()
    expect(page.locator("#plan h1")).to_have_text("# From B")
    expect(page.locator("#source")).to_have_value(re.compile("# Draft\n=+\n# From B"))
    assert approved(page, gate) == "# From B\n"


def test_an_unsaved_edit_takes_in_one_that_was_saved_meanwhile(page, reviews):
    gate = reviews.submit(PLAN)
    edit(opened(page, gate), PLAN.replace("Dates", "Times"), save=False)
    edit(opened(page.context.browser.new_page(), gate), PLAN.replace("UTC", "ISO"))
    press(page, "Show it")
    expect(page.locator("#plan")).to_contain_text("ISO")
    press(page, "Edit")
    assert approved(page, gate) == PLAN.replace("Dates", "Times").replace("UTC", "ISO")


def test_a_long_plan(page, reviews):
    plan = "# Long\n\nSee [the notes](docs/a.md).\n\n" + "".join(
        f"- Step {n}.\n" for n in range(120)
    )
    gate = reviews.submit(plan + "\n" + TABLE)
    expect(opened(page, gate).get_by_text("Click a line")).to_be_in_viewport()
    assert sum(page.locator(bar).bounding_box()["height"] for bar in ("header", "footer")) < 110
    expect(page.locator("#plan .wide")).to_have_count(1)
    assert page.get_by_text("the notes", exact=True).get_attribute("href") is None
    page.get_by_text("Step 90.").scroll_into_view_if_needed()
    page.keyboard.press("j")
    expect(page.get_by_text("Step 90.")).to_be_in_viewport()
    expect(page.locator("#plan :focus")).to_be_in_viewport()
    comment(page, "Step 90.", "Typed.", save=False)
    page.keyboard.press("Escape")
    expect(page.locator("#comment")).to_have_value("Typed.")
    press(page, "Request changes")
    gate.reply()
    reviews.submit(plan.replace("Step 100.", "Step\u200b 100.") + "\n" + TABLE)
    expect(page.locator("#revision")).to_have_value("2", timeout=30_000)
    expect(page.locator("#plan h1")).to_be_in_viewport()
    press(page, "Diff")
    expect(page.locator("#diff ins")).to_have_text("- Step⟨U+200B⟩ 100.")
    expect(page.locator("#diff ins")).to_be_in_viewport()
    expect(page.locator("#diff").get_by_text("Step 50.")).to_be_hidden()
