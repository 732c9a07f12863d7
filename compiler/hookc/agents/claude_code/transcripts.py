"""Claude Code's transcripts: undocumented JSON Lines, read as a stream and with tolerance."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import frozen

from hookc.agents.claude_code.places import config_folder, transcript_folder_name
from hookc_runtime.agents.claude_code.transcript import result_text

Json = dict[str, Any]


def transcripts_of(project: Path | None) -> list[Path]:
    """Those of the project, its subfolders and its subagents, or all. The oldest comes first."""
    name = transcript_folder_name(project) if project else ""
    found: list[Path] = []
    # The client shortens a long name, and adds a hash.
    for folder in (config_folder() / "projects").glob(name[:200] + "*"):
        files = list(folder.rglob("*.jsonl"))
        if project and folder.name != name:  # a subfolder, or only a similar name
            files = [file for file in files if _began_in(file, project)]
        found += files
    return sorted(found, key=lambda file: file.stat().st_mtime)


def _began_in(transcript: Path, project: Path) -> bool:
    cwd = next((record["cwd"] for record in records(transcript, b'"cwd"') if "cwd" in record), "")
    return Path(str(cwd)).is_relative_to(project)


def records(transcript: Path, containing: bytes = b"") -> Iterator[Json]:
    """Lines without `containing` are not parsed. A line that is cut off is stepped over."""
    with transcript.open("rb", buffering=2**18) as file:
        for line in file:
            if containing in line:
                try:
                    record = json.loads(line)
                except (ValueError, RecursionError):
                    continue
                if isinstance(record, dict):
                    yield record


def blocks_of(record: Json) -> list[Json]:
    """The content of a `user` or `assistant` record."""
    message = record.get("message")
    if record.get("type") not in ("user", "assistant") or not isinstance(message, dict):
        return []
    content = message.get("content")
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return [b for b in content if isinstance(b, dict)] if isinstance(content, list) else []


def _call_in(block: Json, record: Json) -> Json | None:
    """The payload that a PreToolUse hook got, if the block is a call."""
    if block.get("type") != "tool_use" or not isinstance(block.get("input"), dict):
        return None
    return {"cwd": record.get("cwd"), "tool_name": block.get("name"), "tool_input": block["input"]}


def tool_calls(transcript: Path, since: str = "") -> Iterator[tuple[str, str, Json]]:
    """Each call's id, the branch recorded for it, and its payload. It parses no other line."""
    for record in records(transcript, b'"tool_use"'):
        for block in blocks_of(record) if str(record.get("timestamp", since)) >= since else ():
            if call := _call_in(block, record):
                yield str(block.get("id") or ""), str(record.get("gitBranch") or ""), call


def events_in(transcript: Path) -> Iterator[tuple[str, str, Json, Json]]:
    """Each prompt, call and result as hooks got it: its event, id, payload and record."""
    running: dict[str, Json] = {}
    for record in records(transcript, b'"message"'):
        for block in blocks_of(record):
            kind, start = block.get("type"), {"cwd": record.get("cwd")}
            if call := _call_in(block, record):
                own_id = str(block.get("id") or "")
                running[own_id] = call
                yield "PreToolUse", own_id, call, record
            elif kind == "tool_result" and (
                call := running.pop(str(block.get("tool_use_id")), None)
            ):
                event = "PostToolUseFailure" if block.get("is_error") else "PostToolUse"
                payload = {**call, **start, "tool_response": record.get("toolUseResult")}
                yield event, "", payload, record
            elif kind == "text" and record["type"] == "user":
                if not (record.get("isMeta") or record.get("isCompactSummary")):
                    yield "UserPromptSubmit", "", {**start, "prompt": block.get("text")}, record


@frozen
class HookRun:
    event: str
    command: str
    milliseconds: float | None
    failed: bool


@frozen
class Injection:
    event: str
    text: str


def hook_activity(transcript: Path) -> Iterator[HookRun | Injection]:
    for record in records(transcript, b"hook_"):
        attachment = record.get("attachment")
        if record.get("subtype") == "stop_hook_summary":
            for info in _list(record.get("hookInfos")):
                if isinstance(info, dict):
                    yield HookRun("Stop", str(info.get("command", "")), _number(info), False)
        elif isinstance(attachment, dict) and str(attachment.get("type")).startswith("hook_"):
            yield from _from_attachment(attachment)


def _from_attachment(attachment: Json) -> Iterator[HookRun | Injection]:
    kind, content = attachment["type"], attachment.get("content")
    event = str(attachment.get("hookEvent") or attachment.get("hookName", "")).partition(":")[0]
    if kind == "hook_additional_context":
        yield from (Injection(event, str(text)) for text in _list(content))
        return
    if kind == "hook_success" and content and event in ("SessionStart", "UserPromptSubmit"):
        yield Injection(event, str(content))  # there, plain output reaches the model
    failed = kind in ("hook_non_blocking_error", "hook_error_during_execution", "hook_cancelled")
    blocking = attachment.get("blockingError")
    command = (blocking if isinstance(blocking, dict) else attachment).get("command")
    # Stop's runs are counted from its summary, which lists the silent ones too.
    if failed or (kind in ("hook_success", "hook_blocking_error") and event != "Stop"):
        yield HookRun(
            event, str(command or attachment.get("hookName")), _number(attachment), failed
        )


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _number(record: Json) -> float | None:
    value = record.get("durationMs")
    return value if isinstance(value, int | float) else None


def pieces_of(transcript: Path) -> Iterator[tuple[str, dict[str, object], str]]:
    """Each piece of the conversation: its kind, its attributes and its text."""
    for record in records(transcript, b'"message"'):
        when = {"time": record["timestamp"]} if "timestamp" in record else {}
        for block in blocks_of(record):
            kind = block.get("type")
            if kind == "text":
                speaker = "note" if record.get("isMeta") else "prompt"
                yield (
                    speaker if record["type"] == "user" else "reply",
                    when,
                    str(block.get("text", "")),
                )
            elif kind == "thinking" and block.get("thinking"):
                yield "thinking", when, str(block["thinking"])
            elif kind == "tool_use":
                given = json.dumps(block.get("input"), indent=2, ensure_ascii=False)
                yield "tool_call", {"name": block.get("name"), "id": block.get("id"), **when}, given
            elif kind == "tool_result":
                error = {"error": "true"} if block.get("is_error") else {}
                yield (
                    "tool_result",
                    {"id": block.get("tool_use_id"), **error, **when},
                    result_text(block),
                )
