"""Who can reach a plan, and what the page makes of its text."""

import pytest

from support.review import browser_page, http

ATTACK = "<script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\">"


@pytest.fixture
def gate(project, reviews):
    project.apply("use: plan-review")
    return reviews.submit(
        f"# Plan {ATTACK}\n\nOne [link](javascript:alert(1)) ![i](http://example.com/i)\n\nTwo\n"
    )


def test_other_hosts_origins_and_guesses_are_refused(gate):
    body, base = {"version_id": gate.view()["version_id"]}, gate.api.partition("/api/")[0]
    approve = f"{gate.api}/approve"
    assert [
        http(gate.api, Host="rebound.example")[0],
        http(gate.api, Origin="https://other.example")[0],
        http(approve, body, X_Hookc_Key=gate.key, Origin="null")[0],
        http(approve, body, X_Hookc_Key="guess")[0],
        http(f"{base}/api/review")[0],
        http(f"{base}/api/review/{'0' * 32}")[0],
    ] == [403, 403, 403, 403, 403, 404]
    assert gate.view()["status"] == "pending" and len(gate.api.rpartition("/")[2]) == 32


@pytest.mark.browser
def test_another_page_cannot_read_a_plan_even_with_its_address(gate, mock_server):
    other = mock_server(lambda _: (200, b"<p>other", {"Content-Type": "text/html"}))
    with browser_page() as page:
        page.goto(other.url)
        assert (
            page.evaluate("url => fetch(url).then(r => r.text(), () => 'refused')", gate.api)
            == "refused"
        )


@pytest.mark.browser
def test_script_stays_text_nothing_is_fetched_and_the_keyboard_is_enough(gate):
    from playwright.sync_api import expect

    with browser_page() as page:
        hosts = set()
        page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
        page.goto(gate.link)
        expect(page.locator("#plan h1")).to_have_text(f"# Plan {ATTACK}")
        page.keyboard.type("jjj")
        page.keyboard.press("Enter")
        page.keyboard.type(ATTACK)
        page.keyboard.press("Control+Enter")
        expect(page.locator(".comment p")).to_have_text(ATTACK)
        page.get_by_role("button", name="Request changes").press("Enter")
        assert f"On line 5:\n> Two\n{ATTACK}" in gate.reply().reason
        assert page.locator("img, a[href^=javascript]").count() == 0
        page.goto(gate.link.partition("/viewer/")[0])
        expect(page.get_by_role("link", name=f"Plan {ATTACK}")).to_be_visible()
        assert page.title() != "ran" and hosts == {gate.link.split("/")[2]}


def test_serve_prints_the_address_of_a_waiting_plan(gate, project):
    assert gate.link in project.hookc("serve").stdout


def test_serve_ends_itself_when_idle(project):
    assert "Serving plans at http://127.0.0.1:" in project.hookc("serve", "--idle", "0.5").stdout
