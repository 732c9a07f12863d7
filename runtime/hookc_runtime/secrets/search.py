"""Finds values in a text: as they are, escaped for JSON, HTML or a URL, and in base64."""

from __future__ import annotations

from hookc_runtime.base.regex import regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Enough to hold the shortest secret, and the short last line of wrapped base64.
_RUN = r"(?a)[\w+/-]{11,}(?:\r?\n {0,20}[\w+/-]{1,10}(?![\w+/-]))?"
_STANDARD = str.maketrans("-_", "+/", "\r\n ")
_ENTITIES = {"&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos"}


def anchor_of(value: str) -> str:
    """The longest part that no escaping changes."""
    is_plain = value.isascii() and value.isalnum()
    return value if is_plain else max(regex("[^A-Za-z0-9_-]+").split(value), key=len)


def exact_places_of(value: str, text: str) -> Iterator[tuple[int, int]]:
    at = text.find(value)
    while at >= 0:
        yield at, at + len(value)
        at = text.find(value, at + len(value))


def places_of(value: str, text: str) -> Iterator[tuple[int, int]]:
    if not regex("[^A-Za-z0-9_-]").search(value):
        yield from exact_places_of(value, text)
    else:
        import re  # not `regex`, whose expressions are stored

        for found in re.finditer("".join(map(_spellings, value)), text):
            yield found.span()


def _spellings(letter: str) -> str:
    if letter.isascii() and letter.isalnum():
        return letter
    import re

    in_url = "".join([f"%(?:25)?{byte:02x}" for byte in letter.encode("utf-8", "replace")])
    units = letter.encode("utf-16-be", "replace").hex()
    in_json = "".join([rf"\\{{1,2}}u{units[at : at + 4]}" for at in range(0, len(units), 4)])
    in_html = f"&(?:#0?{ord(letter)}|#x{ord(letter):x}|{_ENTITIES.get(letter, '#')});"
    plain = {"\\": r"\\(?:\\(?:\\\\)?)?", " ": "[ +]", "\t": r"\t|\\t"}.get(letter)
    plain = plain or r"\\{0,3}" + re.escape(letter)
    return f"(?:(?i:{in_url}|{in_json}|{in_html})|{plain})"


class Decoded:
    """All that may be base64 in a text, put end to end and decoded from each of four starts."""

    def __init__(self, source: str) -> None:
        self._source = source.replace("\\n", "  ")
        runs = [run for run in regex(_RUN).findall(self._source) if not run.islower()]
        joined = "".join(runs).translate(_STANDARD)
        size = (len(joined) // 4 + 1) * 4
        self._part = size // 4 * 3  # the bytes that each start gives
        self.text = ""
        if joined:
            from binascii import a2b_base64

            shifted = "".join([joined[shift:].ljust(size, "A") for shift in range(4)])
            self.text = a2b_base64(shifted).decode("latin-1")
        self.readable = "\0".join(regex("[ -~]{8,}").findall(self.text))
        self._starts: list[int] = []  # of each piece, among the joined letters
        self._places: list[int] = []  # and in the source

    def in_source(self, start: int, end: int) -> tuple[int, int]:
        """The letters that hold these bytes."""
        shift, first = divmod(start, self._part)
        last = first + end - start
        after = self._place(shift + (last * 4 + 2) // 3 - 1) + 1
        padding = self._source[after : after + 2]
        after += len(padding) - len(padding.lstrip("="))
        return self._place(shift + first * 4 // 3), after

    def _place(self, letter: int) -> int:
        from bisect import bisect_right

        if not self._starts:
            count = 0
            for run in regex(_RUN).finditer(self._source):
                pieces = regex(r"\S+").finditer(self._source, *run.span())
                for piece in () if run[0].islower() else pieces:
                    self._starts.append(count)
                    self._places.append(piece.start())
                    count += len(piece[0])
        index = bisect_right(self._starts, letter) - 1
        return self._places[index] + letter - self._starts[index]
