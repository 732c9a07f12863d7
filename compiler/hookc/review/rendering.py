"""A plan as HTML: each of its lines once, in order, with every character.

Markdown's parser only says which lines make a heading, a list, code or a table. None of the text
comes from it.
"""

import html
import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hookc.review.styling import dimmed, made_visible, styled, styled_heading, styled_lines

_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["reference", "inline"])
_CONTAINERS = ("ul", "ol", "li", "blockquote", "table", "thead", "tbody")
_CELL = r"\|?(?:\\.|`[^`]*`|[^|])*(?:\|\s*$)?"


class _Page:
    def __init__(self, lines: list[str]) -> None:
        self._lines, self._shown = lines, 0
        self._alignments: list[str] = []
        self.parts: list[str] = []

    def add(self, token: Token) -> None:
        if token.map and token.type != "inline":
            self.catch_up(token.map[0])
        if token.tag in _CONTAINERS:
            self._container(token)
        elif token.map and token.type != "inline":
            self._block(token, token.map[1])

    def catch_up(self, end: int) -> None:
        """Adds the lines that no block has taken."""
        while self._shown < min(end, len(self._lines)):
            place, lines = self._take(self._shown + 1)
            if lines[0].strip():
                self.parts.append(f"<p {place}>{styled_lines(lines)}</p>")

    def _take(self, end: int) -> tuple[str, list[str]]:
        """The lines up to there, and the attributes by which a comment finds them."""
        first, lines = self._shown, self._lines[self._shown : end]
        self._shown = max(end, first)
        return f'data-first="{first + 1}" data-last="{first + len(lines)}"', lines

    def _container(self, token: Token) -> None:
        if token.type == "table_open" and token.map:
            rule = self._lines[token.map[0] + 1]
            self._alignments = [*map(_alignment, _cells(rule))]
            self.parts.append('<div class="scrolls">')
        elif token.type == "thead_close":
            cells = [
                f"<td>{dimmed(cell)}</td>" for cell in _cells(self._take(self._shown + 1)[1][0])
            ]
            self.parts.append(f'<tr class="rule">{"".join(cells)}</tr>')
        self.parts.append(f"<{'/' * (token.nesting < 0)}{token.tag}>")
        if token.type == "table_close":
            self.parts.append("</div>")

    def _block(self, token: Token, end: int) -> None:
        if token.tag == "code":
            self._code(end, is_fenced=token.type == "fence")
            return
        place, lines = self._take(end)
        if token.tag == "tr":
            self.parts.append(f"<tr {place}>{self._row(lines[0])}</tr>")
        elif token.tag == "hr":
            self.parts.append(f'<p class="break" {place}>{dimmed(lines[0])}</p>')
        elif token.type == "heading_open":
            self.parts.append(f"<{token.tag} {place}>{styled_heading(lines)}</{token.tag}>")
        else:
            self.parts.append(f"<p {place}>{styled_lines(lines)}</p>")

    def _code(self, end: int, is_fenced: bool) -> None:
        self.parts.append('<div class="scrolls"><pre>')
        first = self._shown
        while self._shown < min(end, len(self._lines)):
            is_first, is_last = self._shown == first, self._shown == end - 1
            place, (line,) = self._take(self._shown + 1)
            is_fence = is_fenced and (is_first or (is_last and not line.strip("`~> \t")))
            text = dimmed(line) if is_fence else html.escape(line)
            self.parts.append(f'<span class="line" {place}>{text}\n</span>')
        self.parts.append("</pre></div>")

    def _row(self, line: str) -> str:
        tag = "th" if self.parts[-1] == "<thead>" else "td"
        cells = []
        for at, cell in enumerate(_cells(line)):
            start = cell[:1] if cell[:1] == "|" else ""
            text = re.sub(r"(?<!\\)\|\s*$", "", cell[len(start) :])
            end = cell[len(start) + len(text) :]
            alignment = "".join(self._alignments[at : at + 1])
            inner = f"{dimmed(start)}<span>{styled(text)}</span>{dimmed(end)}"
            cells.append(f'<{tag} class="{alignment}"><span class="cell">{inner}</span></{tag}>')
        return "".join(cells)


def _cells(line: str) -> list[str]:
    """Each with the bar before it. The last also has the one after it."""
    return [cell for cell in re.findall(_CELL, line.strip()) if cell]


def _alignment(rule: str) -> str:
    rule = rule.strip("| \t")
    return "" if rule[-1:] != ":" else "center" if rule[:1] == ":" else "right"


def as_html(content: str) -> str:
    content = made_visible(content)
    lines = content.split("\n")
    page = _Page(lines)
    for token in _BLOCKS.parse(content):
        page.add(token)
    page.catch_up(len(lines))
    return "".join(page.parts)


def title_of(content: str) -> str:
    return next(
        (line.strip("# \t")[:120] for line in content.split("\n") if line.strip("# \t")), "Untitled"
    )
