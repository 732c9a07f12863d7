"""The routes: PACT's API for the gate, and the page's own."""

import hmac
import re
from collections.abc import Callable

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from hookc.language.model import Json
from hookc.review import rendering
from hookc.review.lines import diff_lines, merged, moved_span
from hookc.review.store import KEPT_SECONDS, Refused, Store, status_of
from hookc_runtime.actions.review_plan.secrets import with_plain_line_ends
from hookc_runtime.actions.review_plan.server import APPROVED, CHANGES
from hookc_runtime.records.log import timestamp

MAX_REQUEST = 2 * 2**20
_EMPTY = "A plan cannot be empty. To turn it down, request changes."
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'; "
    "form-action 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _text(name: str, default: str | None = None, if_empty: str = "") -> str:
    body = request.get_json()
    value = body.get(name, default) if isinstance(body, dict) else None
    if not isinstance(value, str) or (default is None and not value.strip()):
        abort(400, if_empty or f"`{name}` must be text, and not empty.")
    return _as_stored(value)


def _as_stored(text: str) -> str:
    return with_plain_line_ends(text.encode(errors="replace").decode())


def _span_in(text: str) -> tuple[int, int] | None:
    first, last = (request.get_json().get(name) for name in ("first", "last"))
    are_numbers = type(first) is int and type(last) is int
    return (first, last) if are_numbers and 1 <= first <= last <= text.count("\n") + 1 else None


def make_app(store: Store, key: str, instance: str, on_request: Callable[[], None]) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST

    @app.before_request
    def refuse_other_sites() -> None:
        # The Host check stops DNS rebinding. Any port passes, for the sake of SSH tunnels.
        host = request.headers.get("Host", "")
        if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", host):
            abort(403, "Unknown host.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "Requests from other pages are refused.")
        on_request()

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> tuple[Response, int]:
        if error.code == 404 and not request.path.startswith("/api/"):
            page = app.send_static_file("missing.html")
            return Response(page.response, mimetype="text/html"), 404
        return jsonify(error=error.description), error.code or 500

    @app.errorhandler(Refused)
    def conflict(error: Refused) -> tuple[Response, int]:
        return jsonify(error=str(error)), 409

    @app.get("/api/health")
    def health() -> Json:
        return {"instance": instance}

    _add_gate_routes(app, store)
    _add_page_routes(app, store, key)
    return app


def _add_gate_routes(app: Flask, store: Store) -> None:
    def described(revision: Json) -> Json:
        return {
            "series_id": revision["series"],
            "version_id": revision["id"],
            "share_token": revision["token"],
            "url": f"/viewer/{revision['token']}",
            "expires_at": timestamp(revision["created"] + KEPT_SECONDS),
        }

    @app.post("/api/plans")
    def submit() -> tuple[Json, int]:
        gate = re.sub("[^0-9a-f]", "", _text("gate", ""))[:64]
        origin = " · ".join(
            filter(None, (_text(key, "") for key in ("project", "branch", "agent")))
        )
        revision = store.submit(_text("series_key"), _text("content"), gate, origin)
        return described(revision), 201 if revision["number"] == 1 else 200

    @app.get("/api/plans/<series>")
    def plan(series: str) -> Json:
        revision = store.latest(series) or abort(404, "There is no such plan.")
        state = {
            "content": revision["content"],
            "status": revision["status"],
            "author_kind": "agent",
        }
        return {**described(revision), **state}

    @app.get("/api/plans/<series>/comments")
    def comments(series: str) -> Response:
        revision = store.latest(series) or abort(404, "There is no such plan.")
        return jsonify([
            {"body": one["body"], "resolved": False, "anchor": _anchor(one), "quote": one["quote"]}
            for one in store.comments(revision["id"])
        ])  # fmt: skip


def _anchor(comment: Json) -> str | None:
    first, last = comment["first"], comment["last"]
    if first is None:
        return f"removed#{comment['quote']}" if comment["quote"] else None
    return f"p-{first}" if first == last else f"p-{first}..p-{last}"


def _add_page_routes(app: Flask, store: Store, key: str) -> None:
    def is_reviewer() -> bool:
        return hmac.compare_digest(request.headers.get("X-Hookc-Key", "").encode(), key.encode())

    def require_reviewer() -> None:
        if not is_reviewer():
            abort(403, "This browser lacks the reviewer's key. `hookc serve` prints an address.")

    @app.get("/")
    @app.get("/viewer/<token>")
    def page(token: str = "") -> Response:
        if token and not store.revisions(token):
            abort(404, "There is no such plan.")
        return app.send_static_file("index.html")

    @app.get("/api/review")
    def listing() -> Response:
        require_reviewer()
        shown = ("token", "number", "origin", "created")
        return jsonify([
            {name: row[name] for name in shown}
            | {"title": rendering.title_of(row["content"]), "status": status_of(row)}
            for row in store.all_latest()
        ])  # fmt: skip

    @app.get("/api/review/<token>")
    def view(token: str) -> Json:
        revisions = store.revisions(token) or abort(404, "There is no such plan.")
        number = min(max(request.args.get("revision", len(revisions), int), 1), len(revisions))
        revision = revisions[number - 1]
        content = revision["content"]
        earlier = revisions[number - 2]["content"] if number > 1 else None
        return {
            "version_id": revision["id"],
            "number": number,
            "revisions": len(revisions),
            "status": status_of(revision),
            "origin": revision["origin"],
            "title": rendering.title_of(content),
            "content": content,
            "edited": content != revision["submitted"],
            "html": rendering.as_html(content),
            "diff": None if earlier is None else diff_lines(earlier, content),
            "comments": store.comments(revision["id"]),
            "is_reviewer": is_reviewer(),
        }

    @app.post("/api/review/<token>/<action>")
    def change(token: str, action: str) -> Json:
        require_reviewer()
        with store.changing(token, _text("version_id")) as draft:
            body, seen = request.get_json(), _text("seen", draft.content)  # the text on the screen
            if action == "comment":
                draft.comment(_text("body"), _span_in(seen), seen)
            elif action == "follow":  # where an unsent comment's lines are in the text shown
                span = _span_in(seen)
                return {"lines": span and moved_span(seen, _text("shown"), *span)}
            elif action == "merge":  # an unsaved edit, with what was saved meanwhile
                return {"text": merged(seen, _text("content", ""), _text("shown"))}
            elif action == "uncomment" and type(body.get("id")) is int and 0 < body["id"] < 2**62:
                draft.delete_comment(body["id"], _text("body", ""))
            elif action == "edit":
                draft.require(seen)
                draft.edit(_text("content", None, _EMPTY))
            elif action in ("approve", "request-changes"):
                draft.require(seen)
                if isinstance(shown := body.get("comments"), list):
                    draft.require_comments([_as_stored(str(text)) for text in shown])
                draft.decide(APPROVED if action == "approve" else CHANGES)
            else:
                abort(404, "There is no such action.")
        return {"ok": True}
