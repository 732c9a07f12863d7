"""Splits a command's words into options, their values and operands, by shell.programs."""

from __future__ import annotations

from hookc_runtime.regex import regex
from hookc_runtime.shell.line import Form, Word
from hookc_runtime.shell.programs import ROWS

# Once one of these is met, the words after it are no longer the program's own.
_LAST = ("run", "line", "program")


class Row:
    def __init__(self, text: str) -> None:
        self.options: dict[str, tuple[str, str]] = {}  # name -> (its mark, its value's role)
        self.roles: list[str] = []
        words = text.split()
        self.long, self.own = "+long" in words, "+own" in words
        for word in words:
            if word[0] == "-":
                name, equals, role = word.partition("=")
                if equals:
                    self.options[name] = ("==" if role[:1] == "=" else "=", role.lstrip("="))
                else:
                    self.options[word.rstrip("?!")] = (word[-1] if word[-1] in "?!" else "", "")
            elif word[0] != "+":
                self.roles.append(word)


_rows: dict[str, Row] = {}


def row_of(key: str) -> Row:
    text = ROWS.get(key, "")
    if text not in _rows:
        _rows[text] = Row(text)
    return _rows[text]


def table_name(program: str) -> str:
    """python3.12 is looked up as python3."""
    return (
        "python3" if program[:6] == "python" and regex(r"python3\.\d+$").match(program) else program
    )


class Arguments:
    def __init__(self, words: list[Word], valued: tuple[str, ...] = ()) -> None:
        """`valued` names further options that take a value, for programs with no row."""
        self.key = table_name(words[0].text) if words else ""
        self.flags: set[str] = set()
        self.values: list[tuple[str, Word]] = []
        self.operands: list[Word] = []  # the subcommands among them
        self.subcommands = 0
        self.roles: list[tuple[str, Word]] = []
        self.rest: list[Word] = []  # from the word with a role in _LAST on
        self.runs_nothing = False
        self.maybe_values: set[int] = set()  # operands that follow an option not in the table
        self.options_before: list[tuple[int, str]] = []  # (how many operands came first, option)
        self.dashes_at = -1  # how many operands came before `--`
        self._row = row_of(self.key)
        self._options = {**dict.fromkeys(valued, ("=", "")), **self._row.options}
        self._valued = valued
        self._read(words)

    def with_role(self, role: str) -> list[Word]:
        return [word for its_role, word in self.roles if its_role == role]

    def has(self, *flags: str) -> bool:
        return not self.flags.isdisjoint(flags)

    def value_of(self, *options: str) -> Word | None:
        return next((word for name, word in self.values if name in options), None)

    @property
    def own_operands(self) -> list[Word]:
        return self.operands[self.subcommands :]

    def _read(self, words: list[Word]) -> None:
        at = 1
        while at < len(words) and not self.rest:
            word, text = words[at], words[at].text
            if self.dashes_at < 0 and text == "--":
                self.dashes_at = len(self.operands)
            elif self.dashes_at < 0 and text[:1] == "-" and len(text) > 1:
                at = self._option(words, at)
            elif not self._subcommand(text):
                role = self._role_at(len(self.operands) - self.subcommands)
                if role in _LAST and not self.with_role("source"):
                    self.roles.append((role, word))
                    self.rest = words[at:]
                else:
                    self.operands.append(word)
            else:
                self.operands.append(word)
            at += 1
        scripted = any(role in ("script", "scriptfile") for role, _ in self.roles)
        scripted = scripted or "--files" in self.flags  # rg --files takes no pattern
        skipped = scripted and self._row.roles[:1] == ["script"]
        for index, word in enumerate(self.own_operands):
            role = self._role_at(index + skipped)
            if role not in _LAST:
                self.roles.append((role, word))
        # What a wrapper runs is operands too: `{program: uv run pytest}`.
        self.operands += [word for word in self.rest if word.text[:1] != "-"]

    def _role_at(self, index: int) -> str:
        roles = self._row.roles
        if index < len(roles):
            return roles[index].rstrip("*")
        return roles[-1][:-1] if roles and roles[-1][-1] == "*" else ""

    def _subcommand(self, text: str) -> bool:
        if len(self.operands) != self.subcommands:
            return False
        key = f"{self.key} {text}"
        if key not in ROWS and not (self._row.own and not self.subcommands):
            return False
        inherited = dict.fromkeys(self._valued, ("=", "")) if self._row.own else self._options
        self.key, self._row = key, row_of(key)
        self._options = {**inherited, **self._row.options}
        self.subcommands += 1
        return True

    def _option(self, words: list[Word], at: int) -> int:
        """Reads the option at `at`, and returns the index of the last word that it used."""
        word = words[at]
        name, equals, attached = word.text.partition("=")
        self.options_before.append((len(self.operands), name))
        if name[:2] == "--" or self._row.long or (len(name) > 2 and name in self._options):
            if name[:2] == "--" and name not in self._options:
                meant = [full for full in self._options if full.startswith(name)]
                self.flags.update([name, *meant])
                name = meant[0] if meant else name
            return self._value(name, word.piece(attached) if equals else None, words, at)
        if len(name) > 2 and name[:2] not in self._options:
            self.flags.add(name)  # perhaps one long option, as in `java -version`
        for index in range(1, len(word.text)):
            name, after = "-" + word.text[index], word.text[index + 1 : index + 2]
            if not after or self._options.get(name, ("",))[0] in ("=", "==", "?") or after == "=":
                attached = word.text[index + 1 + (after == "=") :]
                return self._value(name, word.piece(attached) if after else None, words, at)
            self._value(name, None, [], 0)
        return at

    def _value(self, name: str, attached: Word | None, words: list[Word], at: int) -> int:
        self.flags.add(name)
        mark, role = self._options.get(name, ("unknown", ""))
        self.runs_nothing = self.runs_nothing or mark == "!"
        following = words[at + 1 : at + 2]
        if attached is None and mark == "unknown" and following and following[0].text[:1] != "-":
            self.maybe_values.add(len(self.operands))
        if attached is None and mark[:1] == "=":
            at += len(mark)
            attached = words[at] if at < len(words) else None
        if attached is not None:
            self.values.append((name, attached))
            self.roles.append((role, attached))
            if role in _LAST:
                self.rest = [attached, *words[at + 1 :]]
        return at


def arguments_of(form: Form) -> Arguments:
    if form.arguments is None:
        form.arguments = Arguments(form.words)
    return form.arguments
