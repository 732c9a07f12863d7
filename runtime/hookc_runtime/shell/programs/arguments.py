"""The one option parser: splits a command's words into options, values and operands, by its row."""

from __future__ import annotations

from hookc_runtime.shell.line import Form, Word
from hookc_runtime.shell.programs.catalogue import (
    ATTACHED,
    NEXT,
    NONE,
    RUNS_NOTHING,
    SECOND,
    UNLISTED,
    is_known,
    key_of,
    row_of,
)

MAX_READINGS = 32
# Once one of these roles is met, the words after it are no longer the program's own.
_LAST = ("run", "line", "program", "remote")
_FOLLOWING = {NEXT: 1, SECOND: 2}  # how far behind the option its value stands
_BSD = -1  # among a reading's `switched`: options end at the first operand


class Arguments:
    """One reading of a command's words."""

    def __init__(
        self, words: list[Word], valued: tuple[str, ...] = (), switched: tuple[int, ...] = ()
    ) -> None:
        """`valued` names further options that take a value, for programs with no row. `switched`
        has the places of the unknown options that are to be read the other way."""
        self.key = key_of(words[0].text) if words else ""
        self.flags: set[str] = set()
        self.values: list[tuple[str, Word]] = []
        self.operands: list[Word] = []  # the subcommands among them
        self.subcommands = 0
        self.roles: list[tuple[str, Word]] = []
        self.rest: list[Word] = []  # from the word with a role in _LAST on
        self.runs_nothing = False
        self.maybe_values: set[int] = set()  # operands that follow an option not in the row
        self.options_before: list[tuple[int, str]] = []  # (how many operands came first, option)
        self.dashes_at = -1  # how many operands came before `--`
        self.unknown_option = ""  # the first that its row does not vouch for
        self.forks: list[tuple[int, int]] = []  # (place, operands before) of each other reading
        self.row = row_of(self.key)
        self._options = self.row.options
        if valued:
            self._options = {**dict.fromkeys(valued, (NEXT, "")), **self._options}
        self._valued, self._switched = valued, switched
        self._read(words)

    def with_role(self, role: str) -> list[Word]:
        return [word for its_role, word in self.roles if its_role == role]

    def has(self, *flags: str) -> bool:
        return not self.flags.isdisjoint(flags)

    def value_of(self, *options: str) -> Word | None:
        return next((word for name, word in self.values if name in options), None)

    def texts_of(self, *options: str) -> list[str]:
        return [word.text for name, word in self.values if name in options]

    @property
    def own_operands(self) -> list[Word]:
        return self.operands[self.subcommands :]

    def _read(self, words: list[Word]) -> None:
        at = 1
        while at < len(words) and not self.rest:
            word, text = words[at], words[at].text
            is_option = self.dashes_at < 0 and text[:1] == "-" and len(text) > 1
            if is_option and "options-may-end-at-operand" in self.row.traits and self.own_operands:
                is_option = _BSD not in self._switched
                self.forks.append((_BSD, 0))
            if is_option and text == "--":
                self.dashes_at = len(self.operands)
            elif is_option:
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
        skipped = self.row.roles[:1] == ["script"] and (
            "--files" in self.flags  # rg --files takes no pattern
            or any(role in ("script", "scriptfile") for role, _ in self.roles)
        )
        for index, word in enumerate(self.own_operands):
            role = self._role_at(index + skipped)
            if role not in _LAST:
                self.roles.append((role, word))
        # What a wrapper runs is operands too: `{program: uv run pytest}`.
        if self.rest:
            self.operands += [word for word in self.rest if word.text[:1] != "-"]

    def _role_at(self, index: int) -> str:
        roles = self.row.roles
        if index < len(roles):
            return roles[index].rstrip("*")
        return roles[-1][:-1] if roles and roles[-1][-1] == "*" else ""

    def _subcommand(self, text: str) -> bool:
        if len(self.operands) != self.subcommands:
            return False
        key = f"{self.key} {text}"
        if not is_known(key) and not (
            "options-end-at-subcommand" in self.row.traits and not self.subcommands
        ):
            return False
        inherited = (
            dict.fromkeys(self._valued, (NEXT, ""))
            if "options-end-at-subcommand" in self.row.traits
            else self._options
        )
        self.key, self.row = key, row_of(key)
        self._options = {**inherited, **self.row.options} if inherited else self.row.options
        self.unknown_option = ""  # approval has its own, shorter list for those before it
        self.subcommands += 1
        return True

    def _option(self, words: list[Word], at: int) -> int:
        """Reads the option at `at`, and returns the index of the last word that it used."""
        word, traits = words[at], self.row.traits
        name, equals, attached = word.text.partition("=")
        self.options_before.append((len(self.operands), name))
        if (
            name[:2] == "--"
            or "single-dash-options" in traits
            or (len(name) > 2 and name in self._options)
        ):
            return self._whole_word(name, word.piece(attached) if equals else None, words, at)
        if len(name) > 2 and name[:2] not in self._options:
            self.flags.add(name)  # perhaps one long option, as in `java -version`
        if "number-is-an-option" in traits and word.text[1:].isdigit():
            self.flags.update("-" + digit for digit in word.text[1:])
            return at
        for index in range(1, len(word.text)):
            name, rest = "-" + word.text[index], word.text[index + 1 :]
            takes, role = self._options.get(name, (UNLISTED, self.row.unknown_role))
            if (
                takes == UNLISTED
                or name in self.row.never_approved
                or (rest and takes != NONE and "values-stand-apart" in traits)
            ):
                self._note_unknown(name)
            if takes == UNLISTED and "unknown-letters-are-flags" not in traits:
                matters = bool(self.row.roles) if rest else self._may_be_value(words, at)
                takes = NEXT if matters and self._is_switched(at) else takes
            if not rest or takes in (NEXT, SECOND, ATTACHED) or rest[0] == "=":
                given = word.piece(rest.removeprefix("=")) if rest else None
                return self._value(name, takes, role, given, words, at)
            self._value(name, takes, role, None, [], 0)
        return at

    def _whole_word(self, name: str, attached: Word | None, words: list[Word], at: int) -> int:
        takes, role = self._options.get(name, (UNLISTED, self.row.unknown_role))
        if takes == UNLISTED or name in self.row.never_approved:
            self._note_unknown(name)
        if takes == UNLISTED:
            # It may be short for one in the row, or one of its own that starts the same way.
            meant = [full for full in self._options if full.startswith(name) and name[:2] == "--"]
            self.flags.update([name, *meant])
            guess = self._options[meant[0]] if meant else (takes, role)
            takes_next = guess[0] in _FOLLOWING and attached is None
            matters = takes_next or (attached is None and self._may_be_value(words, at))
            if matters and self._is_switched(at):
                takes = UNLISTED if takes_next else NEXT
            elif meant:
                name, (takes, role) = meant[0], guess
        return self._value(name, takes, role, attached, words, at)

    def _note_unknown(self, name: str) -> None:
        if not (
            self.unknown_option or ("passes-the-rest-on" in self.row.traits and self.own_operands)
        ):
            self.unknown_option = name

    def _may_be_value(self, words: list[Word], at: int) -> bool:
        """Whether it would change anything if the option there took the next word."""
        row, following = self.row, words[at + 1].text if at + 1 < len(words) else ""
        if following[:1] == "-":
            return bool(row.roles) and self._options.get(following, (NONE,))[0] in _FOLLOWING
        return bool(following) and (row.counts_operands or row.unknown_role == "upload")

    def _is_switched(self, at: int) -> bool:
        if self.row.options or self.row.roles:
            self.forks.append((at, min(len(self.operands), 4)))
        return at in self._switched

    def _value(
        self, name: str, takes: str, role: str, attached: Word | None, words: list[Word], at: int
    ) -> int:
        self.flags.add(name)
        self.runs_nothing = self.runs_nothing or takes == RUNS_NOTHING
        following = words[at + 1 : at + 2]
        if attached is None and takes == UNLISTED and following and following[0].text[:1] != "-":
            self.maybe_values.add(len(self.operands))
        if attached is None and takes in _FOLLOWING:
            at += _FOLLOWING[takes]
            attached = words[at] if at < len(words) else None
            if attached and attached.text[:2] == "--" and role != "script":
                # A version that takes no value here would obey it.
                self._note_unknown(attached.text)
        if attached is not None:
            self.values.append((name, attached))
            self.roles.append((role, attached))
            if role in _LAST:
                self.rest = [attached, *words[at + 1 :]]
        return at


def arguments_of(form: Form) -> Arguments:
    """The likeliest reading."""
    if not form.readings:
        form.readings.append(Arguments(form.words))
    first: Arguments = form.readings[0]
    return first


def readings_of(form: Form) -> list[Arguments]:
    """The likeliest reading, then the others that its unknown options allow."""
    readings = form.readings
    if arguments_of(form).forks and len(readings) == 1:
        choices: list[tuple[int, ...]] = [()]
        seen = set()
        for reading, switched in zip(readings, choices):  # both grow on the way
            for fork in reading.forks:
                if fork not in seen and fork[0] not in switched and len(readings) < MAX_READINGS:
                    seen.add(fork)
                    choices.append((*switched, fork[0]))
                    readings.append(Arguments(form.words, switched=choices[-1]))
    return readings


def split_at_operand(words: list[Word]) -> tuple[Arguments, list[Word]]:
    """For a program whose options end at its first operand: those, and the words from there on."""
    operands = Arguments(words).own_operands
    end = words.index(operands[0]) if operands else len(words)
    return Arguments(words[:end]), words[end:]
