"""Reading words: quotes, escapes, variables, substitutions and here-documents."""

from __future__ import annotations

from hookc_runtime.paths import TooLarge
from hookc_runtime.regex import regex
from hookc_runtime.shell.syntax import MAX_DEPTH, BadSyntax, Node, Part, RawWord, Redirect

_BLANKS = regex(r"(?:[ \t]+|\\\n)*(?:#[^\n]*)?").match
_BARE = regex(r"""[^ \t\n|&;()<>'"\\$`]+""").match
_ESCAPE = (
    r"(?s)\\(?:x([0-9a-fA-F]{1,2})|u([0-9a-fA-F]{1,4})|U([0-9a-fA-F]{1,8})|(0?[0-7]{1,3})|c(.)|(.))"
)
_LETTERS = {
    "a": "\a", "b": "\b", "e": "\x1b", "E": "\x1b", "f": "\f", "n": "\n", "r": "\r", "t": "\t",
    "v": "\v", "\\": "\\", "'": "'", '"': '"', "?": "?",
}  # fmt: skip


def unescape(text: str) -> str:
    """Backslash escapes as `$'...'` and `printf` read them."""
    pieces, at = [], 0
    for found in regex(_ESCAPE).finditer(text):
        digits = found[1] or found[2] or found[3]
        if digits:
            meaning = chr(min(int(digits, 16), 0x10FFFF))
        elif found[4]:
            meaning = chr(int(found[4][:3], 8) % 256) + found[4][3:]
        elif found[5]:
            meaning = chr(ord(found[5]) % 32)
        else:
            meaning = _LETTERS.get(found[6], found[0])
        pieces += [text[at : found.start()], meaning]
        at = found.end()
    return "".join(pieces) + text[at:]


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
                self._here_document(redirect, delimiter, quoted)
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
                self._special(parts, False)
            elif self.peek(2) in ("<(", ">("):
                parts.append(self._substitution("process", False))
            elif char == "(" and bare and bare[0][-1] in "@!+*?":
                parts += [Part("text", "("), *self._enclosed("(", ")", False), Part("text", ")")]
            elif char == "(" and bare and bare.start() == start and bare[0][-1] == "=":
                parts.append(self._array())
            else:
                return RawWord(parts, start if self.in_place else -1) if parts else None

    def _special(self, parts: list[Part], quoted: bool) -> None:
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
        elif char == "`":
            parts.append(self._backticks(quoted))
        else:
            self._dollar(parts, quoted)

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
                self._special(parts, True)

    def _dollar(self, parts: list[Part], quoted: bool) -> None:
        start, after = self.at, self.peek(2)[1:]
        if after == "[" or (after == "(" and self.arithmetic_at(start + 1)):
            self.at += 1
            parts.append(self.arithmetic())
        elif after == "(":
            parts.append(self._substitution("run", quoted))
        elif after == "{":
            parts.append(self._braced_variable(quoted))
        elif after == '"' and not quoted:
            self.at += 1
        elif after == "'" and not quoted:
            found = regex(r"(?s)\$'([^'\\]*(?:\\.[^'\\]*)*)'").match(self.source, start)
            if not found:
                raise BadSyntax("a $' is not closed")
            self.at = found.end()
            parts.append(Part("text", unescape(found[1]).partition("\0")[0], True))
        else:
            name = r"\$(?:\\\n)*([A-Za-z_](?:[A-Za-z0-9_]|\\\n)*|[0-9@*#?$!-])"
            found = regex(name).match(self.source, start)
            if not found and self.peek(3) == "$\\\n":
                raise BadSyntax("a line break splits an expansion")
            self.at = found.end() if found else start + 1
            part = Part("var" if found else "text", self.source[start : self.at], quoted)
            part.text = found[1].replace("\\\n", "") if found else "$"
            parts.append(part)

    def _braced_variable(self, quoted: bool) -> Part:
        start = self.at
        self.at += 1
        inner = self._enclosed("{", "}", quoted)
        head = inner[0].text if inner and inner[0].kind == "text" else ""
        found = regex(r"([A-Za-z_][A-Za-z0-9_]*|[0-9]+|[@*])(\[[@*0]\]$|:?[-=?+])?").match(head)
        part = Part("var", found[1] if found else "", quoted)
        if found:
            inner[0].text = head[found.end() :]
            part.operator = found[2] or ("other" if inner[0].text or inner[1:] else "")
        part.inner, part.source = inner, self.source[start : self.at]
        return part

    def _enclosed(self, opener: str, closer: str, quoted: bool) -> list[Part]:
        """The parts between the bracket here and its partner."""
        self.descend()
        self.at += 1
        plain = regex(r"""[^'"\\$`<>(){}\[\]]+|[<>(){}\[\]]""").match
        parts: list[Part] = []
        pieces: list[str] = []
        level = 1
        while level:
            run = plain(self.source, self.at)
            process = not quoted and self.peek(2) in ("<(", ">(")
            if run and not process:
                self.at = run.end()
                level += (run[0] == opener != "{") - (run[0] == closer)
                if level:
                    pieces.append(run[0])
                    continue
            parts.append(Part("text", "".join(pieces), quoted))
            pieces = []
            if process:
                parts.append(self._substitution("process", False))
            elif level and not self.peek():
                raise BadSyntax(f"a {opener} is not closed")
            elif level:
                self._special(parts, quoted)
                if quoted and parts and parts[-1].kind == "text" and parts[-1].quoted:
                    # Here single quotes hide a bracket, but not a substitution.
                    parts += type(self)(parts.pop().text, self.depth).quoted_text("")
        self.depth -= 1
        return parts

    def arithmetic_at(self, at: int) -> bool:
        """Whether the `((` there closes as `))`. If not, it is two subshells."""
        if not self.source.startswith("((", at):
            return False
        level = 0
        for bracket in regex(r"[()]").finditer(self.source, at + 1):
            level += 1 if bracket[0] == "(" else -1
            if level == 0:
                return self.source.startswith(")", bracket.end())
        return False

    def arithmetic(self) -> Part:
        start = self.at
        inner = self._enclosed(*(("[", "]") if self.peek() == "[" else ("(", ")")), True)
        part = Part("math", "$" + self.source[start : self.at])
        part.inner = inner
        return part

    def _substitution(self, kind: str, quoted: bool) -> Part:
        start = self.at
        self.at += 2
        self.open_substitutions += 1
        outer, self.pending = self.pending, []
        body = self.commands()
        if not self.take(")"):
            raise self.unexpected()
        self.pending = outer + self.pending
        self.open_substitutions -= 1
        part = Part(kind, self.source[start : self.at], quoted)
        part.body = body
        return part

    def _backticks(self, quoted: bool) -> Part:
        found = regex(r"(?s)`([^`\\]*(?:\\.[^`\\]*)*)`").match(self.source, self.at)
        if not found:
            raise BadSyntax("a ` is not closed")
        self.at = found.end()
        escape = regex(r'\\([$`\\"])' if quoted else r"\\([$`\\])")
        part = Part("run", found[0], quoted)
        part.body = type(self)(escape.sub(lambda pair: pair[1], found[1]), self.depth).whole()
        return part

    def _array(self) -> Part:
        self.descend()
        start, items = self.at, []
        self.at += 1
        self.skip_lines()
        while not self.take(")"):
            word = self.word()
            if word is None:
                raise self.unexpected()
            items.append(Part("item", ""))
            items[-1].inner = word.parts
            self.skip_lines()
        self.depth -= 1
        part = Part("array", self.source[start : self.at])
        part.inner = items
        return part

    def _here_document(self, redirect: Redirect, delimiter: str, quoted: bool) -> None:
        lines = []
        next_line = regex(r"[^\n]*" if quoted else r"[^\n\\]*(?:\\[\s\S]?[^\n\\]*)*").match
        while self.at < len(self.source):
            start, raw = self.at, next_line(self.source, self.at)[0]  # type: ignore[index]
            self.at = min(start + len(raw) + 1, len(self.source))
            line = raw.lstrip("\t") if redirect.operator == "<<-" else raw
            if (line if quoted else line.replace("\\\n", "")) == delimiter:
                break
            if self.open_substitutions and line.startswith(delimiter + ")"):
                self.at = start + len(raw) - len(line) + len(delimiter)
                break
            lines.append(line + "\n")
        body = "".join(lines)
        if quoted:
            redirect.target = RawWord([Part("text", body, True)])
        else:
            redirect.target = RawWord(type(self)(body, self.depth).quoted_text(""))
