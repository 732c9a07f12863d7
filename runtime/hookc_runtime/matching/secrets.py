"""Whether a call spells out a secret, or writes a mask in place of one."""

from __future__ import annotations

from hookc_runtime.base import jsonio, system
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.writing import may_write
from hookc_runtime.secrets.known import MASK
from hookc_runtime.secrets.shapes import JWT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.secrets.known import Found


def spelled_out(facts: Facts) -> list[Found]:
    """In the prompt or the input. Of an edit only the new text counts, so that a key can go."""
    if "secrets" not in facts.found:
        call = facts.call
        if any(use.role == "write" for use in call.files):
            given: object = [list(use.texts) for use in call.files]
        else:
            given = call.input if call.tool else call.payload.get("prompt")
        found = facts.secrets.find("\0".join(jsonio.texts_in(given)))
        facts.found["secrets"] = [one for one in found if one.name != JWT]
    return facts.found["secrets"]  # type: ignore[no-any-return]


def writes_a_mask(facts: Facts) -> bool:
    """A file may keep a mask that it has, and may speak of `[hookc:NAME]`."""
    call = facts.call
    if call.command:
        return bool(_masks_in(call.command)) and may_write(facts)
    return any(
        _masks_in("\0".join(jsonio.texts_in(list(use.texts))))
        - _masks_in(system.read_text(facts.path_of(use.origin or use.path)))
        for use in call.files
        if use.role == "write"
    )


def _masks_in(text: str) -> set[str]:
    return set(regex(MASK).findall(text)) - {"[hookc:NAME]"}
