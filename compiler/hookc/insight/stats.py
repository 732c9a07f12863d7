"""Figures for each rule, from hookc's log, and for each hook, from the client's transcripts."""

import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from attrs import define, field

from hookc.agents.claude_code.transcripts import HookRun, hook_activity
from hookc.agents.settings import launched_folder
from hookc.language.model import Json
from hookc_runtime.secrets.redact import redact

SILENT_RUNS = (
    "Only Claude Code's transcripts are read. "
    "Apart from Stop's, a hook that prints nothing leaves no record in a transcript."
)
COUNTS = (
    "fired",
    "blocked",
    "would_block",
    "asked",
    "approved",
    "overridden",
    "excepted",
    "given_up",
)
_ANSWERS = {"deny": "blocked", "ask": "asked"}
_TOP_TEXTS = 10
_MAX_DISTINCT = 20_000


@define
class _Tally:
    runs: int = 0
    bad: int = 0
    size: int = 0
    times: "array[float]" = field(factory=lambda: array("f"))

    def timing(self) -> Json:
        return {"median_ms": percentile(self.times, 50), "p95_ms": percentile(self.times, 95)}


def percentile(values: Sequence[float], rank: int) -> float | None:
    """By nearest rank, so that it is always a value that was seen."""
    return round(sorted(values)[math.ceil(len(values) * rank / 100) - 1], 2) if values else None


def _outcomes(record: Json) -> Iterator[tuple[str, str]]:
    """Each rule's name, with each of COUNTS that it adds to."""
    yield from ((name, "approved") for name in record.get("approved", []))
    for rule in record.get("rules", []):
        spared = rule.get("spared")
        holding = {
            "fired": spared in (None, "audit"),
            "blocked": rule["blocked"],
            "would_block": spared == "audit" and rule.get("would") in ("deny", "ask"),
            "asked": record["decision"] == "ask"
            and rule.get("asked", rule.get("action") == "ask" and not spared),
            "overridden": spared == "override",
            "excepted": spared in ("exception", "disabled"),
            "given_up": rule.get("gave_up"),
        }
        yield from ((rule["name"], key) for key, holds in holding.items() if holds)


def _of_the_run(record: Json, outcomes: list[tuple[str, str]]) -> set[str]:
    """A run counts once, however many rules had a part, and as blocked or asked by its answer."""
    keys = {key for _, key in outcomes} - {*_ANSWERS.values()}
    return keys | {key for answer, key in _ANSWERS.items() if record["decision"] == answer}


def _interruptions(
    calls: int, stopped: int, causes: Counter[str], by_rule: dict[str, Counter[str]]
) -> Json:
    return {
        "calls": calls,
        "interrupted": stopped,
        "per_100_calls": round(100 * stopped / calls, 1) if calls else None,
        "rules": [
            {
                "name": name,
                "interrupted": number,
                "approved_anyway": by_rule[name]["approved"] + by_rule[name]["overridden"],
            }
            for name, number in causes.most_common()
        ],
    }


def _repository(record: Json) -> str:
    """One name for the ssh and the https address."""
    address = str(record.get("repo") or record["project"]).rpartition("://")[2]
    return re.sub(r"^([^/:]{2,}):(?!\d+/)", r"\1/", address).rstrip("/").removesuffix(".git")


