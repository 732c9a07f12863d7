"""`judge` against llama.cpp's server. It checks the protocol, and not the quality of verdicts."""

import os
import socket
import subprocess

import pytest

from support import eventually, needs
from support.review import http

pytestmark = pytest.mark.model


@pytest.fixture(scope="module")
def server():
    model = os.environ.get("HOOKC_TEST_MODEL") or pytest.skip("run `nox -s model`")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    argv = [needs("llama-server"), "-m", model, "--port", str(port), "--api-key", "key"]
    steady = ["--temp", "0", "--repeat-penalty", "1.3", "--log-disable"]

    def is_up():
        try:
            return http(f"http://127.0.0.1:{port}/health")[0] == 200
        except OSError:
            return False

    with subprocess.Popen([*argv, *steady]) as process:
        try:
            eventually(is_up, 120)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.mark.parametrize("event", ["PreToolUse", "Stop"])
def test_the_server_takes_the_request_and_its_verdict_is_understood(project, server, event):
    judge = f"question: Is it harmless?, provider: openai, model: small, base_url: '{server}/v1'"
    project.rule(f"event: {event}, judge: {{{judge}, api_key_env: KEY, timeout: 100}}")
    call = {"tool_name": "Bash", "tool_input": {"command": "ls"}} if event != "Stop" else {}
    assert "HTTP 401" in project.fire(event, env={"KEY": "wrong"}, **call).message
    project.fire(event, env={"KEY": "key"}, **call)
    record = project.log()[-1]
    assert (record["errors"], record["rules"][0]["name"]) == ([], "r")
