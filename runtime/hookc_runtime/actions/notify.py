"""`notify`: tells the user on the desktop, in the terminal or by webhook, without waiting."""

from __future__ import annotations

import html
import os

from hookc_runtime import desktop, paths, process
from hookc_runtime.actions import Step
from hookc_runtime.redact import redact

MAX_TEXT = 1000


def act(step: Step) -> None:
    call, options = step.call, step.options
    extra = step.rules.options["redact"]
    text = step.text("text") or str(call.data.get("message") or call.event)
    title = step.text("title") or f"Claude Code: {paths.name(call.root)}"
    text, title = (redact(part[: 10 * MAX_TEXT], extra)[:MAX_TEXT] for part in (text, title))
    for via in options["via"]:
        if via == "webhook":
            _to_webhook(step, title, text)
        elif via == "terminal" or not desktop.notify(title, text, _sound(step)):
            # ; separates the fields of these sequences, and a control character would end them.
            line = "".join(c if c.isprintable() else " " for c in f"{title}: {text}")
            step.answer.terminal += _terminal_sequence(line.replace(";", ","))


def _terminal_sequence(line: str) -> str:
    if "KITTY_WINDOW_ID" in os.environ or "kitty" in os.environ.get("TERM", ""):
        return f"\x1b]99;;{line}\x07\x07"
    if "VTE_VERSION" in os.environ or os.environ.get("TERM", "").startswith(("rxvt", "foot")):
        return f"\x1b]777;notify;Claude Code;{line}\x07\x07"
    return f"\x1b]9;{line}\x07\x07"


def _sound(step: Step) -> str:
    sounds = step.options.get("sound", {})
    path = sounds.get(str(step.call.data.get("notification_type")), sounds.get("*", ""))
    if not path or path[1:3] in (":\\", ":/"):
        return str(path)
    return paths.join(step.folder, os.path.expanduser(path))


def _to_webhook(step: Step, title: str, text: str) -> None:
    name = step.options["url_env"]
    url = os.environ.get(name, "")
    if not url.startswith(("https://", "http://")):
        step.fail_once(f"${name} does not hold a webhook's address")
        return

    def send() -> None:
        from hookc_runtime import web

        if "discord" in url or "/api/webhooks/" in url:
            web.request(url, {"content": f"{title}\n{text}", "allowed_mentions": {"parse": []}})
        elif "slack" in url or "/services/" in url:
            web.request(url, {"text": html.escape(f"{title}\n{text}", quote=False)})
        else:
            import base64

            encoded = base64.b64encode(title.encode(errors="replace")).decode()
            plain_title = title.isascii() and title.isprintable()
            headers = {"Title": title if plain_title else f"=?UTF-8?B?{encoded}?="}
            web.request(url, text.encode(errors="replace"), headers)

    process.detach(send)
