"""`exists`: one of the paths is there."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.matching.trial import (
    ABOUT_SURROUNDINGS,
    BY_FILE,
    FILE,
    FILLS_PLACEHOLDERS,
    NAMES_PATHS,
    Condition,
    Trial,
)
from hookc_runtime.model.hit import Hit


def holds(templates: list[str], trial: Trial) -> bool:
    from hookc_runtime.matching.placeholders import Values

    facts, file = trial.facts, trial.file
    folder = facts.project.folder(trial.keys.get("in", ""), file.path if file else facts.call.cwd)
    values = Values(Hit(trial.rule, trial.command, file), facts, folder)
    for template in templates:
        is_pattern = "*" in template
        path = values.text(template, paths.escape_wildcards if is_pattern else str)
        path = facts.project.home + path[1:] if template[:2] == "~/" else path
        if is_pattern and paths.expand_wildcards(folder, path):
            return True
        if not is_pattern and system.exists(paths.join(folder, path)):
            return True
    return False


CONDITION = Condition(
    FILE, holds, NAMES_PATHS, BY_FILE, FILLS_PLACEHOLDERS, ABOUT_SURROUNDINGS, cost=2
)
