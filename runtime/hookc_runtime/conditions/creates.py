"""`creates`: the file is made, by the call or in the span."""

from __future__ import annotations

from hookc_runtime.base import system
from hookc_runtime.matching.changes import changes_for, observer_of
from hookc_runtime.matching.path_conditions import fits_the_file
from hookc_runtime.matching.trial import (
    FILE,
    NAMES_PATHS,
    NEEDS_A_WRITE,
    PICKS_FILES,
    Condition,
    Trial,
)
from hookc_runtime.model.events import Traits
from hookc_runtime.shell.line import File


def holds(patterns: list[str], trial: Trial) -> bool:
    file = trial.file
    return file is not None and fits_the_file(patterns, trial, False) and _is_made(file, trial)


def _is_made(file: File, trial: Trial) -> bool:
    facts, command = trial.facts, trial.command
    if "changed" in file.uses:
        return changes_for(trial.keys, facts).is_new(file.path)
    if "writes" not in file.uses or not file.uses.isdisjoint(("deletes", "reads")):
        return False
    if command and command.forms[-1].program == "mkdir":
        return False
    if Traits(facts.call.event).guarded:
        return not system.lexists(file.path)
    observer = observer_of(facts)
    observer.survey(facts.project.root_for(file.path))
    changes = [
        one.changes[file.path] for one in observer.journal.recorded if file.path in one.changes
    ]
    return any(one.after.has_content and not one.before.has_content for one in changes)


CONDITION = Condition(FILE, holds, PICKS_FILES, NAMES_PATHS, NEEDS_A_WRITE, shows="names trees")
