"""Reading words: blanks, quotes and escapes. shell.dollars reads what can nest."""

from __future__ import annotations

from hookc_runtime.paths import TooLarge
from hookc_runtime.regex import regex
from hookc_runtime.shell.syntax import MAX_DEPTH, BadSyntax, Node, Part, RawWord, Redirect

_BLANKS = regex(r"(?:[ \t]+|\\\n)*(?:#[^\n]*)?").match
_BARE = regex(r"""[^ \t\n|&;()<>'"\\$`]+""").match


class Lexer:
    """`in_place` says that positions in `source` are positions in the user's line."""

    def __init__(self, source: str, depth: int = 0, in_place: bool = False) -> None:
        self.source = source
        self.at = 0
        self.depth = depth
        self.in_place = in_place
        self.open_substitutions = 0
        self.pending: list[tuple[Redirect, str, bool]] = []

    def commands(self) -> Node:
        raise NotImplementedError

    def whole(self) -> Node:
        found = self.commands()
        if self.at < len(self.source):
            raise self.unexpected()
        return found

    def peek(self, length: int = 1) -> str:
        return self.source[self.at : self.at + length]

    def take(self, text: str) -> bool:
        found = self.source.startswith(text, self.at)
        if found:
            self.at += len(text)
        return found

    def unexpected(self) -> BadSyntax:
        return BadSyntax(f"unexpected {self.peek(12)!r}" if self.peek() else "unexpected end")

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooLarge(f"the line is nested more than {MAX_DEPTH} deep")

    def skip_blanks(self) -> None:
        self.at = _BLANKS(self.source, self.at).end()  # type: ignore[union-attr]

    def skip_lines(self) -> None:
        self.skip_blanks()
        while self.take("\n"):
            pending, self.pending = self.pending, []
            for redirect, delimiter, quoted in pending:
                from hookc_runtime.shell.dollars import here_document

                here_document(self, redirect, delimiter, quoted)
            self.skip_blanks()

    def word(self) -> RawWord | None:
        start = self.at
        parts: list[Part] = []
        while True:
            bare = _BARE(self.source, self.at)
            if bare:
                self.at = bare.end()
                if parts and parts[-1].kind == "text" and not parts[-1].quoted:
                    parts[-1].text += bare[0]
                else:
                    parts.append(Part("text", bare[0]))
            char = self.peek()
            if char and char in "'\"\\$`":
                self.special(parts, False)
            elif self.peek(2) in ("<(", ">(") or (char == "(" and bare):
                from hookc_runtime.shell.dollars import bracketed

                found = bracketed(self, bare[0] if bare else "", len(parts) == 1)
                parts += found
                if not found:
                    return RawWord(parts, start if self.in_place else -1)
            else:
                return RawWord(parts, start if self.in_place else -1) if parts else None

    def special(self, parts: list[Part], quoted: bool) -> None:
        """Reads the quote, escape or expansion that starts here."""
        char = self.peek()
        if char == "'":
            end = self.source.find("'", self.at + 1)
            if end < 0:
                raise BadSyntax("a ' is not closed")
            parts.append(Part("text", self.source[self.at + 1 : end], True))
            self.at = end + 1
        elif char == '"':
            self.at += 1
            parts += self.quoted_text('"')
        elif char == "\\":
            escaped = self.peek(2)
            self.at += len(escaped)
            if escaped != "\\\n":
                parts.append(Part("text", escaped[-1], True))
        else:
            from hookc_runtime.shell import dollars

            if char == "`":
                parts.append(dollars.backticks(self, quoted))
            else:
                dollars.dollar(self, parts, quoted)

    def quoted_text(self, closer: str) -> list[Part]:
        """The inside of double quotes or, with no closer, of a here-document."""
        plain = regex(r'[^"\\$`]+' if closer else r"[^\\$`]+").match
        parts: list[Part] = []
        while True:
            run = plain(self.source, self.at)
            if run:
                parts.append(Part("text", run[0], True))
                self.at = run.end()
            char = self.peek()
            if char == closer:
                self.at += len(closer)
                return parts or [Part("text", "", True)]
            if not char:
                raise BadSyntax('a " is not closed')
            if char == "\\" and self.peek(2)[1:] not in ("$", "`", "\\", "\n", closer):
                parts.append(Part("text", "\\", True))
                self.at += 1
            else:
                self.special(parts, True)
