"""One hook run: payload in, answer out, a line in the log."""

from __future__ import annotations

import sys
import time

from hookc_runtime.agents.hosts import OWN_ENTRIES, agent_named, as_host, caller_of
from hookc_runtime.base import jsonio, paths, state, system
from hookc_runtime.engine.stages import decide
from hookc_runtime.matching.facts import Facts
from hookc_runtime.matching.rules import RuleSet
from hookc_runtime.model.answer import UNATTENDED, withheld
from hookc_runtime.records import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.answer import Answer
    from hookc_runtime.model.call import Agent

MAX_PAYLOAD = 64 * 2**20
# The launcher takes any other exit status for a failure, 0 included: an emptied file gives 0.
ANSWERED = 80
_FOR_THE_FILTER = b'{"hookc_texts":'  # how a plugin's payload starts


def main(folder: str, name: str, event: str, on_error: str, save_cache: Callable[[], None]) -> None:
    started = time.perf_counter() - time.process_time()
    folder = paths.absolute("/" if folder[:1] == "/" else system.os.getcwd(), folder)
    agent, call, rules = agent_named(name), None, None
    answer, origin = _new_answer(agent, event), log.Origin(name, agent.started_in())
    raw = b""
    try:
        raw = _read_payload()
        if raw.startswith(_FOR_THE_FILTER):
            _filter(_parse(raw), folder, agent, save_cache)
        rules = RuleSet.load(folder, agent.started_in(), personal=name == "claude")
        origin = log.Origin(name, rules.project.root, rules.scope, rules.options)
        origin.policy, data = rules.policy, _parse(raw)
        if (caller := caller_of(name, data)) != name:
            if name == "claude" and rules.has_own_entries(OWN_ENTRIES.get(caller, caller)):
                sys.stdout.write("{}\n")  # so that each rule fires once
                sys.stdout.flush()
                system.os._exit(ANSWERED)
            agent = as_host(caller, name)
            answer, origin.agent = _new_answer(agent, event), agent.name
        call = agent.parse(event, data, rules.project.root, raw)
        facts = Facts(call, rules.project, rules.id)
        facts.has_filter = agent.has_filter(call, rules.scope)
        decide(facts, rules, answer, dry=call.is_probe)
        if facts.has_filter and event == "PostToolUse" and answer.is_searched:
            answer.receipt = f"hookc:searched:{rules.scope}"
    except Exception as error:
        guarded = rules is None or call is None or rules.guards(call)
        guarded = guarded and not (rules is None and _is_a_way_out(agent, event, raw, folder))
        answer.fail("hookc", error, on_error if guarded else "ignore")
        if event == "PostToolUse" and call is None and rules and rules.secrets.get("masks"):
            answer.result = withheld(error)
    if call and call.is_probe:
        answer.say("warn", "hookc", "probe answered")
    output, errors, status = agent.render(event, call, answer)
    sys.stdout.buffer.write(output.encode())
    sys.stdout.flush()
    sys.stderr.buffer.write(errors.encode("utf-8", "replace"))
    sys.stderr.flush()
    try:
        if not (call and call.is_probe):
            log.record_run(
                call.event if call else event, call, origin, answer, time.perf_counter() - started
            )
        if system.size_of(state.path_of(log.SETTLED)) > log.MAX_SETTLED:
            from hookc_runtime.records.tally import fold

            fold()
        save_cache()
    finally:
        system.os._exit(ANSWERED + status)  # skips the interpreter's slow shutdown


def _is_a_way_out(agent: Agent, event: str, raw: bytes, folder: str) -> bool:
    try:
        from hookc_runtime.engine.conflicts import leads_out_of_a_conflict

        return leads_out_of_a_conflict(agent.parse(event, _parse(raw), folder), folder)
    except Exception:
        return False


def _filter(data: Json, folder: str, agent: Agent, save_cache: Callable[[], None]) -> None:
    """Answers, and ends the process. The plugin withholds the texts unless it gets `masked`."""
    from hookc_runtime.engine.text_filter import masked_texts
    from hookc_runtime.repo.project import Project

    try:
        rules = RuleSet.load(folder, agent.started_in(), personal=agent.name == "claude")
    except ValueError:
        rules = None
    project = rules.project if rules else Project(agent.started_in() or system.os.getcwd())
    facts = Facts(agent.parse("PostToolUse", data, project.root), project)
    sys.stdout.write(jsonio.dumps({"masked": masked_texts(data["hookc_texts"], facts, rules)}))
    sys.stdout.flush()
    save_cache()
    system.os._exit(ANSWERED)


def _new_answer(agent: Agent, event: str) -> Answer:
    answer = agent.new_answer(event)
    if system.getenv("HOOKC_UNATTENDED") not in (None, "", "0", "false"):
        answer.can_ask, answer.instead_of_asking = False, UNATTENDED
    return answer


def _read_payload() -> bytes:
    """The launcher has read the start of it, and passes that in the environment."""
    head = (system.getenv("HOOKC_PAYLOAD") or "").encode("utf-8", "surrogateescape")
    chunks, size = [head], len(head)
    while chunk := sys.stdin.buffer.read1(2**20):  # type: ignore[union-attr]
        if size <= MAX_PAYLOAD:
            chunks.append(chunk)
        size += len(chunk)
    return b"".join(chunks)


def _parse(raw: bytes) -> dict[str, object]:
    if len(raw) > MAX_PAYLOAD:
        raise ValueError(f"the payload is larger than {MAX_PAYLOAD >> 20} MB")
    try:
        data = jsonio.loads(raw.decode("utf-8", "surrogateescape").removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the payload is not JSON: {error}") from None
    if not isinstance(data, dict):
        raise ValueError("the payload is not a JSON object")
    return data
