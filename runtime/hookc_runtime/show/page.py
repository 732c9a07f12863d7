"""Lays a story out, so that it fits on one screen."""

from __future__ import annotations

import time

from hookc_runtime.base.times import time_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.show.styles import Plain

    Items = Iterator[list[str]]

_MOST_ITEMS, _MOST_FILES, _MOST_NAMES, _MOST_LINES = 10, 20, 5, 5
_WIDTH = 120  # of a list of names
_BY = {"hookc": "run by hookc", "agent": "run by the agent", "memory": "earlier, on the same files"}


def turn_line(head: Json, style: Plain) -> str:
    prompt = "(prompt not seen)" if head["prompt"] is None else style.name(head["prompt"][:70])
    return f"{head['id']}  {_local(head['time'])}  {style.name(head['agent'] or '?')}  {prompt}"


def _local(moment: str) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(time_at(moment)))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class Page:
    def __init__(self, story: Json, style: Plain) -> None:
        self._story, self._style = story, style

    def lines(self) -> list[str]:
        story = self._story
        return [
            *self._head(),
            *self._section("Needs attention", self._attention(), most=100),
            *self._section(f"Files: {_totals(story['files'])}", self._files(), _MOST_FILES + 2),
            *self._section("Commits", self._commits()),
            *self._section("Checks", self._checks()),
            *self._section("Denied or asked about", self._stopped()),
            *self._section("Not known", self._unknown()),
            *self._section("To take it back", self._undo()),
        ]

    def _section(self, title: str, items: Items, most: int = _MOST_ITEMS) -> list[str]:
        found, style = [*items], self._style
        if len(found) > most:
            found[most:] = [style.item(f"and {len(found) - most:,} more, which --json has")]
        lines = [line for item in found for line in item]
        return [*style.title(title, title == "Needs attention"), *lines] if lines else []

    def _head(self) -> list[str]:
        story, style = self._story, self._style
        if "id" not in story:
            turns = (style.item(turn_line(head, style)) for head in story["turns"])
            return self._section(_counted(len(story["turns"]), "turn"), turns)[1:]
        seconds = round(story["seconds"] or 0)
        took = f"{seconds // 60} min {seconds % 60} s" if seconds >= 60 else f"{seconds} s"
        facts = [style.name(story["agent"] or "agent not known"), _local(story["time"])]
        facts.append("no end was seen" if story["seconds"] is None else f"took {took}")
        title = style.title(f"Turn {story['id']}: {', '.join(facts)}")[1]
        return [title, *(style.quote(_first(story["prompt"])) if story["prompt"] else [])]

    def _names(self, names: list[str]) -> str:
        names, total = names[:_MOST_NAMES], len(names)
        while names[1:] and len(", ".join(names)) > _WIDTH:
            names.pop()
        shown, more = ", ".join(map(self._style.name, names)), total - len(names)
        return f"{shown} and {more:,} more" if more > 0 else shown

    def _details(self, text: str) -> list[str]:
        return [self._style.name(line.strip()) for line in _first(text).split("\n") if line.strip()]

    def _attention(self) -> Items:
        story, style = self._story, self._style
        if names := [loss["path"] for loss in story["losses"] if not loss["has_copy"]]:
            yield style.item(f"Lost, and there is no copy: {self._names(names)}")
        if names := [loss["path"] for loss in story["losses"] if loss["has_copy"]]:
            ways = [f"To bring it back: {style.command(one)}" for one in story["restore"]]
            yield style.item(f"Lost, and hookc has a copy: {self._names(names)}", ways)
        for said in story["weakened"][:_MOST_NAMES]:
            text = f"Tests or checks were weakened ({style.name(said['rule'])})"
            yield style.item(text, self._details(said["text"].partition(":\n")[2] or said["text"]))
        yield from self._open_checks()
        if story["leaked"]:
            yield style.item(f"A secret reached the model: {self._names(story['leaked'])}")
        for one in story["lifted"][:_MOST_NAMES]:
            text = f"{style.name(one['rule'])} was lifted for {style.name(one['call'])}"
            yield style.item(text, self._details(one["reason"]))
        for error in story["errors"][:_MOST_NAMES]:
            yield style.item(f"A rule could not run: {style.name(error)}")

    def _open_checks(self) -> Items:
        story, style = self._story, self._style
        unpassed = [one for one in story["checks"] if not one["passed"] and not one["is_old"]]
        for check in unpassed[:_MOST_NAMES]:
            verdict = "still fails" if check["passed"] is False else "never ran to its end"
            if check["files_changed_afterwards"]:
                verdict = "did not pass, and has not run since the files changed"
            yield style.item(f"{style.command(check['command'])} {verdict}")
        if names := [] if unpassed else [one["rule"] for one in story["given_up"]]:
            yield style.item(f"The agent stopped while this still stood: {self._names(names)}")
        is_cut_short = story["has_log"] and story["turns"][-1]["seconds"] is None
        is_checked = any(not check["files_changed_afterwards"] for check in story["checks"])
        if story["files"] and is_cut_short and not (is_checked or unpassed):
            yield style.item("The checks never ran on these files, since no stop was seen")

    def _files(self) -> Items:
        story, style = self._story, self._style
        rows = story["files"]
        if len(rows) > _MOST_FILES:
            for folder, own in _by_folder(rows).items():
                yield style.item(f"{style.name(folder)}  {_totals(own)}")
        else:
            yield from (style.item(self._file(row)) for row in rows)
        if story["ignored"]:
            names = [*_by_folder([{"path": name} for name in story["ignored"]], _MOST_NAMES)]
            count = _counted(len(story["ignored"]), "file")
            yield style.item(f"and {count} that git ignores: {self._names(names)}")
        elif story["has_journal"] and not rows:
            yield style.item("It changed none.")

    def _file(self, row: Json) -> str:
        name = self._style.name(row["path"])
        if row["change"] == "moved":
            return f"{name}  moved from {self._style.name(row['source'])}"
        lines = "no text" if row["added"] is None else f"+{row['added']:,} -{row['removed']:,}"
        return f"{name}  {lines}" + {"added": ", new", "deleted": ", deleted"}.get(
            row["change"], ""
        )

    def _commits(self) -> Items:
        for commit in self._story["commits"]:
            doubt = "" if commit["is_sure"] else " (during its call, and perhaps someone else's)"
            yield self._style.item(f"{commit['id'][:7]} {self._style.name(commit['title'])}{doubt}")

    def _checks(self) -> Items:
        story, style = self._story, self._style
        for check in story["checks"]:
            verdict = {True: "passed", False: "failed", None: "has not passed"}[check["passed"]]
            verdict += " as it did before" * check["is_old"]
            where = f" in {style.name(check['folder'])}" if check["folder"] != "." else ""
            by = "" if check["passed"] is None else ", " + _BY[check["by"]]
            after = ". Files changed afterwards" * check["files_changed_afterwards"]
            labels = {"new": "new" if check["by"] == "hookc" else "failing", "old": "old"}
            tests = [f"{labels[key]}: {self._names(check[key])}" for key in labels if check[key]]
            yield style.item(f"{style.name(check['command'])}{where} {verdict}{by}{after}", tests)
        if story["files"] and story["has_log"] and not story["checks"]:
            yield style.item("None ran.")

    def _stopped(self) -> Items:
        style, groups = self._style, dict[str, list["Json"]]()
        for one in self._story["stopped"]:
            if one["event"].endswith("Stop"):
                what = "held the stop"
            else:
                verdict = "asked, and approved" if one["approved"] else "asked"
                what = f"{'denied' if one['decision'] == 'deny' else verdict}: "
                what += style.name(one["call"] or one["event"])
            rules = self._names([said["rule"] for said in one["rules"]] or ["hookc"])
            groups.setdefault(f"{what} ({rules})", []).append(one)
        for text, same in groups.items():
            is_held = same[0]["event"].endswith("Stop")
            why = [self._details(said["text"])[:1] for said in same[0]["rules"] if is_held]
            times = f", {len(same):,} times" if same[1:] else ""
            yield style.item(text + times, [line for lines in why for line in lines])

    def _unknown(self) -> Items:
        story, style = self._story, self._style
        if story["in_doubt"]:
            yield style.item(
                f"Whether it, or someone else, changed {self._names(story['in_doubt'])}"
            )
        if story["unended"]:
            yield style.item(f"What these did, with no end seen: {self._names(story['unended'])}")
        if not story["has_journal"]:
            yield style.item("Which files changed. The `undo` pack would record that")
        if not story["has_log"]:
            yield style.item("The prompt, the checks and the decisions. The log has none of them")

    def _undo(self) -> Items:
        return (self._style.item(self._style.command(one)) for one in self._story["undo"])


def _first(text: str) -> str:
    lines = text.strip().splitlines()
    return "\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES))


def _totals(rows: list[Json]) -> str:
    added, removed = (sum(row[key] or 0 for row in rows) for key in ("added", "removed"))
    return f"{_counted(len(rows), 'file')}, +{added:,} -{removed:,}"


def _by_folder(rows: list[Json], most: int = _MOST_FILES) -> dict[str, list[Json]]:
    """By the deepest folders of which there are few enough."""
    groups: dict[str, list[Json]] = {}
    for depth in range(max(row["path"].count("/") for row in rows), -1, -1):
        groups = {}
        for row in rows:
            folder = "/".join(row["path"].split("/")[:-1][: depth or 1]) or "."
            groups.setdefault(row["path"] if len(rows) <= most else folder + "/", []).append(row)
        if len(groups) <= most:
            break
    return groups
