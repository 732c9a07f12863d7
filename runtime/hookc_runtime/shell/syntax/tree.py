"""The syntax tree of a shell line."""

from __future__ import annotations

MAX_DEPTH = 50


class BadSyntax(Exception):
    """The line is not valid shell."""


class Part:
    """A piece of a word.

    kind     text                 body          inner
    text     the characters
    var      the variable's name                the word after `operator`, as in ${x:-word}
    run      its source           $(...), `...`
    process  its source           <(...), >(...)
    math     its source                         what is between $(( and ))
    array    its source                         a part of kind `item` for each word
    """

    __slots__ = ("body", "inner", "kind", "operator", "quoted", "source", "text")

    def __init__(self, kind: str, text: str, quoted: bool = False) -> None:
        self.kind = kind
        self.text = self.source = text
        self.quoted = quoted
        self.operator = ""
        self.body: Node | None = None
        self.inner: list[Part] = []


class RawWord:
    """A word before expansion."""

    __slots__ = ("is_plain", "parts", "start")

    def __init__(self, parts: list[Part], start: int = -1, is_plain: bool = False) -> None:
        self.is_plain = is_plain  # it is known to be one part that expands to itself
        self.parts = parts
        self.start = start


class Redirect:
    """For a here-document, `target` is its body."""

    __slots__ = ("descriptor", "operator", "target")

    def __init__(self, descriptor: str, operator: str, target: RawWord) -> None:
        self.descriptor = descriptor
        self.operator = operator
        self.target = target


class Node:
    """A command.

    kind                          children                    words
    simple                                                    its words, after `assignments`
    list, group, subshell         its commands
    chain                         pipelines, with `operators` (&&, ||) between them
    pipe                          its stages
    not, background               one command
    if                            test, body, test, body, ..., and the else
    while                         test, body
    for                           body                        what variable `name` runs through
    case                          each branch                 the subject and the patterns
    function                      the body of `name`
    test                                                      those of [[ ]] or (( ))
    """

    __slots__ = (
        "assignments", "children", "end", "kind", "name", "operators", "redirects", "start",
        "words",
    )  # fmt: skip

    def __init__(self, kind: str, children: list[Node] | None = None) -> None:
        self.kind = kind
        self.children = children or []
        self.name = ""
        self.operators: list[str] = []
        self.assignments: list[RawWord] = []
        self.words: list[RawWord] = []
        self.redirects: list[Redirect] = []
        self.start = self.end = -1
