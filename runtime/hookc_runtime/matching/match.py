"""Whether a rule's `match` and `unless` hold, judged on one simple command and one file."""

from __future__ import annotations

import time

from hookc_runtime.base import paths
from hookc_runtime.matching.conditions import (
    CALL,
    COMMAND,
    DIFF_KEYS,
    FILE,
    FILE_KEYS,
    LAST,
    LINE_KEYS,
    Trial,
    at_a_stop,
    hold,
)
from hookc_runtime.matching.sides import EXCUSES, STOPS, WITHHOLDS
from hookc_runtime.model.events import Traits
from hookc_runtime.model.hit import Hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.rule import Conditions, Rule
    from hookc_runtime.shell.line import Command, File

_BY_FILE = DIFF_KEYS | {"exists", "succeeds", "contains", "copied_to", "uncommitted"}


class Excuses:
    """A rule's `unless`, as far as it holds for the call as a whole."""

    def __init__(self, rule: Rule, facts: Facts) -> None:
        self._trial = Trial(rule, facts, WITHHOLDS if rule["action"] == "allow" else EXCUSES)
        given = _as_here(rule.get("unless", []), facts)
        listed = [keys for keys in given if "until" not in keys or _lasts(keys)]
        self.conditions = [keys for keys in listed if hold(CALL, keys, self._trial)]

    def cover(self, command: Command | None, file: File | None) -> bool:
        trial = self._trial
        trial.command, trial.file = command, file
        held = [k for k in self.conditions if hold(COMMAND, k, trial) and hold(FILE, k, trial)]
        held.sort(key=lambda keys: ("succeeds" in keys, "reason" in keys))
        excuse = next((keys for keys in held if hold(LAST, keys, trial)), None)
        if excuse and "reason" in excuse:
            hit = Hit(trial.rule, command, file)
            trial.facts.whole.excepted.setdefault(trial.rule["name"], (hit, excuse["reason"]))
        return excuse is not None


def _as_here(mappings: list[Conditions], facts: Facts) -> list[Conditions]:
    """They are kept, since what is worked out for a mapping goes by its identity."""
    if facts.call.tool:
        return mappings
    here = [at_a_stop(keys, Traits(facts.call.event).loops) for keys in mappings]
    kept = facts.found.setdefault(("here", id(mappings)), (mappings, here))
    return kept[1]  # type: ignore[no-any-return]


def _lasts(exception: Conditions) -> bool:
    return bool(time.strftime("%Y-%m-%d", time.gmtime()) <= exception["until"])


def find_hit(rule: Rule, facts: Facts) -> Hit | None:
    """What one command cannot be checked for does not undo a match on another."""
    if facts.call.parts:
        return _hit_in_parts(rule, facts)
    hit, trial, excuses = Hit(rule), Trial(rule, facts, STOPS), Excuses(rule, facts)
    found = False
    failure: Exception | None = None
    for keys in _as_here(rule.get("match") or [{}], facts):
        pieces: list[Hit] = []
        try:
            if not hold(CALL, keys, trial):
                continue
            commands = _commands_for([keys, *excuses.conditions], trial)
            for command in commands:
                trial.command = command
                try:
                    if hold(COMMAND, keys, trial):
                        _add(pieces, keys, excuses, trial)
                except paths.TooLarge as error:
                    failure = error
            failure = failure or (facts.inside()[1] if "deep" in rule else None)
        except Exception as error:
            failure = error
        if pieces and "succeeds" in keys:
            pieces, failure = _succeeding(pieces, keys, trial, failure)
        found = found or bool(pieces)
        for piece in pieces:
            hit.include(piece)
    if failure and not found:
        raise failure
    return hit if found else None


def _succeeding(
    pieces: list[Hit], keys: Conditions, trial: Trial, failure: Exception | None
) -> tuple[list[Hit], Exception | None]:
    if keys["succeeds"]["command"].get("files"):
        for piece in pieces[1:]:
            pieces[0].include(piece)
        del pieces[1:]
    kept = []
    for piece in pieces:
        trial.hit = piece
        try:
            if hold(LAST, keys, trial):
                kept.append(piece)
        except RuntimeError as error:
            failure = error
    return kept, failure


def _hit_in_parts(rule: Rule, facts: Facts) -> Hit | None:
    """Each is judged alone, so that one file's text is never taken for another's."""
    whole = Hit(rule)
    for part in facts.parts:
        if hit := find_hit(rule, part):
            whole.include(hit)
            whole.parts.append(part.call)
    return whole if whole.parts else None


def _add(pieces: list[Hit], keys: Conditions, excuses: Excuses, trial: Trial) -> None:
    command = trial.command
    own = keys_of(keys)
    by_file = bool(own) or not command
    for file in _files_for(keys, own, excuses.conditions, trial):
        trial.file, trial.lines = file, []
        if (
            hold(FILE, keys, trial)
            and in_folder(trial.rule, trial.facts, command, file if by_file else None)
            and not excuses.cover(command, file)
        ):
            pieces.append(Hit(trial.rule, command, file))
            pieces[-1].lines = trial.lines


def keys_of(keys: Conditions) -> list[str]:
    return [key for key in FILE_KEYS if key in keys]


def _commands_for(conditions: list[Conditions], trial: Trial) -> list[Command | None]:
    """The line's simple commands. The line is not read for a rule that does not ask about it."""
    by_place = "folder" in trial.rule or "except" in trial.rule
    asks = by_place or not all(LINE_KEYS.isdisjoint(keys) for keys in conditions)
    own = trial.facts.commands() if asks else []
    commands = own + trial.facts.inside()[0] if own and "deep" in trial.rule else own
    if commands and "command" in conditions[0]:
        from hookc_runtime.matching.command_patterns import with_their_programs

        return [*with_their_programs(conditions[0]["command"], commands)]
    return [*commands] or [None]


def _files_for(
    keys: Conditions, own: list[str], excuses: list[Conditions], trial: Trial
) -> list[File | None]:
    facts, command = trial.facts, trial.command
    if not DIFF_KEYS.isdisjoint(keys):
        from hookc_runtime.matching.line_conditions import picked_by

        return [*picked_by(keys, facts).files_of(command or facts.call)]
    uses = own or [key for excuse in excuses for key in keys_of(excuse)]
    if not uses and (command is None or not all(map(_BY_FILE.isdisjoint, [keys, *excuses]))):
        uses = ["writes", "reads"]
    files: list[File | None] = []
    if uses and set(uses) != {"changed"}:
        files += [file for file in facts.files_of(command) if not file.uses.isdisjoint(uses)]
    if own in (["changed"], ["deletes", "changed"]) or (not own and "changed" in uses):
        from hookc_runtime.matching.changes import changes_for

        asking = keys if own else next(one for one in excuses if "changed" in one)
        files += changes_for(asking, facts).files
    return files if files or own else [None]


def in_folder(rule: Rule, facts: Facts, command: Command | None, file: File | None) -> bool:
    """A folder's rule holds inside that folder, and not where a deeper one changed it."""
    if "folder" not in rule and "except" not in rule:
        return True
    path = file.path if file else command.cwd if command else facts.call.cwd
    project = facts.project
    if "folder" in rule:
        folder = project.folder(rule["folder"], path)
        removes_it = file and "tree" in file.uses and paths.within(folder, path) is not None
        if project.within(path, folder) is None and not removes_it:
            return False
    return all(
        project.within(path, project.folder(f, path)) is None for f in rule.get("except", [])
    )
