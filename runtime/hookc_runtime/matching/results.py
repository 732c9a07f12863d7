"""Masks the secrets in what is on its way to the model."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.shell.programs.catalogue import row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.secrets.formats import Entry
    from hookc_runtime.secrets.known import Found

MAX_RESULT = 16 * 2**20
_BETWEEN = "\0"  # no secret holds it
_LABELS = ("type", "mode", "status", "mimeType", "media_type")  # a client may insist on these
_ENCODED = ("base64", "data", "blob")
_MEDIA = ("image", "audio", "pdf", "document", "application/pdf")


class Result:
    """Any JSON value. Pictures and documents pass whole, since a mask would only break them."""

    def __init__(self, value: object, facts: Facts) -> None:
        """Raises ValueError past the limit."""
        self._value, texts = value, list[str]()

        def noted(text: str) -> str:
            texts.append(text)
            return text

        _mapped(value, noted)
        if sum(map(len, texts)) > MAX_RESULT:
            raise ValueError(f"it is larger than {MAX_RESULT >> 20} MB")
        self.found = facts.secrets.find(_BETWEEN.join(texts), _by_form(texts, facts))

    @property
    def names(self) -> list[str]:
        return [*dict.fromkeys([one.mask[len("[hookc:") : -1] for one in self.found])]

    def masked(self) -> object:
        return _mapped(self._value, _masker(self.found))


def _by_form(texts: list[str], facts: Facts) -> list[Entry]:
    """Those that no file here holds. Most lines can print none, and are not parsed."""
    call, found = facts.call, []
    rows = [row_of(word) for word in set(regex(r"[\w-]+").findall(call.command))]
    is_tool = call.tool.startswith("mcp__") and not call.files
    has_address = any("://" in text for text in texts)
    if not (is_tool or (rows and has_address) or any(row.reaches_elsewhere for row in rows)):
        return []
    from hookc_runtime.matching.printing import origin_of_output, what_is_fetched
    from hookc_runtime.secrets import by_form

    origin = "elsewhere" if is_tool else origin_of_output(facts)
    for text in texts if origin != "source" else ():
        found += by_form.in_printed_addresses(text)
        found += by_form.in_printed_settings(text) if origin == "elsewhere" else []
    if any(row.prints_secrets for row in rows) and (part := what_is_fetched(facts)):
        from hookc_runtime.secrets.fetched import fetched_in

        return [one for t in texts for one in fetched_in(t, call.command, part == "all")] + found
    return found


def _masker(found: list[Found]) -> Callable[[str], str]:
    """To be called with each text in turn."""
    waiting, offset = found[::-1], 0

    def masked(text: str) -> str:
        nonlocal offset
        pieces, at = [], 0
        while waiting and waiting[-1].start < offset + len(text):
            one = waiting[-1]
            pieces += [text[at : max(one.start - offset, 0)], one.mask]
            at = one.end - offset
            if at > len(text):  # base64 that goes on in the next text
                break
            waiting.pop()
        offset += len(text) + len(_BETWEEN)
        return "".join([*pieces, text[at:]])

    return masked


def _mapped(value: object, change: Callable[[str], str], is_media: bool = False) -> object:
    """With each text changed, the keys too."""
    if isinstance(value, list):
        return [_mapped(item, change) for item in value]
    if not isinstance(value, dict):
        return change(value) if isinstance(value, str) else value
    is_media = is_media or any(str(value.get(key)).startswith(_MEDIA) for key in _LABELS)
    whole = {*(_ENCODED if is_media else ()), *(["stdout"] if value.get("isImage") else ())}
    mapped: dict[str, object] = {}
    for key, item in value.items():
        own_key = change(key)
        if key in whole and isinstance(item, str):
            mapped[own_key] = item
        elif key in _ENCODED and key != "data" and isinstance(item, str):
            mapped[own_key] = item if change(item) == item else _WITHHELD_IN_BASE64
        else:
            mapped[own_key] = _mapped(item, change, is_media)
    return mapped


_WITHHELD_IN_BASE64 = "W2hvb2tjIHdpdGhoZWxkIGEgc2VjcmV0XQ=="  # [hookc withheld a secret]


def emptied(value: object, notice: str) -> object:
    """In the same shape, which the client checks."""
    if isinstance(value, dict):
        return {k: item if k in _LABELS else emptied(item, notice) for k, item in value.items()}
    if isinstance(value, list):
        return [emptied(item, notice) for item in value[:1]]
    return notice if isinstance(value, str) and value else value
