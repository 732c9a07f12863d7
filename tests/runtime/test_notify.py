"""`notify`. On macOS and Windows only the invocation is tested."""

import base64
import json
import os
import subprocess
import time

import pytest

from hookc_runtime.base.desktop import invocations
from support import TOKEN, eventually, needs
from support.agents import Cursor

TEXT = "-x \"a\" 'b' $(touch x) `c` <i>&\\n\nnext"


def notified(project, options="", kind="permission_prompt", **more):
    project.rule(f"event: Notification, notify: {{title: Title, {options}}}")
    return project.fire("Notification", **{"notification_type": kind, "message": TEXT, **more})


def recorder(project, name):
    """A stand-in that notes its arguments and hookc's variables."""
    path = project.home / f"{name}.json"
    source = "import json, os, sys; print(json.dumps([sys.argv[1:], dict(os.environ)]))"
    project.tool(name, f'python -c "{source}" "$@" > "{path}.new"; mv "{path}.new" "{path}"')
    return lambda: json.loads(eventually(lambda: path.exists() and path.read_text()))


def test_a_real_daemon_gets_the_text(project, tmp_path):
    for program in ("Xvfb", "dbus-daemon", "dunst", "notify-send"):
        needs(program)
    started = []

    def start(*argv):
        started.append(subprocess.Popen(argv, env=project.env, stdout=subprocess.PIPE, text=True))
        return started[-1].stdout

    try:
        project.env["DISPLAY"] = (
            ":" + start("Xvfb", "-displayfd", "1", "-nolisten", "tcp").readline().strip()
        )
        bus = start(
            "dbus-daemon",
            "--session",
            "--print-address",
            f"--address=unix:abstract={os.urandom(8).hex()}",
        )
        project.env["DBUS_SESSION_BUS_ADDRESS"] = bus.readline().strip()
        start("dunst")
        eventually(lambda: project.run("dunstctl", "is-paused", status=None).returncode == 0)
        assert notified(project).silent

        def history():
            project.run("dunstctl", "close-all")
            return json.loads(project.run("dunstctl", "history").stdout)["data"][0]

        (seen,) = eventually(history)
        assert seen["summary"]["data"] == "Title"
        assert seen["body"]["data"] == TEXT.replace("&", "&amp;").replace("<i>", "&lt;i&gt;")
    finally:
        for process in reversed(started):
            process.terminate()
            process.wait()


def test_the_invocation_on_macos():
    script = [
        "on run argv",
        "display notification (item 2 of argv) with title (item 1 of argv)",
        "end run",
    ]
    expected = ["osascript", "-e", script[0], "-e", script[1], "-e", script[2], "--", TEXT, TEXT]
    assert invocations("darwin", TEXT, TEXT, "/a b.aiff") == (
        [expected, ["afplay", "/a b.aiff"]],
        {},
    )


def test_the_invocation_on_windows():
    (command,), variables = invocations("win32", "T", TEXT, "C:\\a.wav")
    assert command[:4] == ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command"]
    assert [command] == invocations("win32", "other", "other", "")[
        0
    ] and "$env:HOOKC_TEXT" in command[4]
    assert variables == {"HOOKC_TITLE": "T", "HOOKC_TEXT": TEXT, "HOOKC_SOUND": "C:\\a.wav"}


def test_under_wsl_the_text_crosses_over_in_variables(project):
    seen = recorder(project, "powershell.exe")
    notified(project, "sound: /a.wav", env={"WSL_DISTRO_NAME": "Debian"})
    assert seen()[1]["HOOKC_TEXT"] == TEXT
    assert seen()[1]["WSLENV"] == "HOOKC_TITLE:HOOKC_TEXT:HOOKC_SOUND/p"


@pytest.mark.parametrize(("kind", "sound"), [("idle_prompt", "idle.wav"), ("other", "any.wav")])
def test_a_sound_for_each_type(project, kind, sound):
    project.tool("notify-send", "true")
    seen = recorder(project, "paplay")
    notified(project, "sound: {idle_prompt: ~/idle.wav, '*': ~/any.wav}", kind)
    assert seen()[0] == [str(project.home / sound)]


@pytest.mark.parametrize(("options", "env"), [("via: terminal", {}), ("", {"SSH_CONNECTION": "1"})])
def test_the_terminal_is_asked_for_or_is_the_fallback(project, options, env):
    reply = notified(project, options, message="a;\x07\x1b]0;b\n", env=env)
    assert reply.outputs == [{"terminalSequence": "\x1b]9;Title: a,  ]0,b \x07\x07"}]


