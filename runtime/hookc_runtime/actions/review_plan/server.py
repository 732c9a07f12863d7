"""The client of a plan server: `hookc serve` on this machine, or a PACT server."""

from __future__ import annotations

import json
import shutil
import time
from urllib.parse import quote

from hookc_runtime.base import process, state, system, web

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.base.jsonio import Json

RUNNING = "review/server"  # {"port", "instance"}, written by `hookc serve`
KEY = "review/key"  # what a browser needs in order to decide
GATES = "review/gates"  # a file for each waiting hook, which holds a lock on it
COMMAND = "review/command"  # how to start hookc, noted by `hookc apply`
APPROVED, CHANGES = "approved", "building_consensus"  # PACT's words for a reviewer's answers
_START_SECONDS = 15


class Unreachable(Exception):
    def __init__(self, cause: str, status: int = 0) -> None:
        super().__init__(cause)
        self.status = status


def running_here() -> str:
    """The address of this user's `hookc serve`, or "". Another program may have its port by now."""
    about = state.load(RUNNING, dict) or {}
    base = f"http://127.0.0.1:{about.get('port')}"
    try:
        reply = json.loads(web.request(base + "/api/health", seconds=2).body) if about else {}
        return base if reply["instance"] == about["instance"] else ""
    except (OSError, ValueError, LookupError, TypeError):
        return ""


class PlanServer:
    def __init__(self, base: str) -> None:
        self.name = base.rstrip("/")  # "" for the local one, whose port may change
        self.base = self.name or running_here() or _start()

    def revive(self) -> None:
        if not self.name:
            self.base = running_here() or _start()

    def address(self, posted: Json, for_reviewer: bool) -> str:
        """Without the reviewer's key, the local server's page can be read and no more."""
        path = str(posted.get("url", ""))
        path = path if path[:1] == "/" else f"/viewer/{posted.get('share_token')}"
        key = state.load(KEY, str) if for_reviewer and not self.name else None
        return self.base + quote(path) + (f"#key={key}" if key else "")

    def post(self, body: Json) -> Json:
        posted: Json = self._json("/api/plans", dict, body)
        if not posted.get("series_id") or not posted.get("version_id"):
            raise Unreachable(f"{self.base} did not say where it stored the plan")
        return posted

    def plan(self, posted: Json) -> Json:
        return dict(self._json(f"/api/plans/{quote(str(posted['series_id']), '')}", dict))

    def comments(self, posted: Json) -> list[Json]:
        found = self._json(f"/api/plans/{quote(str(posted['series_id']), '')}/comments", list)
        return [comment for comment in found if isinstance(comment, dict)]

    def _json(self, path: str, kind: type, body: Json | None = None) -> Any:
        try:
            response = web.request(self.base + path, body)
            if not self.name and running_here() != self.base:
                raise OSError("another program has taken its port")
            if response.status not in (200, 201):
                cause = f"{self.base} answered {response.failure()}"
                if response.status == 413:
                    size = len(json.dumps(body, ensure_ascii=False).encode(errors="replace"))
                    cause = f"it is too large for {self.base} (HTTP 413, {size / 1000:,.0f} kB"
                    cause += "; PACT takes 100 kB)" if self.name else ")"
                raise Unreachable(cause, response.status)
            value = json.loads(response.body)
            if not isinstance(value, kind):
                raise ValueError("its answer has the wrong shape")
        except (OSError, ValueError) as error:
            raise Unreachable(f"{self.base} cannot be used ({error})") from None
        return value


def _start() -> str:
    on_path, noted = shutil.which("hookc"), state.load(COMMAND, list)
    command = [on_path] if on_path else noted if noted and system.exists(str(noted[0])) else None
    if not command:
        raise Unreachable("hookc is not installed on this machine, so `hookc serve` cannot start")
    try:
        # A client ends a hook with all its descendants, so the server gets a parent that can go.
        parent = [] if system.WINDOWS else ["sh", "-c", '"$@" & wait $!', "sh"]
        server = process.spawn([*parent, *command, "serve", "--idle", "600"])
    except OSError as error:
        raise Unreachable(f"`hookc serve` did not start ({error})") from None
    deadline = time.monotonic() + _START_SECONDS
    # It also ends at once, with 0, when another gate's server was quicker.
    while time.monotonic() < deadline and not server.poll():
        if base := running_here():
            if parent:
                server.kill()
            return base
        time.sleep(0.05)
    raise Unreachable("`hookc serve` did not start. Run it in a terminal to see why")
