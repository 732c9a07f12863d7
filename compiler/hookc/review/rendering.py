"""A plan as HTML whose blocks know their lines, and in which all of its text can be seen."""

import html
import re
import unicodedata
from collections import Counter

from markdown_it import MarkdownIt
from markdown_it.token import Token

# No raw HTML and no images: a plan is the agent's text, and must neither run nor fetch anything.
# No references either, since a definition is not shown, and no escapes, which a path may hold.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable(["table", "strikethrough"])
    .disable(["image", "reference", "escape", "entity"])
)
_COMMENTABLE = ("paragraph_open", "heading_open", "list_item_open", "tr_open")
_WORD = r"[^\W\d_]+"


def as_html(content: str) -> str:
    content = made_visible(content)
    tokens, lines = _MARKDOWN.parse(content), content.split("\n")
    for at, token in enumerate(tokens):
        if token.type in _COMMENTABLE and token.map and not token.hidden:
            first, last = token.map[0] + 1, min(token.map[1], len(lines))
            while last > first and not lines[last - 1].strip():
                last -= 1
            token.attrs.update({"data-first": first, "data-last": last})
        elif token.type in ("fence", "code_block"):
            token.type, token.content = "html_block", _code(token)
        elif style := token.attrs.pop("style", None):  # the content policy refuses it
            token.attrs["class"] = str(style).removeprefix("text-align:")
        elif token.children:
            _keep_paths(token.children)
            _spell_out(token.children, at > 1 and tokens[at - 2].type == "list_item_open")
    page = str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
    page = page.replace("<table>", '<div class="scrolls"><table>').replace(
        "</table>", "</table></div>"
    )
    return page + _left_out(lines, page)


def made_visible(text: str) -> str:
    return "".join(map(_visible, text))


def _visible(letter: str) -> str:
    is_hidden = (
        unicodedata.category(letter) in ("Cf", "Cc") or "\U000e0100" <= letter <= "\U000e01ef"
    )
    return f"⟨U+{ord(letter):04X}⟩" if is_hidden and letter not in "\n\t\u200d" else letter


def _line(number: int, text: str) -> str:
    place = f'data-first="{number}" data-last="{number}"'
    return f'<span class="line" {place}>{html.escape(text)}\n</span>'


def _code(token: Token) -> str:
    first = (token.map or [0])[0] + 1 + (token.type == "fence")
    lines = enumerate(token.content.removesuffix("\n").split("\n"), first)
    label = f"<small>{html.escape(token.info)}</small>" if token.info.strip() else ""
    return f"<pre>{label}<code>{''.join(_line(*line) for line in lines)}</code></pre>"


def _keep_paths(inline: list[Token]) -> None:
    """Stars are emphasis only around whole words, and `_` never is: a/__init__.py, a/**/*.ts."""
    texts = [token.content or token.markup or " " for token in inline]
    is_mark = [
        token.tag in ("em", "strong", "s") or not (token.content or token.tag) for token in inline
    ]
    texts = ["" if mark else text for mark, text in zip(is_mark, texts, strict=True)]
    opened = []
    for at, token in enumerate(inline):
        if is_mark[at] and token.nesting == 1:
            opened.append(at)
        elif is_mark[at] and token.nesting == -1:
            start = opened.pop()
            before = next(filter(None, (texts[n] for n in range(start, -1, -1))), " ")
            after = next(filter(None, (texts[n] for n in range(at, len(texts)))), " ")
            inside = "".join(texts[start:at])
            is_in_a_word = re.match(r"[\w/\\.*]", before[-1]) or re.match(r"[\w/\\*]|\.\w", after)
            if token.markup[0] == "_" or is_in_a_word or re.search(r"^[/.]|/$", inside):
                for mark in (inline[start], token):
                    mark.type, mark.content = "text", mark.markup


def _spell_out(inline: list[Token], starts_item: bool) -> None:
    """A task's box, and each link's address and title."""
    if (
        starts_item
        and (task := re.match(r"\[([ xX])\] ", inline[0].content))
        and inline[0].type == "text"
    ):
        box = f'<input type="checkbox" disabled{" checked" * (task[1] != " ")}> '
        inline[0].type, inline[0].content = "html_inline", box + html.escape(inline[0].content[4:])
    about = ""
    for token in inline:
        if token.type == "link_open":
            address = str(token.attrs["href"])
            if token.markup != "autolink":
                about = f"{_MARKDOWN.normalizeLinkText(address)} {token.attrs.get('title', '')}"
            token.attrs.update(target="_blank", rel="noopener")
            if not re.match("(?i)https?://", address):  # it is in the project, not on this server
                del token.attrs["href"]
        elif token.type == "link_close" and about:
            token.type = "html_inline"
            token.content, about = f"</a> <small>({html.escape(about.strip())})</small>", ""


def _left_out(lines: list[str], page: str) -> str:
    """The lines with words that Markdown has dropped, such as a table's surplus cells."""
    shown = Counter(
        re.findall(
            _WORD,
            html.unescape(re.sub(r"<[^>]*>", " ", re.sub(r"<input[^>]*checked>", " x X ", page))),
        )
    )
    missing = Counter(word for line in lines for word in re.findall(_WORD, line)) - shown
    found = [
        _line(n, line)
        for n, line in enumerate(lines, 1)
        if missing.keys() & re.findall(_WORD, line)
    ]
    return (
        f'<pre class="left-out"><small>Also in the text</small><code>{"".join(found)}</code></pre>'
        if found
        else ""
    )


def title_of(content: str) -> str:
    return next(
        (line.strip("# \t")[:120] for line in content.split("\n") if line.strip("# \t")), "Untitled"
    )