@pytest.mark.parametrize(("path", "body"), [
    ("/services/T/B/x", {"text": "Title\n&lt;!channel&gt; [REDACTED]"}),
    ("/api/webhooks/1/x", {"content": "Title\n<!channel> [REDACTED]", "allowed_mentions": {"parse": []}}),
])  # fmt: skip
def test_slack_and_discord(project, mock_server, path, body):
    server = mock_server(lambda _: (200, {}))
    notified(
        project, "url_env: HOOK", message=f"<!channel> {TOKEN}", env={"HOOK": server.url + path}
    )
    assert eventually(lambda: server.requests)[0].json == body


def test_ntfy_gets_a_title_that_stays_one_header(project, mock_server):
    server = mock_server(lambda _: (200, {}))
    project.rule("event: Notification, notify: {text: Done, title: '{{ message }}', url_env: HOOK}")
    project.fire("Notification", message="a\nX-More: é", env={"HOOK": server.url + "/topic"})
    (request,) = eventually(lambda: server.requests)
    assert request.body == b"Done" and "x-more" not in request.headers
    assert base64.b64decode(request.headers["title"][10:-2]).decode() == "a\nX-More: é"


def test_it_never_waits_or_fails(project, mock_server):
    answered = []
    server = mock_server(lambda _: (time.sleep(8), answered.append(1)) and (500, {}))
    assert notified(project, "url_env: HOOK", env={"HOOK": server.url}).silent and not answered
    assert notified(project, "url_env: UNSET").decision is None


def test_the_pack(project):
    project.apply("use: notify")
    ask = project.fire("Notification", notification_type="permission_prompt", message="May I?")
    assert "May I?" in ask.outputs[0]["terminalSequence"]
    assert "finished" in project.stop().outputs[0]["terminalSequence"]


@pytest.mark.parametrize(("url", "key"), [
    ("http://ntfy.sh/slack-alerts", None),
    ("http://ntfy.sh/discord", None),
    ("http://hooks.slack.com/triggers/x", "text"),
    ("http://discord.com/api/v10/webhooks/1/x", "content"),
])  # fmt: skip
def test_the_host_picks_the_form(project, mock_server, url, key):
    proxy = mock_server(lambda _: (200, {}))  # on loopback: it stands in for each host
    project.rule("event: Notification, notify: {title: '{{ message }}', url_env: HOOK}")
    project.fire("Notification", message="x " * 600, env={"HOOK": url, "http_proxy": proxy.url})
    (request,) = eventually(lambda: proxy.requests)
    assert request.json[key] if key else request.body == b"x " * 500
    assert key != "content" or len(request.json[key]) == 2000


def test_a_refused_webhook_is_logged_and_shown_the_next_time(project, mock_server):
    server = mock_server(lambda _: (404, b"no_service at /secret-topic"))
    env = {"HOOK": server.url + "/secret-topic"}
    project.rule("event: PostCompact, notify: {url_env: HOOK}")
    assert project.fire("PostCompact", env=env).silent
    (error,) = eventually(lambda: [e for record in project.log() for e in record["errors"]])
    assert error == "r: the webhook in $HOOK answered HTTP 404: no_service at [REDACTED]"
    assert "HTTP 404" in project.fire("PostCompact", env=env).message


def test_a_webhook_is_sent_when_its_code_comes_from_the_cache(project, mock_server):
    server = mock_server(lambda _: (500, {}))
    judge = f"question: Safe?, provider: openai, model: m, base_url: '{server.url}'"
    project.apply(f"""
        rules:
          j: {{event: PreToolUse, judge: {{{judge}}}}}
          n: {{event: Notification, notify: {{url_env: HOOK}}}}
    """)
    project.bash("ls")  # which puts the code for requests there
    assert server.requests
    project.fire("Notification", message="Done", env={"HOOK": server.url + "/topic"})
    assert eventually(lambda: [one for one in server.requests if one.body == b"Done"])


def test_the_sender_holds_no_pipe_of_the_client(project, mock_server):
    answered = []
    server = mock_server(lambda _: (time.sleep(8), answered.append(1)) and (200, {}))
    project.rule("event: Notification, notify: {url_env: HOOK}")
    (command,) = project.commands("Notification")
    payload = project.payload("Notification", message="Done").decode()
    env = project.hook_env({"HOOK": server.url})
    project.run("sh", "-c", f"exec 7>&1; {command}", env=env, stdin=payload)
    assert eventually(lambda: server.requests) and not answered


def test_cursor_s_user_is_told_on_the_desktop_when_attempts_are_spent(project):
    project.apply(
        "agents: [cursor]\nrules: {r: {event: Stop, require: {command: 'false', attempts: 1}}}"
    )
    project.env["DISPLAY"] = ":0"
    sent, cursor = recorder(project, "notify-send"), Cursor(project)
    assert cursor.fire("Stop", status="completed", loop_count=0).outputs
    assert not cursor.fire("Stop", status="completed", loop_count=1).outputs
    assert "[r]" in sent()[0][-1]
