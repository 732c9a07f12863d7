"""A plan as HTML whose blocks know their lines, and the difference between two plans."""

import difflib

from markdown_it import MarkdownIt

from hookc.language.model import Json

# No raw HTML and no images: a plan is the agent's text, and must neither run nor fetch anything.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
)
_COMMENTABLE = (
    "paragraph_open",
    "heading_open",
    "list_item_open",
    "tr_open",
    "fence",
    "code_block",
)


def as_html(content: str) -> str:
    tokens = _MARKDOWN.parse(content)
    lines = content.split("\n")
    for token in tokens:
        if token.type in _COMMENTABLE and token.map and not token.hidden:
            first, last = token.map[0] + 1, min(token.map[1], len(lines))
            while last > first and not lines[last - 1].strip():
                last -= 1
            token.attrs.update({"data-first": first, "data-last": last})
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def title_of(content: str) -> str:
    return next(
        (line.strip("# \t")[:120] for line in content.split("\n") if line.strip("# \t")), "Untitled"
    )


def _matcher(old: str, new: str) -> "difflib.SequenceMatcher[str]":
    return difflib.SequenceMatcher(None, old.split("\n"), new.split("\n"))


def diff_lines(old: str, new: str) -> list[Json]:
    before, after, found = old.split("\n"), new.split("\n"), []
    for kind, a, b, c, d in _matcher(old, new).get_opcodes():
        found += (
            [] if kind == "equal" else [{"kind": "removed", "text": text} for text in before[a:b]]
        )
        found += [
            {"kind": "same" if kind == "equal" else "added", "text": text} for text in after[c:d]
        ]
    return found


def moved_lines(old: str, new: str) -> dict[int, int]:
    """For each old line's number, the number of the line that stands in its place."""
    last = new.count("\n") + 1
    return {
        line + 1: min(c + min(line - a, max(d - c - 1, 0)) + 1, last)
        for _, a, b, c, d in _matcher(old, new).get_opcodes()
        for line in range(a, b)
    }
