"""What hookc knows about programs. The compiler makes the rows from YAML: see docs/programs.md.

A key is a program with its subcommands, such as `git stash list`.
"""

from __future__ import annotations

from hookc_runtime.base import jsonio
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.programs import built_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Verbs(TypedDict, total=False):
        """A phrase is a list of words, and a word is a list of its spellings."""

        destroys: list[list[list[str]]]
        spares: list[list[list[str]]]
        reads: list[list[list[str]]]
        within: int
        usual_verbs: bool
        harmless_options: list[str]
        harmful_options: list[str]
        shows_secrets: str

    class McpTool(TypedDict, total=False):
        """With no key, the tool does nothing that a guard is about."""

        runs: str  # a line, with {field} for one word of the input and {field...} for shell text
        files: dict[str, str]  # each field's role
        destroys: bool


# How an option takes its value.
NONE, NEXT, SECOND, ATTACHED = "none", "next", "second", "attached"
RUNS_NOTHING = "runs nothing"  # it takes none, and with it the program does nothing
UNLISTED = "unlisted"


class Row:
    def __init__(self, text: str) -> None:
        given = jsonio.loads(text) if text else {}
        # Each option's way to take a value, and that value's role.
        self.options: dict[str, tuple[str, str]] = given.get("options", {})
        self.roles: list[str] = given.get("roles", [])  # of the operands. A last `role*` repeats
        self.unknown_role: str = given.get("unknown_role", "")  # of an unlisted option's value
        self.never_approved: list[str] = given.get("never_approved", [])
        self.traits: list[str] = given.get("traits", [])
        self.effects: list[str] = given.get("effects", [])
        self.like: list[str] = given.get("like", [])
        self.reader: str = given.get("reader", "")
        self.starts: str = given.get("starts", "")
        self.prints_secrets: list[list[list[str]]] = given.get("prints_secrets", [])  # phrases
        self.mcp: McpTool | None = given.get("mcp")
        self.verbs: Verbs | None = given.get("verbs")
        # Whether what it prints may come from a container, a database or another machine.
        self.reaches_elsewhere = bool(self.verbs or self.prints_secrets) or any(
            effect in self.effects for effect in ("sends-http", "sends-files", "runs-sql")
        )
        # Whether an operand's meaning depends on how many came before it.
        self.counts_operands = "last-operand-differs" in self.traits or any(
            role[-1] != "*" for role in self.roles
        )


_own: dict[str, str] = {}  # the `programs` of the rules at work
_rows: dict[str, Row] = {}  # by their text


def use_programs(programs: dict[str, str]) -> None:
    _own.clear()
    _own.update(programs)


def is_built_in(key: str) -> bool:
    return key in built_in.supply()


def is_known(key: str) -> bool:
    return key in _own or is_built_in(key)


def row_of(key: str) -> Row:
    """An unknown program has an empty row."""
    text = built_in.supply().get(key) or _own.get(key, "")
    if text not in _rows:
        _rows[text] = Row(text)
    return _rows[text]


def has_effect(key: str, effect: str) -> bool:
    return effect in row_of(key).effects


def key_of(program: str) -> str:
    """python3.12 is looked up as python3."""
    is_versioned = program[:6] == "python" and regex(r"python3\.\d+$").match(program)
    return "python3" if is_versioned else program
