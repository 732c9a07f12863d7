"""The figures as tables: in the terminal, or as one self-contained page with charts."""

import base64
import contextlib
import hashlib
from datetime import date
from pathlib import Path

import jinja2
from attrs import evolve, frozen

from hookc.insight.stats import COUNTS
from hookc.language.model import Json
from hookc.terminal import count, say, table
from hookc_runtime.base.text import printable

_TEMPLATES = Path(__file__).parent / "templates"
_TOP_CAUSES = 10
_TIMES = {"median_ms": "Median ms", "p95_ms": "95th % ms"}


@frozen
class Section:
    title: str
    note: str
    columns: dict[str, str]  # key -> heading
    rows: list[Json]
    bar: str = ""  # the key to chart

    def without_empty_columns(self) -> "Section":
        used = {key for row in self.rows for key in self.columns if row[key]} | {self.bar}
        return evolve(self, columns={k: title for k, title in self.columns.items() if k in used})

    def cells(self, row: Json) -> list[object]:
        return ["-" if row[key] is None else row[key] for key in self.columns]


def sections(stats: Json) -> list[Section]:
    return [section.without_empty_columns() for section in _sections(stats)]


def _interruptions(found: Json) -> Section:
    note = (
        f"{found['per_100_calls']:g} in 100 calls: {found['interrupted']:,} of "
        f"{count(found['calls'], 'call')} were denied or asked about."
        if found["calls"]
        else "No tool call was logged."
    )
    columns = {"name": "Rule", "interrupted": "Interrupted", "approved_anyway": "Approved anyway"}
    return Section("Interruptions", note, columns, found["rules"][:_TOP_CAUSES], "interrupted")


def _sections(stats: Json) -> list[Section]:
    settled = (
        f"{count(stats['runs'], 'run')}; {stats['settled_by_launcher']:,} settled by the "
        "launcher, with no Python."
    )
    events = {
        "event": "Event",
        "runs": "Runs",
        "settled_by_launcher": "Settled",
        "errors": "Errors",
    }
    counts = {key: key.replace("_", " ").capitalize() for key in COUNTS}
    rules = {"name": "Rule", **counts, **_TIMES, "bytes": "Context bytes"}
    del counts["fired"]
    groups = {
        "rule": Section(
            "Rules", "" if stats["rules"] else "None has fired.", rules, stats["rules"], "fired"
        ),
        "agent": Section(
            "Agents", "", {"agent": "Agent", "runs": "Runs", **counts}, stats["agents"], "runs"
        ),
        "repo": Section(
            "Repositories",
            "",
            {"repo": "Repository", "runs": "Runs", **counts},
            stats["repos"],
            "runs",
        ),
    }
    if "by" in stats:
        return [groups[stats["by"]]]
    found = [
        _interruptions(stats["interruptions"]),
        Section("Runs", settled, {**events, **_TIMES}, stats["events"], "runs"),
        groups["rule"],
    ]
    if stats["agents"]:
        found.append(groups["agent"])
    if len(stats["repos"]) > 1:
        found.append(groups["repo"])
    if stats["never_fired"]:
        found.append(Section("Never fired", ", ".join(stats["never_fired"]), {}, []))
    if seen := stats.get("transcripts"):
        note = (
            f"{count(seen['runs'], 'run')} in {count(seen['conversations'], 'conversation')}: "
            f"{seen['median_runs_per_conversation'] or 0} in the median one, "
            f"{seen['most_runs_in_a_conversation']:,} at most. Silent runs are missing. "
            + seen["note"]
        )
        hooks = {
            "event": "Event",
            "runs": "Runs",
            "errors": "Errors",
            **_TIMES,
            "total_ms": "Total ms",
            "command": "Hook",
        }
        texts = {"times": "Times", "bytes": "Bytes", "percent": "%", "text": "Text"}
        found += [
            Section("All hooks, from transcripts", note, hooks, seen["hooks"], "runs"),
            Section(
                "Texts injected most",
                f"{seen['bytes']:,} bytes in all.",
                texts,
                seen["texts"],
                "bytes",
            ),
        ]
    return found


def show_stats(stats: Json) -> None:
    for section in sections(stats):
        say((section.title, "bold"), f"  {section.note}".rstrip())
        if section.rows:
            table(
                [heading.upper() for heading in section.columns.values()],
                map(section.cells, section.rows),
            )
        say()


def stats_page(stats: Json, title: str) -> str:
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.filters["printable"] = printable
    source, script = (
        (_TEMPLATES / name).read_text("utf-8") for name in ("stats.html.j2", "sort.js")
    )
    return environment.from_string(source).render(
        title=title,
        sections=sections(stats),
        days=_placed(stats["days"]),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _placed(days: list[Json]) -> list[Json]:
    """Each with its distance from the first, so that a day with no run is a gap."""
    found = []
    for day in days:
        with contextlib.suppress(ValueError):
            found.append({**day, "place": date.fromisoformat(day["day"]).toordinal()})
    return [{**day, "place": day["place"] - found[0]["place"]} for day in found]
