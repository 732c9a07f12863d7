"""Whether a rule's `match` and `unless` hold, judged on one simple command and one file."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.matching.conditions import CALL, COMMAND, FILE, FILE_KEYS, LINE_KEYS, Trial, hold
from hookc_runtime.matching.sides import EXCUSES, STOPS, WITHHOLDS
from hookc_runtime.model.hit import Hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.shell.line import Command, File


class Excuses:
    """A rule's `unless`, as far as it holds for the call as a whole."""

    def __init__(self, rule: Json, facts: Facts) -> None:
        self._trial = Trial(rule, facts, WITHHOLDS if rule["action"] == "allow" else EXCUSES)
        self.conditions = [keys for keys in rule.get("unless", ()) if hold(CALL, keys, self._trial)]

    def cover(self, command: Command | None, file: File | None) -> bool:
        trial = self._trial
        trial.command, trial.file = command, file
        return any(hold(COMMAND, k, trial) and hold(FILE, k, trial) for k in self.conditions)


def find_hit(rule: Json, facts: Facts) -> Hit | None:
    """What one command cannot be checked for does not undo a match on another."""
    if facts.call.parts:
        return _hit_in_parts(rule, facts)
    hit, trial, excuses = Hit(rule), Trial(rule, facts, STOPS), Excuses(rule, facts)
    found, failure = False, None
    for keys in rule.get("match") or [{}]:
        try:
            commands = (
                _commands_for([keys, *excuses.conditions], trial) if hold(CALL, keys, trial) else []
            )
            for trial.command in commands:
                try:
                    found = (
                        hold(COMMAND, keys, trial) and _add(hit, keys, excuses, trial)
                    ) or found
                except paths.TooLarge as error:
                    failure = error
        except Exception:
            if not found:
                raise
            break
    if failure and not found:
        raise failure
    return hit if found else None


def _hit_in_parts(rule: Json, facts: Facts) -> Hit | None:
    """Each is judged alone, so that one file's text is never taken for another's."""
    whole = Hit(rule)
    for part in facts.parts:
        if hit := find_hit(rule, part):
            whole.files += hit.files
            whole.parts.append(part.call)
    return whole if whole.parts else None


def _add(hit: Hit, keys: Json, excuses: Excuses, trial: Trial) -> bool:
    command, found = trial.command, False
    by_file = bool(keys_of(keys)) or not command
    for file in _files_for(keys, excuses.conditions, trial):
        trial.file = file
        if (
            hold(FILE, keys, trial)
            and in_folder(hit.rule, trial.facts, command, file if by_file else None)
            and not excuses.cover(command, file)
        ):
            found = True
            hit.commands += [command] if command else []
            hit.files += [file] if file else []
    return found


def keys_of(keys: Json) -> list[str]:
    return [key for key in FILE_KEYS if key in keys]


def _commands_for(conditions: list[Json], trial: Trial) -> list[Command | None]:
    """The line's simple commands. The line is not read for a rule that does not ask about it."""
    by_place = "folder" in trial.rule or "except" in trial.rule
    asks = by_place or not all(LINE_KEYS.isdisjoint(keys) for keys in conditions)
    line = trial.facts.line if asks else None
    return [*line.commands] if line and line.commands else [None]


def _files_for(keys: Json, excuses: list[Json], trial: Trial) -> list[File | None]:
    facts, command = trial.facts, trial.command
    uses = own = keys_of(keys)
    uses = uses or [key for excuse in excuses for key in keys_of(excuse)]
    if not uses and (command is None or any("exists" in one for one in [keys, *excuses])):
        uses = ["writes", "reads"]
    files: list[File | None] = []
    if uses and set(uses) != {"changed"}:
        files += [file for file in facts.files_of(command) if not file.uses.isdisjoint(uses)]
    if own == ["changed"] or (not own and "changed" in uses):
        files += facts.changed()
    return files if files or own else [None]


def in_folder(rule: Json, facts: Facts, command: Command | None, file: File | None) -> bool:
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
