"""A bounded digest of the end of a conversation, for the judge."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from hookc_runtime.base.jsonio import Json

_READ_BYTES = 4 * 2**20
MAX_DIGEST = 16_000
_MAX_ENTRY = 800


def digest(payload: Json, redacted: Callable[[str], str]) -> str:
    """The user's last request, then as many of the latest steps as fit."""

    def short(label: str, text: str, room: int = _MAX_ENTRY) -> str:
        text = redacted(text)
        cut = f"{text[: room // 2]} […] {text[-room // 2 :]}" if len(text) > room else text
        return f"{label}: {cut}"

    entries = list(
        _entries(str(payload.get("agent_transcript_path") or payload.get("transcript_path")))
    )
    requests = [t for label, t in entries if label == "user" and not t.startswith("Stop hook")]
    head = [short("user's request", text, 3000) for text in requests[-1:]]
    # The transcript lags behind, so the last message comes from the payload.
    kept = [short("agent's last message", str(payload.get("last_assistant_message", "")), 2000)]
    room = MAX_DIGEST - sum(map(len, head + kept))
    for label, text in reversed(entries):
        entry = short(label, text)
        room -= len(entry) + 1
        if room < 0:
            break
        kept.append(entry)
    return "\n".join([*head, *reversed(kept)])


def has_no_call(payload: Json, start: int) -> bool:
    """Whether the transcript has gone on from that byte, and with no tool call."""
    try:
        with open(str(payload.get("transcript_path")), "rb") as file:
            file.seek(start)
            text = file.read(_READ_BYTES)
    except (OSError, ValueError):
        return False
    return 0 < len(text) < _READ_BYTES and b'"tool_use"' not in text


def _entries(path: str) -> Iterator[tuple[str, str]]:
    try:
        with open(path, "rb") as file:
            file.seek(max(os.path.getsize(path) - _READ_BYTES, 0))
            lines = file.readlines()
    except (OSError, ValueError):
        return
    for line in lines:
        try:
            record = json.loads(line)
            speaker = {"user": "user", "assistant": "agent"}[record["type"]]
            content = record["message"]["content"]
            for block in [{"type": "text", "text": content}] if type(content) is str else content:
                yield from _entry(speaker, block, bool(record.get("isMeta")))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            continue  # another kind of record, or a line cut off


def _entry(speaker: str, block: Json, is_meta: bool) -> Iterator[tuple[str, str]]:
    if block["type"] == "text" and not is_meta:
        yield speaker, str(block["text"])
    elif block["type"] == "tool_use":
        yield f"call {block['name']}", "\n".join(f"{k}={v}" for k, v in block["input"].items())
    elif block["type"] == "tool_result":
        yield "error" if block.get("is_error") else "result", result_text(block)


def result_text(block: Json) -> str:
    content = block.get("content") or ""
    if not isinstance(content, list):
        return str(content)
    parts = [part for part in content if isinstance(part, dict)]
    return "\n".join(str(part.get("text", f"[{part.get('type')}]")) for part in parts)


def was_answered(payload: Json, since: str) -> bool:
    """Whether a call of this tool has got its result since that time, as from a dialog."""
    calls = set()
    try:
        with open(str(payload.get("transcript_path")), "rb") as file:
            file.seek(max(file.seek(0, 2) - 2 * 2**20, 0))
            lines = [line for line in file if b'"tool_use' in line]
    except OSError:
        return False
    for line in lines:
        try:
            record = json.loads(line)
            for block in record["message"]["content"]:
                if block.get("name") == payload.get("tool_name"):
                    calls.add(block["id"])
                elif block.get("tool_use_id") in calls and record["timestamp"] > since:
                    return True
        except (ValueError, LookupError, TypeError, AttributeError):
            continue
    return False
