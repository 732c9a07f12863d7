"""One hook run: payload in, answer out, a line in the log."""

from __future__ import annotations

import sys
import time

from hookc_runtime import jsonio, log, system
from hookc_runtime.answer import Answer
from hookc_runtime.engine import decide
from hookc_runtime.payload import Call
from hookc_runtime.reply import reply
from hookc_runtime.rules import RuleSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAX_PAYLOAD = 64 * 2**20
# The launcher takes any other exit status for a failure, 0 included: an emptied file gives 0.
ANSWERED = 80


def main(arguments: list[str], save_cache: Callable[[], None]) -> None:
    started = time.perf_counter() - time.process_time()
    folder, event, on_error = arguments
    answer, call, rules = Answer(), None, None
    try:
        raw = _read_payload()
        rules = RuleSet.load(folder.replace("\\", "/"))
        call = Call(event, _parse(raw), rules.project, raw)
        decide(call, rules, answer, dry=call.is_probe)
    except Exception as error:
        guarded = rules is None or call is None or rules.guards(call)
        answer.fail("hookc", error, on_error if guarded else "ignore")
    if call and call.is_probe:
        answer.say("warn", "hookc", "probe answered")
    output, errors, status = reply(event, rules.events.get(event) if rules else None, answer)
    sys.stdout.buffer.write(output.encode())
    sys.stdout.flush()
    sys.stderr.buffer.write(errors.encode("utf-8", "replace"))
    sys.stderr.flush()
    try:
        if not (call and call.is_probe):
            log.record_run(event, call, rules, answer, time.perf_counter() - started)
        save_cache()
    finally:
        system.os._exit(ANSWERED + status)  # skips the interpreter's slow shutdown


def _read_payload() -> bytes:
    """The launcher has read the start of it, and passes that in the environment."""
    head = (system.getenv("HOOKC_PAYLOAD") or "").encode("utf-8", "surrogateescape")
    chunks, size = [head], len(head)
    while chunk := sys.stdin.buffer.read1(2**20):  # type: ignore[union-attr]
        size += len(chunk)
        if size <= MAX_PAYLOAD:
            chunks.append(chunk)
    if size > MAX_PAYLOAD:
        raise ValueError(f"the payload is larger than {MAX_PAYLOAD >> 20} MB")
    return b"".join(chunks)


def _parse(raw: bytes) -> dict[str, object]:
    try:
        data = jsonio.loads(raw.decode("utf-8", "surrogateescape").removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the payload is not JSON: {error}") from None
    if not isinstance(data, dict):
        raise ValueError("the payload is not a JSON object")
    return data
