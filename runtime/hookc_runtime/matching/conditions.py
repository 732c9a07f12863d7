"""The one table of conditions: how each is tested, and what a call must hold for it to match."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.matching.facts import values_at
from hookc_runtime.matching.sides import APPROVES, EXCUSES, STOPS, WITHHOLDS
from hookc_runtime.matching.text_patterns import any_matches, as_text
from hookc_runtime.model.hit import Hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.rule import Conditions, LinesKey, PathKey, Rule
    from hookc_runtime.repo.diffs import Found
    from hookc_runtime.shell.line import Command, File


class Trial:
    """One rule on one call, and at the lower levels on one simple command and one file."""

    def __init__(self, rule: Rule, facts: Facts, side: str) -> None:
        self.rule, self.facts, self.side = rule, facts, side
        self.command: Command | None = None
        self.file: File | None = None
        self.lines: list[Found] = []
        self.hit: Hit | None = None  # for a command that takes all the files at once


def _tool(keys: Conditions, _: str, trial: Trial) -> bool:
    return any(any_matches(keys["tool"], name) for name in trial.facts.call.names)


def _fields(keys: Conditions, _: str, trial: Trial) -> bool:
    return all(
        any(any_matches(patterns, as_text(v)) for v in values_at(trial.facts.call.payload, name))
        for name, patterns in keys["fields"].items()
    )


def _env(keys: Conditions, _: str, trial: Trial) -> bool:
    values = [(trial.facts.env(name), patterns) for name, patterns in keys["env"].items()]
    return all(value is not None and any_matches(patterns, value) for value, patterns in values)


def _content(keys: Conditions, _: str, trial: Trial) -> bool:
    texts = [text for use in trial.facts.call.files for text in use.texts]
    return any(any_matches(keys["content"], as_text(text)) for text in texts)


def _has_plan(keys: Conditions, _: str, trial: Trial) -> bool:
    return bool(keys["has_plan"] == trial.facts.has_plan())


def _secret(keys: Conditions, _: str, trial: Trial) -> bool:
    if "secret" in trial.facts.assumed:
        return bool(keys["secret"] == trial.facts.assumed["secret"])
    from hookc_runtime.matching.secrets import lines_with_secrets, spelled_out

    lines = lines_with_secrets(keys, trial.command, trial.file, trial.facts)
    trial.lines += lines
    return keys["secret"] == bool(lines or spelled_out(trial.facts))


def _writes_mask(keys: Conditions, _: str, trial: Trial) -> bool:
    from hookc_runtime.matching.secrets import writes_a_mask

    return keys["writes_mask"] == writes_a_mask(trial.facts)


def _prints_unmasked(keys: Conditions, _: str, trial: Trial) -> bool:
    from hookc_runtime.matching.printing import prints_unmasked

    found = trial.command is not None and prints_unmasked(trial.command, trial.facts)
    return keys["prints_unmasked"] == found


def _command(keys: Conditions, _: str, trial: Trial) -> bool:
    if trial.command is None:
        return False
    from hookc_runtime.matching.command_patterns import matching_form

    return matching_form(keys["command"], trial.command, trial.side) is not None


def _only_reads(keys: Conditions, _: str, trial: Trial) -> bool:
    from hookc_runtime.matching.writing import only_reads

    command, facts = trial.command, trial.facts
    is_sure = command is not None and not (facts.call.is_guess or command.opaque)
    return keys["only_reads"] == bool(is_sure and command and only_reads(command, facts))


def _opaque(keys: Conditions, _: str, trial: Trial) -> bool:
    line = trial.facts.line
    return line is not None and keys["opaque"] == line.opaque


def _others_stash(keys: Conditions, _: str, trial: Trial) -> bool:
    if "others_stash" in trial.facts.assumed:
        return bool(trial.facts.assumed["others_stash"] == keys["others_stash"])
    from hookc_runtime.matching.stashes import takes_others_stash

    return keys["others_stash"] == bool(
        trial.command and takes_others_stash(trial.command, trial.facts)
    )


def _path(keys: Conditions, key: PathKey, trial: Trial) -> bool:
    file, facts = trial.file, trial.facts
    if file is None:
        return False
    if key == "changed":
        from hookc_runtime.matching.changes import changes_for

        if file.path not in changes_for(keys, facts).paths:
            return False
    elif key == "deletes":
        from hookc_runtime.matching.whole_files import is_gone

        if not is_gone(file, facts):
            return False
    elif key not in file.uses:
        return False
    from hookc_runtime.matching.path_patterns import path_matches

    # An excuse or an approval must cover the file itself, not merely something beneath it.
    reach = key != "reads" and trial.side in (STOPS, WITHHOLDS)
    return path_matches(keys[key], file, facts.project, keys.get("in", ""), reach)


def _unchanged(keys: Conditions, key: PathKey, trial: Trial) -> bool:
    from hookc_runtime.matching.changes import changes_for
    from hookc_runtime.matching.path_patterns import path_matches

    facts, base = trial.facts, keys.get("in", "")
    files = changes_for(keys, facts, key).files
    return not any(path_matches(keys[key], file, facts.project, base, False) for file in files)


def _lines(keys: Conditions, key: LinesKey, trial: Trial) -> bool:
    if trial.file is None:
        return False
    from hookc_runtime.matching.line_conditions import picked_by

    picked = picked_by(keys, trial.facts)
    change = picked.changes.get(trial.file.path)
    if trial.side == WITHHOLDS and change and not change.is_known:
        return True
    found = picked.lines(key, keys, trial.file.path)
    trial.lines += found or []
    return found is not None


def _contains(keys: Conditions, _: str, trial: Trial) -> bool:
    """A file that is gone is excused. So is an unknown text, if the stop will show it."""
    from hookc_runtime.matching.whole_files import first_match, is_gone, text_of

    file = trial.file
    if file is None or is_gone(file, trial.facts):
        return file is not None and trial.side == EXCUSES
    text = text_of(file, trial.facts)
    if text is None:
        is_tried_later = "Stop" in trial.rule.get("events", ()) and bool(trial.facts.call.tool)
        return trial.side == WITHHOLDS or (trial.side == EXCUSES and is_tried_later)
    found = first_match(keys["contains"], file.path, text)
    trial.lines += [found] if found and DIFF_KEYS.isdisjoint(keys) else []
    return found is not None


def _staged(keys: Conditions, _: str, trial: Trial) -> bool:
    from hookc_runtime.matching.commits import staged_among

    may_be = trial.side in (STOPS, WITHHOLDS)
    return bool(trial.command and staged_among(keys, trial.command, trial.facts, may_be))


def _earlier(keys: Conditions, _: str, trial: Trial) -> bool:
    from hookc_runtime.matching import earlier as past

    earlier, facts, hit = keys["earlier"], trial.facts, Hit(trial.rule, trial.command, trial.file)
    is_done = None
    if trial.command and facts.line and not facts.call.is_guess:
        is_done = past.by_the_line_itself(
            earlier, trial.command, facts.line, lambda own, one: _meets(own, one, trial)
        )
    if past.was_done(earlier, hit, facts) if is_done is None else is_done:
        return True
    if trial.side == EXCUSES:
        undone = facts.whole.still_to_do.setdefault(trial.rule["name"], {})
        undone[past.still_to_do(earlier, hit, facts)] = None
    return trial.side in (STOPS, WITHHOLDS) and past.may_be_forgotten(earlier, facts)


def _meets(keys: Conditions, command: Command, outer: Trial) -> bool:
    trial = Trial(outer.rule, outer.facts, STOPS)
    trial.command = command
    if hold(CALL, keys, trial) and hold(COMMAND, keys, trial):
        for file in [None, *outer.facts.files_of(command)]:
            trial.file = file
            if hold(FILE, keys, trial):
                return True
    return False


def _succeeds(keys: Conditions, _: str, trial: Trial) -> bool:
    from hookc_runtime.matching.succeeds import succeeds

    hit = trial.hit or Hit(trial.rule, trial.command, trial.file)
    return succeeds(keys["succeeds"], hit, trial.facts, if_unrun=trial.side in (STOPS, APPROVES))


def _branch(keys: Conditions, _: str, trial: Trial) -> bool:
    branches = trial.facts.branches(trial.command, trial.file)
    matches = [bool(branch) and any_matches(keys["branch"], branch) for branch in branches]
    return any(matches) if trial.side in (STOPS, WITHHOLDS) else all(matches)


def _copied_to(keys: Conditions, _: str, trial: Trial) -> bool:
    if trial.command is None or trial.file is None:
        return False
    from hookc_runtime.matching.path_patterns import path_matches
    from hookc_runtime.shell.programs.copies import copies_of

    copies, project = copies_of(trial.file, trial.command), trial.facts.project
    return bool(copies) and all(
        path_matches(keys["copied_to"], copy, project, keys.get("in", ""), False) for copy in copies
    )


def _uncommitted(keys: Conditions, _: str, trial: Trial) -> bool:
    from hookc_runtime.repo.project import is_as_committed

    return keys["uncommitted"] != bool(trial.file and is_as_committed(trial.file.path))


def _exists(keys: Conditions, _: str, trial: Trial) -> bool:
    facts, file = trial.facts, trial.file
    if "exists" in facts.assumed:
        return bool(facts.assumed["exists"])
    from hookc_runtime.matching.placeholders import Values

    folder = facts.project.folder(keys.get("in", ""), file.path if file else facts.call.cwd)
    values = Values(Hit(trial.rule, trial.command, file), facts, folder)
    for template in keys["exists"]:
        is_pattern = "*" in template
        path = values.text(template, paths.escape_wildcards if is_pattern else str)
        path = facts.project.home + path[1:] if template[:2] == "~/" else path
        if (
            paths.expand_wildcards(folder, path)
            if is_pattern
            else system.exists(paths.join(folder, path))
        ):
            return True
    return False


CALL, COMMAND, FILE, LAST = "call", "command", "file", "last"


class Condition:
    """`shows` is what must be in a call that matches, so that others can be passed over unread:

    words   the words of its command patterns, in the line
    text    the fixed parts of its text patterns, in the payload
    names   the fixed parts of its path patterns, in a path
    trees   a whole folder that is written or deleted, which may hold any name
    """

    def __init__(
        self,
        level: str,
        holds: Callable[[Conditions, Any, Trial], bool],
        shows: str = "",
        traits: str = "",
    ) -> None:
        self.level, self.holds, self.shows = level, holds, shows.split()
        self.picks_files, self.tests_lines = holds is _path, holds is _lines
        self.needs_line = level != CALL and "turn" not in traits
        self.needs_turn = "turn" in traits  # the record of the files at the turn's start
        self.needs_plan = "plan" in traits


# Within a level the cheapest comes first.
CONDITIONS = {
    "tool": Condition(CALL, _tool),
    "content": Condition(CALL, _content, "text"),
    "fields": Condition(CALL, _fields, "text"),
    "env": Condition(CALL, _env),
    "has_plan": Condition(CALL, _has_plan, traits="plan"),
    "writes_mask": Condition(CALL, _writes_mask),
    "unchanged": Condition(CALL, _unchanged, traits="turn"),
    "command": Condition(COMMAND, _command, "words"),
    "opaque": Condition(COMMAND, _opaque),
    "only_reads": Condition(COMMAND, _only_reads),
    "others_stash": Condition(COMMAND, _others_stash),
    "prints_unmasked": Condition(COMMAND, _prints_unmasked),
    "staged": Condition(COMMAND, _staged),
    "deletes": Condition(FILE, _path, "names trees"),
    "wipes": Condition(FILE, _path, "trees"),
    "writes": Condition(FILE, _path, "names trees"),
    "reads": Condition(FILE, _path, "names"),
    "touches": Condition(FILE, _path),
    "changed": Condition(FILE, _path, traits="turn"),
    "copied_to": Condition(FILE, _copied_to),
    "uncommitted": Condition(FILE, _uncommitted),
    "branch": Condition(FILE, _branch),
    "exists": Condition(FILE, _exists),
    "adds": Condition(FILE, _lines),
    "removes": Condition(FILE, _lines),
    "fewer": Condition(FILE, _lines),
    "no_more": Condition(FILE, _lines),
    "lowers": Condition(FILE, _lines),
    "comments_out": Condition(FILE, _lines),
    "loses_tests": Condition(FILE, _lines),
    "lines_changed": Condition(FILE, _lines),
    "contains": Condition(FILE, _contains),
    "secret": Condition(FILE, _secret),
    "earlier": Condition(FILE, _earlier),
    "succeeds": Condition(LAST, _succeeds),
}
DIFF_KEYS = frozenset([key for key, condition in CONDITIONS.items() if condition.tests_lines])
FILE_KEYS = [key for key, condition in CONDITIONS.items() if condition.picks_files]
LINE_KEYS = frozenset([key for key, condition in CONDITIONS.items() if condition.needs_line])
_BY_LEVEL = {
    level: [(key, one.holds) for key, one in CONDITIONS.items() if one.level == level]
    for level in (CALL, COMMAND, FILE, LAST)
}


def hold(level: str, keys: Conditions, trial: Trial) -> bool:
    """Whether all the keys of this level hold."""
    for key, holds in _BY_LEVEL[level]:  # noqa: SIM110
        if key in keys and not holds(keys, key, trial):
            return False
    return True


def without(keys: Conditions, *names: str) -> Conditions:
    rest: Any = {key: value for key, value in keys.items() if key not in names}
    return rest  # type: ignore[no-any-return]


def at_a_stop(keys: Conditions, is_a_stop: bool) -> Conditions:
    """With no call to ask about, `writes`, `deletes` and `contains` are about the changed files.

    So is `secret`, unless there is a prompt.
    """
    about_all = "contains" in keys or (is_a_stop and "secret" in keys)
    picking = keys.get("writes") or keys.get("deletes") or (about_all and ["**"])
    if "changed" in keys or not picking:
        return keys
    return {**without(keys, "writes"), "changed": picking}
