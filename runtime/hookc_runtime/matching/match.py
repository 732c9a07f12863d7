"""Whether a rule's `match` and `unless` hold, judged on one simple command and one file."""

from __future__ import annotations

import time

from hookc_runtime.base import paths
from hookc_runtime.matching.sides import EXCUSES, STOPS, WITHHOLDS
from hookc_runtime.matching.trial import (
    BY_FILE,
    CALL,
    COMMAND,
    FILE,
    LAST,
    RUNS,
    TESTS_LINES,
    Trial,
    at_a_stop,
    hold,
    tested_by,
)
from hookc_runtime.model.events import Traits
from hookc_runtime.model.hit import Hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.rule import Conditions, Rule
    from hookc_runtime.shell.line import Command, File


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
        held.sort(key=lambda keys: (RUNS in tested_by(keys).traits, "reason" in keys))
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
    return facts.look_up(("here", id(mappings)), lambda: (mappings, here))[1]


def _lasts(exception: Conditions) -> bool:
    return bool(time.strftime("%Y-%m-%d", time.gmtime()) <= exception["until"])


def find_hit(rule: Rule, facts: Facts) -> Hit | None:
    """What one command or file cannot be checked for does not undo a match on another."""
    if facts.call.parts:
        return _hit_in_parts(rule, facts)
    search = _Search(rule, facts)
    pieces = [p for keys in _as_here(rule.get("match") or [{}], facts) for p in search.pieces(keys)]
    if not pieces:
        if search.failure:
            raise search.failure
        return None
    hit = Hit(rule)
    for piece in pieces:
        hit.include(piece)
    return hit


def _hit_in_parts(rule: Rule, facts: Facts) -> Hit | None:
    """Each is judged alone, so that one file's text is never taken for another's."""
    whole = Hit(rule)
    for part in facts.parts:
        if hit := find_hit(rule, part):
            whole.include(hit)
            whole.parts.append(part.call)
    return whole if whole.parts else None


class _Search:
    def __init__(self, rule: Rule, facts: Facts) -> None:
        self._rule, self._facts = rule, facts
        self._trial, self._excuses = Trial(rule, facts, STOPS), Excuses(rule, facts)
        self.failure: Exception | None = None

    def pieces(self, keys: Conditions) -> list[Hit]:
        """A hit for each command and file on which the mapping holds."""
        found: list[Hit] = []
        try:
            if not hold(CALL, keys, self._trial):
                return []
            for command in self._commands_for(keys):
                self._try_command(keys, command, found)
            if "deep" in self._rule:
                self.failure = self.failure or self._facts.inside()[1]
        except Exception as error:
            self.failure = error
        return self._succeeding(found, keys) if found and "succeeds" in keys else found

    def _try_command(self, keys: Conditions, command: Command | None, found: list[Hit]) -> None:
        self._trial.command = command
        try:
            files = self._files_for(keys, command) if hold(COMMAND, keys, self._trial) else []
        except paths.TooLarge as error:
            self.failure = error
            return
        for file in files:
            try:
                found += self._try_file(keys, command, file)
            except paths.TooLarge as error:
                self.failure = error

    def _try_file(self, keys: Conditions, command: Command | None, file: File | None) -> list[Hit]:
        trial = self._trial
        trial.file, trial.lines = file, []
        is_by_file = tested_by(keys).picking or not command
        if not hold(FILE, keys, trial):
            return []
        if not in_folder(self._rule, self._facts, command, file if is_by_file else None):
            return []
        if self._excuses.cover(command, file):
            return []
        hit = Hit(self._rule, command, file)
        hit.lines = trial.lines
        return [hit]

    def _succeeding(self, pieces: list[Hit], keys: Conditions) -> list[Hit]:
        if keys["succeeds"]["command"].get("files"):  # one run takes them all
            for piece in pieces[1:]:
                pieces[0].include(piece)
            del pieces[1:]
        kept = []
        for piece in pieces:
            self._trial.hit = piece
            try:
                if hold(LAST, keys, self._trial):
                    kept.append(piece)
            except RuntimeError as error:
                self.failure = error
        return kept

    def _commands_for(self, keys: Conditions) -> list[Command | None]:
        """The line is not read for a rule that does not ask about it."""
        rule, facts = self._rule, self._facts
        asks = "folder" in rule or "except" in rule
        asks = asks or any(tested_by(one).needs_line for one in (keys, *self._excuses.conditions))
        own = facts.commands() if asks else []
        commands = own + facts.inside()[0] if own and "deep" in rule else own
        if commands and "command" in keys:
            from hookc_runtime.matching.command_patterns import with_their_programs

            return [*with_their_programs(keys["command"], commands)]
        return [*commands] or [None]

    def _files_for(self, keys: Conditions, command: Command | None) -> list[File | None]:
        """Those that the mapping picks. If it picks none, those that it or an excuse asks about."""
        tested, excuses = tested_by(keys), self._excuses.conditions
        if TESTS_LINES in tested.traits:
            from hookc_runtime.matching.line_conditions import picked_by

            return [*picked_by(keys, self._facts).files_of(command or self._facts.call)]
        is_by_file = any(BY_FILE in tested_by(one).traits for one in (keys, *excuses))
        sources = [one.files for _, one in tested.all if one.files] if is_by_file else []
        if sources and not tested.picking:
            return [*sources[0](self._trial)] or [None]
        if tested.picking:
            return self._picked(keys, command)
        picking = [one for one in excuses if tested_by(one).picking]
        if picking:
            files = [file for one in picking for file in self._picked(one, command)]
            return [*{id(file): file for file in files}.values()] or [None]
        used = self._facts.files_of(command) if is_by_file or command is None else []
        return [file for file in used if not file.uses.isdisjoint(("writes", "reads"))] or [None]

    def _picked(self, keys: Conditions, command: Command | None) -> list[File | None]:
        uses = {"writes" if key == "creates" else key for key in tested_by(keys).picking}
        files: list[File | None] = []
        if uses != {"changed"}:
            files += [one for one in self._facts.files_of(command) if not one.uses.isdisjoint(uses)]
        if "changed" in keys and {*tested_by(keys).picking} <= {"changed", "deletes", "creates"}:
            from hookc_runtime.matching.changes import changes_for

            files += changes_for(keys, self._facts).files
        return files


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
