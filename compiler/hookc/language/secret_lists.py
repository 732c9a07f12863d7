"""The lists that a pattern may name as `{{ name }}`."""

import re

from attrs import evolve

from hookc.language.diagnostics import Invalid, nearest
from hookc.language.nodes import Node
from hookc_runtime.matching.placeholders import PLACEHOLDER
from hookc_runtime.secrets.places import DENY, EDIT, PLACES, READ
from hookc_runtime.secrets.shapes import BOUNDARY, JWT, SHAPES


def _files(user: str, anywhere: bool = False) -> list[str]:
    patterns = []
    for place in (place for place in PLACES if user in place.users):
        start = next((one for one in ("~/", "//") if place.globs[0].startswith(one)), "")
        names = ",".join(glob.removeprefix(start) for glob in place.globs)
        start = start or "//**/" * anywhere
        patterns.append(
            "!" * place.is_exception + start + (f"{{{names}}}" if "," in names else names)
        )
    return patterns


LISTS = {
    "secret_files": _files(DENY, anywhere=True),
    "files_not_to_read_unasked": _files(READ),
    "files_not_to_edit_unasked": _files(EDIT),
    "key_shapes": [f"/{BOUNDARY}{one.start}{one.rest}/" for one in SHAPES if one.name != JWT],
}
_NAMED = re.compile(PLACEHOLDER)


def fill_in_lists(node: Node, lists: dict[str, list[str]]) -> None:
    if isinstance(node.value, str):
        named = _NAMED.fullmatch(node.value.strip())
        if named and named[1] in lists:
            node.value = [evolve(node, value=text) for text in lists[named[1]]]
    else:
        for inner in node.value.values() if isinstance(node.value, dict) else node.value:
            fill_in_lists(inner, lists)


def refuse_names(node: Node, is_text: bool = False) -> None:
    """A pattern with `{{ name }}` would never match. Text may hold that, as a template's does."""
    text = node.text().strip()
    for named in _NAMED.finditer(text):
        if named[1] in LISTS:
            message = f"`{named[0]}` is a list, and must stand alone"
            raise Invalid(node.at, message, "bad-pattern")
        if not is_text or named[0] == text:
            message = f"there is no list `{named[1]}`{nearest(named[1], LISTS)}"
            hint = ". To match that very text, write it as {contains: TEXT}" if is_text else ""
            raise Invalid(node.at, message + hint, "unknown-list")
