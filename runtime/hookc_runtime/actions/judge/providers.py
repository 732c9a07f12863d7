"""Asks a language model for a verdict, by Anthropic's API or an OpenAI-compatible one."""

from __future__ import annotations

import json
import os
import re
import time

from hookc_runtime.base import web
from hookc_runtime.secrets.redact import MARK, redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.options import Judge

_MAX_TOKENS = 8192  # a model's thinking counts too
_FINISHED = (None, "end_turn", "stop_sequence", "stop")
_SURELY_READ = 1000  # tokens; no server cuts a prompt to fewer
_NEVER_CUTTING = ("https://api.anthropic.com", "https://api.openai.com/v1")  # they refuse instead
_VERDICTS = ("allow", "deny", "ask")
_SCHEMA = {
    "type": "object",
    "properties": {
        "verdict": {"type": "string", "enum": list(_VERDICTS)},
        "reason": {"type": "string"},
    },
    "required": ["verdict", "reason"],
    "additionalProperties": False,
}


class NoVerdict(Exception):
    pass


def ask(options: Judge, instructions: str, material: str) -> tuple[str, str]:
    """The verdict and its reason."""
    key = os.environ.get(options.get("api_key_env", ""), "").strip()
    if "api_key_env" in options and not key:
        raise NoVerdict(f"${options['api_key_env']} is not set")
    base = options["base_url"].rstrip("/")
    question = {"role": "user", "content": material}
    deadline = time.monotonic() + options["timeout"]
    try:
        if options["provider"] == "anthropic":
            headers = {"anthropic-version": "2023-06-01", **({"x-api-key": key} if key else {})}
            body = {"max_tokens": _MAX_TOKENS, "system": instructions, "messages": [question]}
            url = base.removesuffix("/v1") + "/v1/messages"
            reply = _post(url, {"model": options["model"], **body}, headers, deadline, key)
            ending = reply.get("stop_reason")
            counts = [n for name, n in _usage(reply).items() if name.endswith("input_tokens")]
            text = "".join(block["text"] for block in reply["content"] if block["type"] == "text")
        else:
            shape = {"name": "verdict", "strict": True, "schema": _SCHEMA}
            body = {
                "model": options["model"],
                "messages": [{"role": "system", "content": instructions}, question],
                "response_format": {"type": "json_schema", "json_schema": shape},
            }
            url = base + ("/v1" if base.count("/") == 2 else "") + "/chat/completions"
            headers = {"Authorization": f"Bearer {key}"} if key else {}
            reply = _post(url, body, headers, deadline, key)
            ending = reply["choices"][0].get("finish_reason")
            counts = [_usage(reply).get("prompt_tokens", 0)]
            text = reply["choices"][0]["message"]["content"]
        if ending not in _FINISHED:
            raise NoVerdict(f"its answer is not whole: it ended with `{str(ending)[:40]}`")
        # Only a whole reply counts: one that quotes the call may quote a forged verdict.
        answer = json.loads(re.sub(r"^```(?:json)?|```$", "", text.strip()))
        verdict, reason = answer["verdict"].lower(), str(answer.get("reason", ""))[:1000]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise NoVerdict("its answer was malformed") from None
    if verdict not in _VERDICTS:
        raise NoVerdict("its answer was malformed")
    if verdict == "allow" and base not in _NEVER_CUTTING:
        _check_it_read_all(instructions + material, sum(counts))
    return verdict, reason.replace(key, MARK) if key else reason


def _usage(reply: Json) -> dict[str, int]:
    return {name: n for name, n in (reply.get("usage") or {}).items() if isinstance(n, int)}


def _check_it_read_all(prompt: str, reported: int) -> None:
    """Ollama cuts a prompt to its context, or to half of that, and says so only by its count."""
    if len(prompt.encode(errors="replace")) < _SURELY_READ * 2 and not reported:
        return
    fewest = len(re.findall(r"[^\W\d_]{1,12}|\d{1,3}|[^\w\s]{1,6}", prompt)) * 0.7
    at_a_limit = any(abs(reported - 2**power) <= 8 for power in range(10, 16))
    if (reported < fewest and fewest > _SURELY_READ / 2) or at_a_limit:
        read = f"reports reading only {reported:,} tokens" if reported else "does not count tokens"
        raise NoVerdict(f"the server {read}, and may have cut the call. Raise its context length")


def _post(url: str, body: Json, headers: dict[str, str], deadline: float, key: str) -> Json:
    pause = 0.25
    while True:
        try:
            response = web.request(url, body, headers, max(deadline - time.monotonic(), 0.01))
        except OSError as error:
            raise NoVerdict(f"the request failed: {error}") from None
        if response.status == 200:
            return dict(json.loads(response.body))
        if response.status == 400 and "response_format" in body:
            body = {key: value for key, value in body.items() if key != "response_format"}
            continue  # not every compatible server knows it
        wait = float(response.retry_after) if response.retry_after.isdecimal() else 0
        wait, pause = max(wait, pause), pause * 2
        if (response.status != 429 and response.status < 500) or time.monotonic() + wait > deadline:
            cause = redact(response.failure(), [re.escape(key)] if key else [])[:300]
            raise NoVerdict(f"the server answered {cause} (model {body['model']})")
        time.sleep(wait)
