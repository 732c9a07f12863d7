"""A plan's whole way, with the real client and a real browser.

Set HOOKC_SCREENSHOTS to a folder to keep pictures of the page.
"""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from support.client import Conversation, call
from support.review import browser_page

pytestmark = [pytest.mark.client, pytest.mark.browser]
PLAN = """\
# Add rate limiting to the API

Limit each API key, so that one client cannot slow down the others.

## Steps

1. Add a token bucket in `api/limits.py`.
2. Keep the counters in memory.
3. Answer with 429 and a `Retry-After` header.

| Tier | Requests a minute | Burst |
|---|---|---|
| Free | 60 | 10 |
| Team | 600 | 100 |

```python
if not bucket.take(request.api_key):
    raise TooManyRequests(retry_after=bucket.wait())
```
"""
REVISED = PLAN.replace("in memory", "in Redis")


def write_plan(text):
    def step(request):
        path = re.search(r"/[^\s\"]*/plans/[\w-]+\.md", json.dumps(request))[0]
        return call("Write", file_path=path, content=text)

    return step


def test_a_plan_is_commented_revised_edited_and_approved(project, reviews, tmp_path):
    project.apply("use: [plan-review]")
    load, leave = call("ToolSearch", query="select:ExitPlanMode"), call("ExitPlanMode")
    steps = [write_plan(PLAN), load, leave, write_plan(REVISED), leave, "Starting."]
    talk = Conversation(project, steps, "--permission-mode", "plan", interactive=True)
    pictures = os.environ.get("HOOKC_SCREENSHOTS", tmp_path)
    try:
        with browser_page(viewport={"width": 1000, "height": 800}) as page:
            page.goto(reviews.link(1))
            page.get_by_text("Keep the counters in memory.").click()
            page.get_by_label("Comment on Line 8").fill("We run four workers. Use Redis.")
            page.get_by_role("button", name="Add comment").click()
            expect(page.locator("li .comment p")).to_have_text("We run four workers. Use Redis.")
            page.screenshot(path=f"{pictures}/plan-review.png")
            assert len(talk.turns) == 3  # the plan is waiting
            page.get_by_role("button", name="Request changes").click()

            expect(page.get_by_label("Revision", exact=True)).to_have_value("2", timeout=60_000)
            assert (
                "> 2. Keep the counters in memory.\\nWe run four workers. Use Redis." in talk.heard
            )
            page.emulate_media(color_scheme="dark")
            page.get_by_role("button", name="Diff").click()
            expect(page.locator("#diff del")).to_have_text(["2. Keep the counters in memory."])
            expect(page.locator("#diff ins")).to_have_text(["2. Keep the counters in Redis."])
            page.screenshot(path=f"{pictures}/diff.png")

            page.get_by_role("button", name="Edit").click()
            page.get_by_label("The plan's Markdown").fill(REVISED + "\nShip it behind a flag.\n")
            page.get_by_role("button", name="Approve").click()
            expect(page.locator("#status")).to_have_text("Approved, edited")
        talk.finish()
    finally:
        talk.process.kill()
    assert "Ship it behind a flag." in talk.heard
    assert len(talk.turns) == 6


def test_the_dialog_answers_while_the_page_waits(project, reviews):
    project.apply("use: [plan-review]")
    steps = [
        write_plan(PLAN),
        call("ToolSearch", query="select:ExitPlanMode"),
        call("ExitPlanMode"),
        "Starting.",
    ]
    talk = Conversation(project, steps, "--permission-mode", "plan", interactive=True)
    try:
        with browser_page() as page:
            page.goto(reviews.link(1))
            expect(page.locator("#approve")).to_be_visible()
            talk.answer_dialog()
            expect(page.locator("#status")).to_have_text("Expired", timeout=15_000)
    finally:
        talk.finish()
    assert "approved" in talk.heard
