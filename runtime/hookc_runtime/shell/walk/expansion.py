"""From a word as written to the words that a program receives."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Optional, Union

    from hookc_runtime.shell.syntax.tree import Part, RawWord

    # Text, an array, a loop's word (it may hold a wildcard, or be fed by a command), or unknown.
    Value = Union[str, tuple[Word, ...], Word, None]
    Substitution = tuple[Optional[str], list[Command]]  # its output if known, and its commands

MAX_VALUE = 2_000_000


class _Field:
    """A word being put together."""

    def __init__(self) -> None:
        self.pieces: list[tuple[str, bool]] = []
        self.known = True
        self.feeders: list[Command] = []
        self.stands_for: list[Word] = []

    def word(self) -> Word:
        if sum(len(text) for text, _ in self.pieces) > MAX_VALUE:
            raise paths.TooLarge(f"a word expands to more than {MAX_VALUE:,} characters")
        word = Word("".join([text for text, _ in self.pieces]), self.known)
        bare = "".join([text for text, quoted in self.pieces if not quoted])
        if "*" in bare or "?" in bare or ("[" in bare and "]" in word.text):
            word.pattern = "".join(
                paths.escape_wildcards(text) if quoted else text for text, quoted in self.pieces
            )
        word.known = self.known and "(" not in bare  # an extended pattern, such as !(keep)
        word.feeders, word.stands_for = self.feeders, self.stands_for
        return word


class Expander:
    """Expands words with one value for each variable, and substitutions already walked."""

    def __init__(self, value_of: Callable[[str], Value], ran: dict[int, Substitution]) -> None:
        self.value_of = value_of
        self.ran = ran

    def words(self, raw: RawWord) -> list[Word]:
        parts = raw.parts
        if len(parts) == 1 and parts[0].kind == "text":
            if parts[0].quoted or not regex(r"[{~*?\[]").search(parts[0].text):
                return [Word(parts[0].text, start=raw.start)]
        spellings = [parts]
        if any(p.kind == "text" and not p.quoted and "{" in p.text for p in parts):
            from hookc_runtime.shell.syntax.braces import expand_braces

            spellings = expand_braces(parts)
        found: list[Word] = []
        for spelling in spellings:
            fields = [_Field()]
            self._add(fields, spelling, True)
            found += [field.word() for field in fields if field.pieces]
        if found:
            found[0].start = raw.start
        return found

    def whole(self, parts: list[Part]) -> Word:
        """As in an assignment: one word, never split."""
        fields = [_Field()]
        self._add(fields, parts, False)
        return fields[0].word()

    def _add(self, fields: list[_Field], parts: list[Part], split: bool) -> None:
        for index, part in enumerate(parts):
            if part.kind == "text":
                text = part.text
                if index == 0 and "~" in text and not part.quoted:
                    text = self._tilde(fields[-1], text, len(parts) == 1)
                if text or part.quoted:
                    fields[-1].pieces.append((text, part.quoted))
            elif part.kind == "var":
                self._add_variable(fields, part, split)
            else:
                output, commands = self.ran.get(id(part), (None, []))
                fields[-1].feeders = fields[-1].feeders + commands
                if commands and output is None and part.kind == "run" and len(parts) == 1:
                    from hookc_runtime.shell.programs.output import words_from

                    listed = words_from(commands[-1:], None)
                    fields[-1].stands_for = [one for w in listed for one in w.stands_for or [w]]
                self._add_value(fields, part, output if part.kind == "run" else None, split)

    def _tilde(self, field: _Field, text: str, alone: bool) -> str:
        found = regex(r"([A-Za-z_]\w*=)?~([\w.+-]*)(?=[/:]|$)").match(text)
        if not found or (found.end() == len(text) and not alone):
            return text
        name = {"": "HOME", "+": ".", "-": "OLDPWD"}.get(found[2])
        folder = self.value_of(name) if name else _home_of(found[2])
        if not isinstance(folder, str):
            field.known = False
            return text
        field.pieces.append(((found[1] or "") + folder, True))
        return text[found.end() :]

    def _add_variable(self, fields: list[_Field], part: Part, split: bool) -> None:
        value, operator = self.value_of("@" if part.text == "*" else part.text), part.operator
        if isinstance(value, tuple) and part.text not in ("@", "*") and operator in ("", "[0]"):
            value = value[0] if value else ""
        if operator in (":-", ":=", "-", "=") and value in ("", None):
            # Unset, it gives the default: try that, but do not claim to know.
            fields[-1].known = fields[-1].known and value == "" and operator == ":-"
            self._add(fields, part.inner, split and not part.quoted)
            return
        if operator in ("other", "+", ":+"):
            value = _trimmed(value, part) if operator == "other" else None
        if isinstance(value, tuple) and (part.text == "*" or operator == "[*]") and part.quoted:
            split = False
        self._add_value(fields, part, value, split)

    def _add_value(self, fields: list[_Field], part: Part, value: Value, split: bool) -> None:
        field = fields[-1]
        if isinstance(value, tuple):
            for index, item in enumerate(value):
                if index and split:
                    fields.append(_Field())
                elif index:
                    field.pieces.append((" ", True))
                self._add_value(fields, part, item, split)
        elif isinstance(value, Word):
            field.feeders, field.stands_for = field.feeders + value.feeders, value.stands_for
            if value.pattern or not value.known:
                field.known = field.known and value.known
                field.pieces.append((value.text, not value.pattern))
            else:
                self._add_value(fields, part, value.text, split)
        elif value is None:
            field.known = False
            field.pieces.append((part.source, True))
        elif part.quoted or not split:
            field.pieces.append((value, True))
        else:
            self._add_split(fields, value)

    def _add_split(self, fields: list[_Field], value: str) -> None:
        if self.value_of("IFS") != " \t\n":
            fields[-1].known = False
        for index, text in enumerate(regex(r"[ \t\n]+").split(value)):
            if index:
                fields.append(_Field())
            if text:
                fields[-1].pieces.append((text, False))


def _trimmed(value: Value, part: Part) -> Value:
    """${v%text} and ${v#text}, with plain text. Any other operation gives an unknown value."""
    found = regex(r"\$\{\w+(%%?|##?)([\w./-]+)\}").fullmatch(part.source)
    if not found or not isinstance(value, str):
        return None
    return value.removesuffix(found[2]) if found[1][0] == "%" else value.removeprefix(found[2])


def _home_of(user: str) -> str:
    try:
        import pwd

        return pwd.getpwnam(user).pw_dir
    except (ImportError, KeyError):
        return "/home/" + user
