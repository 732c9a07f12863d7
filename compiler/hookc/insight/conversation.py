"""A transcript as well-formed XML, or as Markdown."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from hookc.agents.claude_code.transcripts import pieces_of

# XML 1.0 cannot hold most of these even as references, and a terminal would obey the rest.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def _plain(value: object) -> str:
    text = str(value).replace("\r\n", "\n")
    return _UNWRITABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def as_xml(transcript: Path, masked: Callable[[str], str]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<transcript format="1" conversation={quoteattr(_plain(transcript.stem))}>\n'
    for kind, attributes, text in pieces_of(transcript):
        written = "".join(
            f" {name}={quoteattr(_plain(value))}" for name, value in attributes.items()
        )
        yield f"  <{kind}{written}>{escape(_plain(masked(text)))}</{kind}>\n"
    yield "</transcript>\n"


def as_markdown(transcript: Path, masked: Callable[[str], str]) -> Iterator[str]:
    yield f"# Conversation {_plain(transcript.stem)}\n"
    for kind, attributes, text in pieces_of(transcript):
        text = _plain(masked(text))
        if kind.startswith("tool"):
            title = "Error" if "error" in attributes else "Result"
            title = f"Tool call: {attributes['name']}" if kind == "tool_call" else title
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            yield f"\n### {escape(_plain(title))}\n\n{fence}\n{text}\n{fence}\n"
        else:
            yield f"\n## {kind.capitalize()}\n\n{text}\n"
