"""Reading words: their quotes, escapes, variables and substitutions, and here-documents."""

from __future__ import annotations

from hookc_runtime.base.paths import TooLarge
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.syntax.tree import MAX_DEPTH, BadSyntax, Node, Part, RawWord, Redirect

BLANKS = r"(?:[ \t]+|\\\n)*(?:#[^\n]*)?"
_BLANKS = regex(BLANKS).match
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
            if char == "`":
                parts.append(backticks(self, quoted))
            else:
                dollar(self, parts, quoted)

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


def bracketed(lexer: Lexer, before: str, is_start: bool) -> list[Part]:
    """A bracket inside a word: <(...), an extended pattern or an array. If none, the word ends."""
    if lexer.peek() != "(":
        return [substitution(lexer, "process", False)]
    if before[-1] in "@!+*?":
        return [Part("text", "("), *enclosed(lexer, "(", ")", False), Part("text", ")")]
    return [array(lexer)] if is_start and before[-1] == "=" else []


def dollar(lexer: Lexer, parts: list[Part], quoted: bool) -> None:
    start, after = lexer.at, lexer.peek(2)[1:]
    if after == "[" or (after == "(" and arithmetic_at(lexer, start + 1)):
        lexer.at += 1
        parts.append(arithmetic(lexer))
    elif after == "(":
        parts.append(substitution(lexer, "run", quoted))
    elif after == "{":
        parts.append(_braced_variable(lexer, quoted))
    elif after == '"' and not quoted:
        lexer.at += 1
    elif after == "'" and not quoted:
        found = regex(r"(?s)\$'([^'\\]*(?:\\.[^'\\]*)*)'").match(lexer.source, start)
        if not found:
            raise BadSyntax("a $' is not closed")
        lexer.at = found.end()
        parts.append(Part("text", unescape(found[1]).partition("\0")[0], True))
    else:
        name = r"\$(?:\\\n)*([A-Za-z_](?:[A-Za-z0-9_]|\\\n)*|[0-9@*#?$!-])"
        found = regex(name).match(lexer.source, start)
        if not found and lexer.peek(3) == "$\\\n":
            raise BadSyntax("a line break splits an expansion")
        lexer.at = found.end() if found else start + 1
        part = Part("var" if found else "text", lexer.source[start : lexer.at], quoted)
        part.text = found[1].replace("\\\n", "") if found else "$"
        parts.append(part)


def _braced_variable(lexer: Lexer, quoted: bool) -> Part:
    start = lexer.at
    lexer.at += 1
    inner = enclosed(lexer, "{", "}", quoted)
    head = inner[0].text if inner and inner[0].kind == "text" else ""
    found = regex(r"([A-Za-z_][A-Za-z0-9_]*|[0-9]+|[@*])(\[[@*0]\]$|:?[-=?+])?").match(head)
    part = Part("var", found[1] if found else "", quoted)
    if found:
        inner[0].text = head[found.end() :]
        part.operator = found[2] or ("other" if inner[0].text or inner[1:] else "")
    part.inner, part.source = inner, lexer.source[start : lexer.at]
    return part


def enclosed(lexer: Lexer, opener: str, closer: str, quoted: bool) -> list[Part]:
    """The parts between the bracket here and its partner."""
    lexer.descend()
    lexer.at += 1
    plain = regex(r"""[^'"\\$`<>(){}\[\]]+|[<>(){}\[\]]""").match
    parts: list[Part] = []
    pieces: list[str] = []
    level = 1
    while level:
        run = plain(lexer.source, lexer.at)
        process = not quoted and lexer.peek(2) in ("<(", ">(")
        if run and not process:
            lexer.at = run.end()
            level += (run[0] == opener != "{") - (run[0] == closer)
            if level:
                pieces.append(run[0])
                continue
        parts.append(Part("text", "".join(pieces), quoted))
        pieces = []
        if process:
            parts.append(substitution(lexer, "process", False))
        elif level and not lexer.peek():
            raise BadSyntax(f"a {opener} is not closed")
        elif level:
            lexer.special(parts, quoted)
            if quoted and parts and parts[-1].kind == "text" and parts[-1].quoted:
                # Here single quotes hide a bracket, but not a substitution.
                parts += type(lexer)(parts.pop().text, lexer.depth).quoted_text("")
    lexer.depth -= 1
    return parts


def arithmetic_at(lexer: Lexer, at: int) -> bool:
    """Whether the `((` there closes as `))`. If not, it is two subshells."""
    if not lexer.source.startswith("((", at):
        return False
    level = 0
    for bracket in regex(r"[()]").finditer(lexer.source, at + 1):
        level += 1 if bracket[0] == "(" else -1
        if level == 0:
            return lexer.source.startswith(")", bracket.end())
    return False


def arithmetic(lexer: Lexer) -> Part:
    start = lexer.at
    inner = enclosed(lexer, *(("[", "]") if lexer.peek() == "[" else ("(", ")")), True)
    part = Part("math", "$" + lexer.source[start : lexer.at])
    part.inner = inner
    return part


def substitution(lexer: Lexer, kind: str, quoted: bool) -> Part:
    start = lexer.at
    lexer.at += 2
    lexer.open_substitutions += 1
    outer, lexer.pending = lexer.pending, []
    body = lexer.commands()
    if not lexer.take(")"):
        raise lexer.unexpected()
    lexer.pending = outer + lexer.pending
    lexer.open_substitutions -= 1
    part = Part(kind, lexer.source[start : lexer.at], quoted)
    part.body = body
    return part


def backticks(lexer: Lexer, quoted: bool) -> Part:
    found = regex(r"(?s)`([^`\\]*(?:\\.[^`\\]*)*)`").match(lexer.source, lexer.at)
    if not found:
        raise BadSyntax("a ` is not closed")
    lexer.at = found.end()
    escape = regex(r'\\([$`\\"])' if quoted else r"\\([$`\\])")
    part = Part("run", found[0], quoted)
    part.body = type(lexer)(escape.sub(lambda pair: pair[1], found[1]), lexer.depth).whole()
    return part


def array(lexer: Lexer) -> Part:
    lexer.descend()
    start, items = lexer.at, []
    lexer.at += 1
    lexer.skip_lines()
    while not lexer.take(")"):
        word = lexer.word()
        if word is None:
            raise lexer.unexpected()
        items.append(Part("item", ""))
        items[-1].inner = word.parts
        lexer.skip_lines()
    lexer.depth -= 1
    part = Part("array", lexer.source[start : lexer.at])
    part.inner = items
    return part


def here_document(lexer: Lexer, redirect: Redirect, delimiter: str, quoted: bool) -> None:
    lines = []
    next_line = regex(r"[^\n]*" if quoted else r"[^\n\\]*(?:\\[\s\S]?[^\n\\]*)*").match
    while lexer.at < len(lexer.source):
        start, raw = lexer.at, next_line(lexer.source, lexer.at)[0]  # type: ignore[index]
        lexer.at = min(start + len(raw) + 1, len(lexer.source))
        line = raw.lstrip("\t") if redirect.operator == "<<-" else raw
        if (line if quoted else line.replace("\\\n", "")) == delimiter:
            break
        if lexer.open_substitutions and line.startswith(delimiter + ")"):
            lexer.at = start + len(raw) - len(line) + len(delimiter)
            break
        lines.append(line + "\n")
    body = "".join(lines)
    if quoted:
        redirect.target = RawWord([Part("text", body, True)])
    else:
        redirect.target = RawWord(type(lexer)(body, lexer.depth).quoted_text(""))
