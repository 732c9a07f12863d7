"""HTTP requests that follow no redirect and keep to a time limit."""

from __future__ import annotations

import http.client
import json
import threading
import urllib.error
import urllib.parse
import urllib.request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

MAX_BODY = 8 * 2**20


class Response:
    def __init__(self, status: int, body: bytes, retry_after: str) -> None:
        self.status, self.body, self.retry_after = status, body, retry_after

    def failure(self) -> str:
        """The status, and the cause that the body gives. It may repeat what was sent."""
        try:
            cause = json.loads(self.body)
            for key in ("error", "message"):
                cause = cause.get(key, cause) if isinstance(cause, dict) else cause
        except (ValueError, RecursionError):
            cause = "" if b"<" in self.body[:20] else self.body.decode(errors="replace")
        text = "".join(c if c.isprintable() else " " for c in str(cause or "")[:2000]).strip()
        return f"HTTP {self.status}" + (f": {text}" if text else "")


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        return None  # a key must reach the configured address and no other


def _compact(body: Json) -> bytes:
    """Escapes would make text in most scripts two or three times as large, and servers count."""
    return json.dumps(body, ensure_ascii=False).encode(errors="replace")


def is_local(url: str) -> bool:
    return urllib.parse.urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def request(
    url: str,
    body: Json | bytes | None = None,
    headers: dict[str, str] | None = None,
    seconds: float = 10,
    is_forked: bool = False,
) -> Response:
    """POST with a body, else GET. Raises OSError, whose text never holds a header."""
    headers = {"User-Agent": "hookc", **(headers or {})}
    if isinstance(body, dict):
        body, headers["Content-Type"] = _compact(body), "application/json"
    elif body is not None:
        headers["Content-Type"] = "text/plain; charset=utf-8"
    outcome: list[Response | OSError] = []

    def send() -> None:
        try:
            # Asking macOS for its proxies may crash a process that was forked.
            given = urllib.request.getproxies_environment() if is_forked else None
            proxies = urllib.request.ProxyHandler({} if is_local(url) else given)
            opener = urllib.request.build_opener(_NoRedirects, proxies)
            try:
                reply = opener.open(urllib.request.Request(url, body, headers), timeout=seconds)
            except urllib.error.HTTPError as error:
                reply = error
            with reply:
                wait = reply.headers.get("Retry-After", "")
                outcome.append(Response(reply.status, reply.read(MAX_BODY), wait))
        except OSError as error:
            outcome.append(OSError(str(getattr(error, "reason", error))))
        except (ValueError, http.client.HTTPException) as error:
            outcome.append(OSError(f"bad request or reply ({type(error).__name__})"))

    # A socket's own timeout is for each read, so a server that drips bytes could outlast it.
    thread = threading.Thread(target=send, daemon=True)
    thread.start()
    thread.join(seconds)
    result = outcome[0] if outcome else OSError("timed out")
    if isinstance(result, OSError):
        raise result
    return result
