"""`notify`: tells the user on the desktop, in the terminal or by webhook, without waiting."""

from __future__ import annotations

import base64
import html
import os
import re
from urllib.parse import urlsplit

from hookc_runtime.actions.step import Step
from hookc_runtime.base import desktop, paths, process, state, system
from hookc_runtime.model.answer import Answer
from hookc_runtime.secrets.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.options import Notify

MAX_TEXT = 1000
_DISCORD_LIMIT = 2000


def act(step: Step[Notify]) -> None:
    call, options = step.call, step.options
    extra = step.rules.options["redact"]
    text = step.text("text") or call.message or call.event
    title = step.text("title") or f"{call.agent.title}: {paths.name(step.facts.root)}"
    text, title = (redact(part[: 10 * MAX_TEXT], extra)[:MAX_TEXT] for part in (text, title))
    for via in options["via"]:
        if via == "webhook":
            _to_webhook(step, title, text)
        elif via == "terminal" or not desktop.notify(title, text, _sound(step)):
            # ; separates the fields of these sequences, and a control character would end them.
            line = "".join(c if c.isprintable() else " " for c in f"{title}: {text}")
            step.answer.terminal += _terminal_sequence(call.agent.title, line.replace(";", ","))


def _terminal_sequence(sender: str, line: str) -> str:
    if "KITTY_WINDOW_ID" in os.environ or "kitty" in os.environ.get("TERM", ""):
        return f"\x1b]99;;{line}\x07\x07"
    if "VTE_VERSION" in os.environ or os.environ.get("TERM", "").startswith(("rxvt", "foot")):
        return f"\x1b]777;notify;{sender};{line}\x07\x07"
    return f"\x1b]9;{line}\x07\x07"


def _sound(step: Step[Notify]) -> str:
    sounds = step.options.get("sound", {})
    path = sounds.get(step.call.notice, sounds.get("*", ""))
    if not path or path[1:3] in (":\\", ":/"):
        return str(path)
    return paths.join(step.folder, os.path.expanduser(path))


def _to_webhook(step: Step[Notify], title: str, text: str) -> None:
    name = step.options["url_env"]
    url = os.environ.get(name, "")
    if not url.startswith(("https://", "http://")):
        step.fail_once(f"${name} does not hold a webhook's address")
        return

    def send() -> None:
        from hookc_runtime.base import web
        from hookc_runtime.records import log

        try:
            response = web.request(
                url, *_webhook_request(url, title, text), is_forked=hasattr(os, "fork")
            )
            cause = "" if 200 <= response.status < 300 else f"answered {response.failure()}"
        except OSError as error:
            cause = f"could not be reached: {error}"
        if cause:  # the hook has answered by now, so it goes to the log and to the next run
            path = urlsplit(url).path
            cause = redact(cause, [re.escape(path)] if len(path) > 1 else [])[:300]
            state.save(_failure(step), f"the webhook in ${name} {cause}")
            late = Answer()
            late.errors.append(f"{step.name}: the webhook in ${name} {cause}")
            origin = log.Origin(
                step.call.agent.name, step.rules.project.root, step.rules.scope, step.rules.options
            )
            log.record_run(step.call.event, step.call, origin, late, 0)

    earlier = state.load(_failure(step), str)
    if earlier:
        state.forget(_failure(step))
        step.warn_once(f"last time, {earlier}")
    process.detach(send)


def _failure(step: Step[Notify]) -> str:
    return "webhooks/" + system.short_hash(step.key)


def _webhook_request(url: str, title: str, text: str) -> tuple[Json | bytes, dict[str, str]]:
    service, whole = _service(url), f"{title}\n{text}"
    if service == "discord":
        fitting = whole.encode("utf-16-le", "replace")[: 2 * _DISCORD_LIMIT]
        return {
            "content": fitting.decode("utf-16-le", "ignore"),
            "allowed_mentions": {"parse": []},
        }, {}
    if service == "slack":
        return {"text": html.escape(whole, quote=False)}, {}
    encoded = base64.b64encode(title.encode(errors="replace")).decode()
    is_plain = title.isascii() and title.isprintable()
    return text.encode(errors="replace"), {"Title": title if is_plain else f"=?UTF-8?B?{encoded}?="}


def _service(url: str) -> str:
    """By the host. A relay on another host is known by the exact shape of the service's path."""
    host, path = f".{urlsplit(url).hostname}", urlsplit(url).path
    if host.endswith((".discord.com", ".discordapp.com")):
        return "slack" if path.endswith("/slack") else "discord"
    if host.endswith((".slack.com", ".slack-gov.com")) or re.fullmatch(
        r"/services/T\w*/B\w*/\w+", path
    ):
        return "slack"
    return "discord" if re.fullmatch(r"/api/webhooks/\d+/[\w-]+", path) else "ntfy"
