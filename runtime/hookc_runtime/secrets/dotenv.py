"""Every value that a real parser could take from a dotenv file. No two of them agree."""

from __future__ import annotations

from hookc_runtime.base.regex import regex

_QUOTED = r""""(?:[^"\\]|\\[\s\S]){0,20000}"|'(?:[^'\\]|\\[\s\S]){0,20000}'|`[^`]{0,20000}`"""
# Its groups are a comment's mark, the name, and all that follows up to the value's last line.
SETTING = (
    r"(?m)^([ \t#]{0,80})(?:(?:export|set|declare -x|readonly)[ \t]+)?'?([\w.-]{1,200})'?[ \t]*"
    rf"(?:=|:(?=[ \t]))[ \t]*((?:{_QUOTED})?.*)"
)
_SHELL_PART = r""""((?:[^"\\]|\\[\s\S])*)"|'([^']*)'|\\([\s\S])|([^\s;&|<>()"'\\]+)"""
_FURTHER = r"[\s;&]+(?:export +)?([A-Za-z_]\w*)="
_FALLBACK = r"\$\{\w+:?[-=]([^{}]*)\}"
_EXPANSION = r"\$\{[^{}]*\}|\$\$|\$[A-Za-z_]\w*"


def settings_in(text: str) -> list[tuple[str, str]]:
    """A setting that is commented out counts too."""
    found = []
    for _, name, rest in regex(SETTING).findall(text):
        if rest.isalnum():
            found.append((name, rest))
            continue
        found += [(name, value) for value in readings_of(rest)]
        at = _shell_word(rest, 0)[1]
        while further := regex(_FURTHER).match(rest, at):  # as in `export A=1 B=2`
            value, at = _shell_word(rest, further.end())
            found.append((further[1], value))
    return found


def readings_of(rest: str) -> list[str]:
    """Of what follows the `=`. The likeliest comes first."""
    quoted = regex(_QUOTED).match(rest)
    if quoted:
        inner = quoted[0][1:-1]
        values = [inner, regex(r"\\(.)").sub(r"\1", inner.replace("\\n", "\n"))]
        values.append(regex(r"""\\([\\'"])""").sub(r"\1", inner))
    else:
        values = [regex(r"\s+#").split(rest)[0].strip(), rest.partition("#")[0].strip()]
    if not quoted or regex(r"[^\s#]").match(rest, quoted.end()):
        values += [rest.partition("#")[0].strip(), _shell_word(rest, 0)[0]]
    elif rest[0] == "'":  # a shell knows no escape there
        values.append(_shell_word(rest, 0)[0])
    if not quoted and " " in values[0]:  # a shell would fail, and a word of a phrase is no secret
        values = [one for one in values if " " in one or not one.isalpha()]
    for value in [one for one in values if "$" in one]:
        values += [value.replace("$$", "$"), regex(_FALLBACK).sub(r"\1", value)]
        values += [*regex(_FALLBACK).findall(value), *regex(_EXPANSION).split(value)]
    return [*dict.fromkeys(values)]


def _shell_word(text: str, at: int) -> tuple[str, int]:
    """The word that starts there, and where it ends."""
    pieces = []
    while part := regex(_SHELL_PART).match(text, at):
        piece, at = part[part.lastindex or 0], part.end()
        pieces.append(regex(r'\\([$`"\\])').sub(r"\1", piece) if part.lastindex == 1 else piece)
    return "".join(pieces), at
