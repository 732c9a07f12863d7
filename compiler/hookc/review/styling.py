"""Styles a piece of a plan's text. It only wraps characters in tags, and never drops one."""

import html
import re
import unicodedata

_INLINE = re.compile(
    r"(?P<code>(?<!`)`{1,9})(?!`)(?P<code_text>.{1,2000}?)(?<!`)(?P=code)(?!`)"
    r"|(?<![\w\]])\[(?P<label>[^\[\]]{1,300})\]\((?P<address>[^\s()]{1,2000})\)"
    r"|(?<![\w*/\\.])(?P<mark>\*\*|\*|~~)(?P<text>(?=[\w`\[])(?!_)[^*~]{1,2000}?(?<![\s/_]))"
    r"(?P=mark)(?![\w*/\\]|\.\w)",
    re.DOTALL,
)
_TAGS = {"**": "strong", "*": "em", "~~": "s"}
# What Markdown puts before a line's text: a quote's, a list's, a task's or a heading's marks.
_START = re.compile(r"(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=\s|$)))*(?:\s+\[[ xX]\](?=\s))?[ \t]*")


def made_visible(text: str) -> str:
    return "".join(map(_visible, text))


def _visible(letter: str) -> str:
    is_hidden = (
        unicodedata.category(letter) in ("Cf", "Cc") or "\U000e0100" <= letter <= "\U000e01ef"
    )
    return f"⟨U+{ord(letter):04X}⟩" if is_hidden and letter not in "\n\t\u200d" else letter


def dimmed(text: str, kind: str = "mark") -> str:
    return f'<span class="{kind}">{html.escape(text)}</span>' if text else ""


def styled(text: str) -> str:
    pieces, at = [], 0
    for found in _INLINE.finditer(text):
        pieces += [html.escape(text[at : found.start()]), _styled_span(found)]
        at = found.end()
    return "".join(pieces) + html.escape(text[at:])


def _styled_span(found: re.Match[str]) -> str:
    if found["code"]:
        ticks = dimmed(found["code"])
        return f"<code>{ticks}{html.escape(found['code_text'])}{ticks}</code>"
    if found["mark"]:
        mark, tag = dimmed(found["mark"]), _TAGS[found["mark"]]
        return f"{mark}<{tag}>{styled(found['text'])}</{tag}>{mark}"
    address = found["address"]
    is_on_the_web = re.match("(?i)https?://", address)  # any other is in the project
    target = (
        f' href="{html.escape(address)}" target="_blank" rel="noopener"' if is_on_the_web else ""
    )
    return f"{dimmed('[')}<a{target}>{styled(found['label'])}</a>{dimmed(f']({address})')}"


def styled_lines(lines: list[str]) -> str:
    """Of a paragraph. The marks at its start hang in the margin."""
    text = "\n".join(lines)
    start = next(_START.finditer(text))[0]
    if not start.strip():
        return styled(text)
    rest = styled(text[len(start) :])
    return f'<span class="hanging">{dimmed(start, "mark bullet")}<span>{rest}</span></span>'


def styled_heading(lines: list[str]) -> str:
    marks, text = re.split(r"(?<![^\s#>])(?=[^\s#>]|$)|$", lines[0], maxsplit=1)
    *more, underline = lines[1:] or [""]
    return dimmed(marks) + styled("\n".join([text, *more])) + dimmed(underline, "mark underline")
