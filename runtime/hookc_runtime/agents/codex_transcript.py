"""What Codex writes to its transcript, and tells no hook."""

from __future__ import annotations

import time

from hookc_runtime.base import jsonio, system

_TAIL = 4 * 2**20  # the record holds the command's output too
_SECONDS = 0.3  # Codex writes the record beside the hook's start, nearly always before it


def exit_code_in(transcript: str, call_id: str) -> int | None:
    """None if that is not known. The format is undocumented, so nothing else may pass for it."""
    deadline = time.monotonic() + _SECONDS
    while call_id and (lines := _lines_with(transcript, call_id.encode())):
        for line in reversed(lines):
            try:
                item = jsonio.loads(line.decode())["payload"]["item"]
                if (item["type"], item["id"]) == ("CommandExecution", call_id):
                    return item["exit_code"] if type(item["exit_code"]) is int else None
            except (ValueError, LookupError, TypeError):
                continue
        if time.monotonic() > deadline:
            break
        time.sleep(0.02)
    return None


def _lines_with(path: str, wanted: bytes) -> list[bytes]:
    try:
        with open(path, "rb") as file:
            file.seek(max(system.size_of(path) - _TAIL, 0))
            return [line for line in file if wanted in line]
    except (OSError, ValueError):
        return []


def results_in(transcript: str, start: int) -> tuple[list[str], int]:
    """The tools' results from that byte on, and where the last whole record ends."""
    texts: list[str] = []
    try:
        with open(transcript, "rb") as file:
            file.seek(start)
            for line in (line for line in file if line.endswith(b"\n")):
                start += len(line)
                if b'_call_output"' in line:
                    texts.append("\n".join(jsonio.texts_in(jsonio.loads(line.decode()))))
    except (OSError, ValueError):
        pass  # the format is undocumented
    return texts, start
