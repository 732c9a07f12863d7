"""The log, `hookc log` and `hookc stats`."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookc_runtime.records.log import KEPT_FILES, MAX_FILE, MAX_SETTLED
from support import TOKEN
from support.review import browser_page

RULES = """
    options: {redact: ['acme-[0-9]+']}
    rules:
      no: {event: PreToolUse, match: {command: touch *}, deny: No.}
      hint: {event: SessionStart, context: héllo}
      idle: {event: PreToolUse, match: {command: never}, ask: Sure?}
"""
MARKUP = "<img src=x onerror=document.title='ran'>\x1b[2J\x9b[red]"


@pytest.fixture
def logged(project):
    project.apply(RULES)
    return project


def test_a_record(logged):
    logged.bash("touch a")
    (record,) = logged.log()
    assert (
        record.pop("ms") > 0 and record["rules"][0].pop("ms") >= 0 and record.pop("time")[-1] == "Z"
    )
    assert record == {
        "v": 1, "kind": "run", "project": str(logged.root), "scope": "project",
        "agent": "claude", "conversation": "s1",
        "event": "PreToolUse", "tool": "Bash", "subject": "touch a", "decision": "deny", "bytes": 0,
        "rules": [{"name": "no", "action": "deny", "blocked": True, "bytes": 0, "said": "No."}], "errors": [],
    }  # fmt: skip


def test_fifty_hooks_at_once_lose_and_tear_no_line_even_across_a_rotation(logged):
    logged.write(logged.state / "log/hookc.jsonl", "\n" * (MAX_FILE - 8000))
    lines = [f"touch {n} {'x' * 300}" for n in range(50)]
    with ThreadPoolExecutor(50) as pool:
        assert {reply.decision for reply in pool.map(logged.bash, lines)} == {"deny"}
    files = list((logged.state / "log").iterdir())
    records = [json.loads(line) for path in files for line in path.read_text().splitlines() if line]
    assert sorted(record["subject"] for record in records) == sorted(lines) and len(files) > 1


def test_old_files_go(logged):
    for number in range(20):
        logged.write(logged.state / f"log/hookc-1{number:02}.jsonl")
    logged.write(logged.state / "log/hookc.jsonl", "\n" * MAX_FILE)
    logged.bash("touch a")
    assert len(list((logged.state / "log").iterdir())) == KEPT_FILES


@pytest.mark.parametrize(
    "secret",
    [
        TOKEN,
        "acme-12345",
        "https://me:hunter22@host",
        "PASSWORD=hunter22",
        "-H 'Authorization: Bearer hunter22x'",
    ],
)
def test_a_secret_is_not_in_the_log(logged, secret):
    logged.bash(f"touch {secret}")
    text = (logged.state / "log/hookc.jsonl").read_text()
    assert "[REDACTED]" in text and not any(
        part in text for part in (TOKEN[4:], "acme-1", "hunter22")
    )


def test_log_false(project):
    project.rule("event: PreToolUse, match: {command: touch *}, deny: No.", "log: false")
    assert project.bash("touch a").decision == "deny" and project.bash("ls").silent
    assert (project.log(), project.settled()) == ([], 0)


def test_filters(logged):
    logged.bash("touch a")
    logged.bash("ls $A", session_id="other")
    logged.fire("SessionStart", source="startup")
    with (logged.state / "log/hookc.jsonl").open("a") as file:
        file.write('[]\n{"kind":"run"}\n{"cut')

    def subjects(*flags):
        lines = logged.hookc("log", "--json", *flags).stdout.splitlines()
        return [json.loads(line)["subject"] for line in lines]

    assert subjects("--rule", "no") == subjects("--decision", "deny") == ["touch a"]
    assert subjects("--event", "sessionstart") == subjects("-n", "1") == ["startup"]
    assert subjects("--conversation", "oth") == ["ls $A"]
    assert (len(subjects("--since", "1h")), subjects("--until", "2001-01-01")) == (3, [])
    assert "neither a duration" in logged.hookc("log", "--since", "soon", status=1).stderr


def test_follow(logged):
    logged.bash("touch a")
    argv = [sys.executable, "-m", "hookc", "log", "--follow"]
    with subprocess.Popen(argv, cwd=logged.root, env=logged.env, stdout=subprocess.PIPE) as log:
        try:
            assert b"touch a" in log.stdout.readline()
            logged.bash("touch b")
            assert b"touch b" in log.stdout.readline()
        finally:
            log.kill()


def test_stats(logged):
    for line in ("touch a", "touch b", "ls"):
        logged.bash(line)
    logged.fire("SessionStart", source="startup")
    stats = logged.json("stats")
    assert (stats["runs"], stats["settled_by_launcher"], stats["never_fired"]) == (4, 1, ["idle"])
    rows = [
        (rule["name"], rule["fired"], rule["blocked"], rule["bytes"]) for rule in stats["rules"]
    ]
    assert rows == [("no", 2, 2, 0), ("hint", 1, 0, 6)]
    assert stats["rules"][0]["median_ms"] <= stats["rules"][0]["p95_ms"]
    assert "Never fired  idle" in logged.hookc("stats").stdout


def test_the_launchers_tally_is_folded_into_the_log_and_nothing_is_lost(logged):
    logged.bash("ls")
    line = (logged.state / "settled").read_text()
    times = MAX_SETTLED // len(line) + 1
    for _ in range(3):
        logged.write(logged.state / "settled", line * times)
        logged.bash("touch a")
    assert logged.json("stats")["settled_by_launcher"] == 3 * times
    assert len(list(logged.state.glob("settled*"))) == 1


def test_escapes_in_a_command_stay_text_in_the_terminal(logged):
    logged.bash(f'touch "{MARKUP}"', session_id="\x1b[2J")
    shown = logged.hookc("log").stdout
    assert "\\x1b[2J\\x9b[red]" in shown and "\x1b" not in shown


@pytest.mark.browser
def test_the_page_has_charts_fetches_nothing_and_shows_markup_as_text(logged):
    logged.bash(f'touch "{MARKUP}"')
    ran = {"type": "hook_success", "hookName": "PreToolUse", "command": MARKUP, "durationMs": 5}
    said = {
        "type": "hook_additional_context",
        "content": ["</td><script>document.title='ran'</script>"],
    }
    folder = "".join(c if c.isalnum() else "-" for c in str(logged.root))
    records = "".join(
        json.dumps({"type": "attachment", "attachment": one}) + "\n" for one in (ran, said)
    )
    logged.write(f"../.claude/projects/{folder}/a.jsonl", records)
    assert "\x1b" not in logged.hookc("stats", "--transcripts").stdout
    logged.hookc("stats", "--transcripts", "--html", "stats.html")
    with browser_page() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((logged / "stats.html").as_uri())
        text = page.inner_text("body")
        assert "<img src=x" in text and "<script>" in text and "\x1b" not in text
        assert (page.title(), len(requests)) == ("hookc stats: my project", 1)
        assert page.locator("img, script").count() == 1 and page.locator("svg").count() == 7


def test_the_page_fits_a_phone_and_sorts(logged):
    logged.bash("touch a")
    logged.bash("touch b")
    logged.bash("ls")
    logged.fire("SessionStart", source="startup")
    logged.hookc("stats", "--html", "stats.html")
    with browser_page(viewport={"width": 390, "height": 800}) as page:
        page.goto((logged / "stats.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        for first in ("no", "hint"):
            page.get_by_role("button", name="Fired").click()
            assert page.locator("table", has_text="Fired").locator("td").first.inner_text() == first
    lines = logged.hookc("log", "--json", "--settled").stdout.splitlines()
    assert (
        sum(json.loads(line).get("count", 1) for line in lines) == logged.json("stats")["runs"] == 4
    )
