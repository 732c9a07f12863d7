"""Totals count runs by their final answer, and the page opens with the interruptions."""

import pytest

from support.review import browser_page

RULES = """rules:
  a-rule-with-a-rather-long-name: {event: PreToolUse, match: {command: touch denied}, deny: No.}
  second: {event: PreToolUse, match: {command: touch denied}, deny: No.}
  asking: {event: PreToolUse, match: {command: touch *}, ask: Hm.}
"""


@pytest.fixture
def logged(project):
    project.apply(RULES)
    for line in ("touch denied", "touch denied", "touch asked", *["ls"] * 7):
        project.bash(line)
    project.bash("touch asked", "PostToolUse")
    return project


def test_totals(logged):
    stats = logged.json("stats")
    for (row,) in (stats["agents"], stats["repos"], stats["days"]):
        assert (row["blocked"], row["asked"], row["approved"]) == (2, 1, 1)
    found = stats["interruptions"]
    assert (found["calls"], found["per_100_calls"]) == (10, 30)
    assert found["rules"][-1] == {"name": "asking", "interrupted": 1, "approved_anyway": 1}
    text = logged.hookc("stats").stdout
    assert text.startswith("Interruptions  30 in 100 calls") and "GIVEN UP" not in text


@pytest.mark.browser
def test_the_page_fits_a_desktop_and_keeps_names_in_view_on_a_phone(logged):
    logged.hookc("stats", "--html", "stats.html")
    with browser_page(viewport={"width": 1024, "height": 800}) as page:
        page.goto((logged / "stats.html").as_uri())
        assert page.locator("h2").first.inner_text() == "Interruptions"
        rules = page.locator(".scrolls", has_text="Fired")
        assert rules.evaluate("box => box.scrollWidth <= box.clientWidth")
        page.set_viewport_size({"width": 390, "height": 800})
        assert rules.evaluate("box => (box.scrollLeft = 999, box.scrollLeft)") > 0
        assert rules.get_by_text("second").bounding_box()["x"] >= 0
