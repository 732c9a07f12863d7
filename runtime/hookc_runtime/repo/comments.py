"""Lines of code that a change puts inside a block comment."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.repo.diffs import Change, Found

# Group 1 is a block. The rest steps over what may hold a block's mark and open none.
# Nothing has to be closed, so no part of a text is read twice.
_QUOTED = r"""|"(?:\\.|[^"\\\n]+)*"?|'(?:\\.|[^'\\\n]+)*'?"""
_BLOCKS = {
    "py": r'(?s)(""".*?(?:"""|\Z)' + r"|'''.*?(?:'''|\Z))|#[^\n]*" + _QUOTED,
    "rb": r"(?ms)^(=begin\b.*?(?:^=end\b|\Z)|__END__\r?$.*)",
}
_AS_IN_C = r"(?s)(/\*.*?(?:\*/|\Z))|//[^\n]*|\\.|`[^`]*`?" + _QUOTED


def commented_out(change: Change) -> list[Found]:
    """A line that was in a block already, or that is new, or that also stays code, is not."""
    before, after = change.texts
    hidden = _in_blocks(change.path, after) if change.old or change.new else []
    if not hidden:
        return []
    lost: dict[str, int] = {}  # how many fewer times each line stands as code
    for sign, lines in (
        (1, change.old),
        (-1, change.new),
        (-1, [one.text for one in _in_blocks(change.path, before)]),
        (1, [one.text for one in hidden]),
    ):
        for line in map(str.strip, lines):
            lost[line] = lost.get(line, 0) + sign
    found = []
    for one in hidden:
        if lost[one.text.strip()] > 0:
            lost[one.text.strip()] -= 1
            found.append(one)
    return found


def _in_blocks(path: str, text: str) -> list[Found]:
    """Each line that starts inside a block."""
    found, number, at = [], 1, 0
    for token in regex(_BLOCKS.get(path.rpartition(".")[2].lower(), _AS_IN_C)).finditer(text):
        if token[1] and "\n" in token[1]:
            number, at = number + text.count("\n", at, token.start()), token.start()
            end = text.find("\n", token.end())
            lines = text[at : end if end >= 0 else None].split("\n")[1:]
            found += [Found(path, n, one.rstrip("\r")) for n, one in enumerate(lines, number + 1)]
    return found


def lines_in_blocks(path: str, text: str) -> set[int]:
    """The numbers of the lines that start inside a block comment."""
    return {found.number for found in _in_blocks(path, text)}
