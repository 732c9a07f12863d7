"""Whether a call spells out or carries a secret, or writes a mask in place of one."""

from __future__ import annotations

from hookc_runtime.base import jsonio, paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.writing import may_write
from hookc_runtime.model.events import Traits
from hookc_runtime.repo.diffs import refuse_unreadable
from hookc_runtime.repo.project import is_tracked
from hookc_runtime.secrets.known import MASK, text_at
from hookc_runtime.secrets.places import is_secret_file
from hookc_runtime.secrets.shapes import JWT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.rule import Conditions
    from hookc_runtime.repo.diffs import Found as Line
    from hookc_runtime.secrets.known import Found
    from hookc_runtime.shell.line import Command, File

_WRITES_ELSEWHERE = (
    r"(?i)mcp__.*(?:create|update|write|push|put|upload|edit|commit).*(?:file|gist|object)"
)


def spelled_out(facts: Facts) -> list[Found]:
    """In the prompt or the input. Of an edit only the new text counts, so that a key can go."""
    if "secrets" not in facts.found:
        call = facts.call
        if any(use.role == "write" for use in call.files):
            given: object = [list(use.texts) for use in call.files]
        elif call.tool:
            given = call.input
        elif facts.has_filter and call.subject.lstrip().startswith("<task-notification"):
            given = None  # it is no prompt of the person's, and is masked
        else:
            given = [call.payload.get("prompt"), *map(text_at, call.attached)]
        found = facts.secrets.find("\0".join(jsonio.texts_in(given)))
        facts.found["secrets"] = [one for one in found if one.name != JWT]
    return facts.found["secrets"]  # type: ignore[no-any-return]


def lines_with_secrets(
    keys: Conditions, command: Command | None, file: File | None, facts: Facts
) -> list[Line]:
    """At a stop, those that were added to the file. Before a call, those that it would send off."""
    if not (Traits(facts.call.event).loops or (command and "writes" not in keys)):
        return []
    from hookc_runtime.matching import leaving

    if command:
        return facts.look_up(("leaving", id(command)), lambda: leaving.leaving_by(command, facts))
    if file is None or (is_secret_file(file.path) and not _is_in_git(file.path)):
        return []
    from hookc_runtime.matching.line_conditions import picked_by

    change = picked_by(keys, facts).changes.get(file.path)
    if change and not change.is_known:
        refuse_unreadable(file.path)
    return leaving.new_secrets(file.path, *change.texts, facts) if change else []


def _is_in_git(path: str) -> bool:
    folder = paths.nearest_folder(path)
    return is_tracked(folder, path[len(folder) + 1 :].lower())


def writes_a_mask(facts: Facts) -> bool:
    """A file may keep a mask that it has, and may speak of `[hookc:NAME]`."""
    call = facts.call
    if call.command:
        return bool(_masks_in(call.command)) and may_write(facts)
    if not call.files and regex(_WRITES_ELSEWHERE).match(call.tool):
        return bool(_masks_in("\0".join(jsonio.texts_in(call.input))))
    return any(
        _masks_in("\0".join(jsonio.texts_in(list(use.texts))))
        - _masks_in(system.read_text(facts.path_of(use.origin or use.path)))
        for use in call.files
        if use.role == "write"
    )


def _masks_in(text: str) -> set[str]:
    return set(regex(MASK).findall(text)) - {"[hookc:NAME]"}
