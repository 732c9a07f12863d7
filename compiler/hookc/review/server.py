"""Runs the review server on loopback: one for each user, ending itself when idle."""

import logging
import secrets
import socket
import threading
import time
from pathlib import Path

from werkzeug.serving import make_server

from hookc.failure import Failure
from hookc.review.app import make_app
from hookc.review.rendering import title_of
from hookc.review.store import WAITING, Store, status_of
from hookc.terminal import say
from hookc.writing import locked
from hookc_runtime.actions.review_plan.server import KEY, RUNNING, running_here
from hookc_runtime.base import state


def serve(port: int | None, idle: float) -> None:
    folder = Path(state.path_of("review"))
    state.make_folder(str(folder))
    last_request = [time.monotonic()]

    def note_request() -> None:
        last_request[0] = time.monotonic()

    with locked(folder):
        key = state.load(KEY, str) or secrets.token_urlsafe(24)
        if not state.save(KEY, key):
            raise Failure(f"{folder} is not writable")
        (folder / "plans.sqlite").touch(0o600)
        store, base = Store(folder / "plans.sqlite"), running_here()
        is_second = bool(base) and port in (None, int(base.rpartition(":")[2]))
        if not is_second:
            instance = secrets.token_hex(8)
            listener = _listen(port)
            port = listener.getsockname()[1]
            logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its request log holds addresses
            app = make_app(store, key, instance, note_request)
            server = make_server("127.0.0.1", 0, app, threaded=True, fd=listener.fileno())
            threading.Thread(target=server.serve_forever, daemon=True).start()
            state.save(RUNNING, {"port": port, "instance": instance})
            base = f"http://127.0.0.1:{port}"
    say(f"{'Already serving' if is_second else 'Serving'} plans at {base}/#key={key}")
    announced: set[str] = set()
    while not idle or time.monotonic() - last_request[0] < idle:
        for plan in store.all_latest():
            if status_of(plan) == WAITING and plan["id"] not in announced:
                announced.add(plan["id"])
                say(f"Waiting: {title_of(plan['content'])}")
                say(f"  {base}/viewer/{plan['token']}#key={key}")
        if is_second:
            return
        time.sleep(0.5)


def _listen(port: int | None) -> socket.socket:
    """By default on the port from last time, so that open pages and given addresses still work."""
    earlier = (state.load(RUNNING, dict) or {}).get("port", 0)
    try:
        return socket.create_server(("127.0.0.1", earlier if port is None else port))
    except (OSError, TypeError, OverflowError) as error:
        if port is not None:
            raise Failure(f"cannot listen on port {port}: {error}") from None
    return socket.create_server(("127.0.0.1", 0))
