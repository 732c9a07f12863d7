"""Turns placeholders in a rule's command into variables, so that values never become source."""

import re
from collections.abc import Iterator

from hookc.language.diagnostics import Invalid
from hookc.language.model import Json
from hookc.language.nodes import Node
from hookc_runtime.base.paths import TooLarge
from hookc_runtime.matching.placeholders import PLACEHOLDER
from hookc_runtime.shell.syntax.bash import parse
from hookc_runtime.shell.syntax.tree import Node as ShellNode
from hookc_runtime.shell.syntax.tree import Part
from hookc_runtime.shell.walk.walker import read_line

MAX_PLACEHOLDERS = 100
# One of these makes exactly one word: inside double quotes, outside quotes, inside single quotes.
_SPELLINGS = ("${%s}", '"${%s}"', "'\"${%s}\"'")


def shell_command(node: Node) -> Json:
    """`text` is as written. With placeholders there is also `sh`, and what to pass to it."""
    text = node.text().strip()
    if not text or "\0" in text:
        raise Invalid(node.at, "the command is empty, or holds a NUL", "bad-command")
    try:
        error = parse(re.sub(PLACEHOLDER, "x", text))[1]
        if error:
            raise Invalid(node.at, f"the command is not valid shell: {error}", "bad-command")
        return {"text": text, **_with_variables(text, node)}
    except TooLarge as error:
        raise Invalid(node.at, str(error), "too-large") from None


def _with_variables(text: str, node: Node) -> Json:
    pieces = re.split(PLACEHOLDER, text)
    names = pieces[1::2]
    if not names:
        return {}
    if len(names) > MAX_PLACEHOLDERS:
        raise TooLarge(f"a command may hold {MAX_PLACEHOLDERS} placeholders")
    pieces[1::2] = ["x"] * len(names)
    variables = {}
    for index, name in enumerate(names):
        variable, place = f"HOOKC_{index + 1}", 2 * index + 1
        for spelling in _SPELLINGS:
            pieces[place] = spelling % variable
            parts = _parts(parse("".join(pieces))[0])
            if any(part.kind == "var" and part.text == variable and part.quoted for part in parts):
                break
        else:
            message = f"`{{{{ {name} }}}}` cannot be passed as data here. Use it as an argument"
            raise Invalid(node.at, message, "unsafe-placeholder")
        variables[variable] = name
    source = "".join(pieces)
    _refuse_as_code(source, variables, node)
    for variable in [variable for variable, name in variables.items() if name == "files"]:
        source = source.replace(f"${{{variable}}}", "${@}")
        del variables[variable]
    return {"sh": source, "variables": variables, **({"files": True} if "files" in names else {})}


def _parts(node: ShellNode) -> Iterator[Part]:
    """All but those in arithmetic, where a value would be evaluated."""

    def within(parts: list[Part]) -> Iterator[Part]:
        for part in parts:
            if part.kind != "math":
                yield part
                yield from within(part.inner)
                yield from _parts(part.body) if part.body else ()

    for word in [*node.assignments, *node.words, *(r.target for r in node.redirects)]:
        yield from within(word.parts)
    for child in node.children:
        yield from _parts(child)


def _refuse_as_code(source: str, variables: dict[str, str], node: Node) -> None:
    """Tries a value that would run a command if it were read as code."""
    canary = "; hookc-canary ;"
    given = "".join(f"{name}='{canary}\n{canary}\"{canary}'\\''{canary}'\n" for name in variables)
    if any(c.text == "hookc-canary" for c in read_line(given + source, "/", "/", "/").commands):
        message = (
            "a placeholder inside `sh -c` or `eval` would be run as code. Commands already run "
            "under sh; or pass it as an argument: sh -c '… \"$1\"' sh {{ file }}"
        )
        raise Invalid(node.at, message, "unsafe-placeholder")