def log_stats(records: Iterable[Json | None], rule_names: list[str]) -> Json:
    rules: dict[str, _Tally] = defaultdict(_Tally)
    events: dict[str, _Tally] = defaultdict(_Tally)
    settled: Counter[str] = Counter()
    stopped, causes = 0, Counter[str]()
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for record in filter(None, records):
        event = events[record["event"]]
        names = {
            "agent": str(record["agent"]),
            "repo": _repository(record),
            "day": record["time"][:10],
        }
        groups = [counts[kind][name] for kind, name in names.items()]
        for group in groups:
            group["runs"] += record["count"] if record["kind"] != "run" else 1
        if record["kind"] != "run":
            settled[record["event"]] += record["count"]
            continue
        event.runs += 1
        event.bad += bool(record["errors"])
        event.size += record["bytes"]
        event.times.append(record["ms"])
        outcomes = [*_outcomes(record)]
        for name, key in outcomes:
            counts["name"][name][key] += 1
        totals = _of_the_run(record, outcomes)
        for group in groups:
            group.update(totals)
        if record["event"] == "PreToolUse" and record["decision"] in _ANSWERS:
            stopped += 1
            causes.update({name for name, key in outcomes if key == _ANSWERS[record["decision"]]})
        for fired in (one for one in record["rules"] if "spared" not in one):
            rules[fired["name"]].size += fired["bytes"]
            rules[fired["name"]].times.append(fired["ms"])

    def rows(kind: str, keys: tuple[str, ...]) -> list[Json]:
        return [
            {kind: n, **{key: own[key] for key in keys}} for n, own in sorted(counts[kind].items())
        ]

    calls = events.get("PreToolUse", _Tally()).runs + settled["PreToolUse"]
    return {
        "interruptions": _interruptions(calls, stopped, causes, counts["name"]),
        "runs": sum(event.runs for event in events.values()) + settled.total(),
        "settled_by_launcher": settled.total(),
        **{kind + "s": rows(kind, ("runs", *COUNTS[1:])) for kind in ("agent", "repo", "day")},
        "events": [
            {
                "event": name,
                "runs": e.runs + settled[name],
                "settled_by_launcher": settled[name],
                "errors": e.bad,
                **e.timing(),
                "bytes": e.size,
            }
            for name, e in sorted(events.items())
        ],
        "rules": [
            {**row, **rules[row["name"]].timing(), "bytes": rules[row["name"]].size}
            for row in sorted(rows("name", COUNTS), key=lambda row: -row["fired"])
        ],
        "never_fired": [name for name in rule_names if name not in counts["name"]],
    }


def transcript_stats(transcripts: Iterable[Path], extra: list[str]) -> Json:
    hooks: dict[tuple[str, str], _Tally] = defaultdict(_Tally)
    texts: dict[int, list[int]] = {}  # by hash: times and size. Only a sample of each text is kept.
    samples: dict[int, str] = {}
    runs: Counter[str] = Counter()
    injected = 0
    for transcript in transcripts:
        is_subagent = transcript.parent.name == "subagents"
        conversation = transcript.parent.parent.name if is_subagent else transcript.stem
        runs[conversation] += 0
        for item in hook_activity(transcript):
            if isinstance(item, HookRun):
                hook = hooks[item.event, item.command]
                hook.runs += 1
                hook.bad += item.failed
                hook.times.extend([] if item.milliseconds is None else [item.milliseconds])
                runs[conversation] += 1
                continue
            key = hash(item.text)
            if key not in texts:
                texts[key], samples[key] = (
                    [0, len(item.text.encode(errors="replace"))],
                    item.text[:400],
                )
            texts[key][0] += 1
            injected += texts[key][1]
            if len(texts) > _MAX_DISTINCT:
                for light in sorted(texts, key=lambda k: math.prod(texts[k]))[: _MAX_DISTINCT // 2]:
                    del texts[light], samples[light]
    heaviest = sorted(texts, key=lambda key: -math.prod(texts[key]))[:_TOP_TEXTS]
    return {
        "note": SILENT_RUNS,
        "conversations": len(runs),
        "runs": runs.total(),
        "median_runs_per_conversation": percentile(list(runs.values()), 50),
        "most_runs_in_a_conversation": max(runs.values(), default=0),
        "bytes": injected,
        "hooks": [
            {
                "event": event,
                "command": _named(command, extra),
                "runs": h.runs,
                "errors": h.bad,
                **h.timing(),
                "total_ms": round(sum(h.times)),
            }
            for (event, command), h in sorted(hooks.items(), key=lambda item: -item[1].runs)
        ],
        "texts": [
            {
                "text": redact(samples[key], extra)[:200],
                "times": texts[key][0],
                "bytes": math.prod(texts[key]),
                "percent": round(100 * math.prod(texts[key]) / max(injected, 1), 1),
            }
            for key in heaviest
        ],
    }


def _named(command: str, extra: list[str]) -> str:
    folder = launched_folder(command).strip("'\"")
    return folder.rpartition("/")[2] if folder else redact(command, extra)
