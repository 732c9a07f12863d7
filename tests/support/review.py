"""A gate waiting on a plan, the review server behind it, and a browser."""

import json
import os
import shutil
import signal
import subprocess
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from support import eventually, needs
from support.project import Reply


@contextmanager
def browser_page(**options):
    program = shutil.which("chromium-browser") or needs("chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser.new_page(**options)
        browser.close()


class Reviews:
    """Stands in for the user's browser program, and keeps the ids of the servers that start."""

    def __init__(self, project):
        self.project, self.gates = project, []
        self._opened, self._pids = project.home / "opened", project.home / "servers"
        self._opened.touch()
        self._pids.touch()
        hookc = shutil.which("hookc", path=project.env["PATH"])
        project.tool("hookc", f'echo $$ >> "{self._pids}"; exec "{hookc}" "$@"')
        project.tool("notify-send", "true")
        project.env["BROWSER"] = str(project.tool("browser", f'echo "$1" >> "{self._opened}"'))

    def link(self, number):
        """The address that the browser was given for the so-manyth plan, from 1."""
        return eventually(lambda: self._opened.read_text().split()[number - 1 : number], 60)[0]

    def submit(self, plan, session="s1"):
        project = self.project
        (command,) = project.commands("PermissionRequest", "ExitPlanMode")
        payload = project.payload(
            "PermissionRequest",
            session_id=session,
            tool_name="ExitPlanMode",
            tool_input={"plan": plan},
        )
        process = subprocess.Popen(
            ["sh", "-c", command],
            env=project.hook_env(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        process.stdin.write(payload)
        process.stdin.close()
        self.gates.append(Gate(process, self, len(self.gates) + 1))
        return self.gates[-1]

    def servers(self):
        return [int(pid) for pid in self._pids.read_text().split()]

    def kill_servers(self):
        for pid in self.servers():
            with suppress(OSError):
                if b"serve" in Path(f"/proc/{pid}/cmdline").read_bytes():
                    os.kill(pid, signal.SIGKILL)

    def close(self):
        for gate in self.gates:
            if gate.process.poll() is None:
                os.killpg(gate.process.pid, signal.SIGKILL)
        self.kill_servers()


def http(url, body=None, **headers):
    data = None if body is None else json.dumps(body).encode()
    headers = {
        "Content-Type": "application/json",
        **{k.replace("_", "-"): v for k, v in headers.items()},
    }
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(urllib.request.Request(url, data, headers), timeout=20)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, json.loads(response.read())


class Gate:
    def __init__(self, process, reviews, number):
        self.process, self._reviews, self._number = process, reviews, number

    @property
    def link(self):
        return self._reviews.link(self._number)

    @property
    def api(self):
        return self.link.partition("#")[0].replace("/viewer/", "/api/review/")

    @property
    def key(self):
        return self.link.partition("#key=")[2]

    def view(self):
        return http(self.api)[1]

    def act(self, action, **body):
        body = {"version_id": self.view()["version_id"], **body}
        return http(f"{self.api}/{action}", body, X_Hookc_Key=self.key)[0]

    def reply(self):
        process = self.process
        process.wait(60)
        return Reply(
            [
                subprocess.CompletedProcess(
                    [], process.returncode, process.stdout.read(), process.stderr.read()
                )
            ]
        )
