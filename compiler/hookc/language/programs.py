"""Reads `programs`, and the built-in catalogue's files, into the rows that the runtime loads."""

import re
from collections.abc import Iterable

from hookc.language.diagnostics import Invalid, Position, Problems, nearest
from hookc.language.model import Json
from hookc.language.nodes import Node
from hookc.language.patterns import boolean, checked_regex, some
from hookc.language.program_words import EFFECTS, PUBLIC_ROLES, ROLES, TRAITS
from hookc_runtime.shell.programs import catalogue, special_files
from hookc_runtime.shell.programs.starters import READERS

PUBLIC_KEYS = ("wraps", "like", "options", "operands", "verbs")
PUBLIC_VERBS = ("destroys", "reads")
# The keys that list options, and how those take a value.
_OPTION_LISTS = {
    "flags": catalogue.NONE,
    "values": catalogue.NEXT,
    "attached_values": catalogue.ATTACHED,
    "runs_nothing": catalogue.RUNS_NOTHING,
}
_BUILT_IN_KEYS = (
    *PUBLIC_KEYS, *_OPTION_LISTS, "unknown_options", "never_approved", "traits", "effects",
    "reader", "starts", "prints_secrets", "mcp", "examples",
)  # fmt: skip
_BUILT_IN_VERBS = (
    *PUBLIC_VERBS, "spares", "within", "usual_verbs", "harmless_options", "harmful_options",
    "shows_secrets",
)  # fmt: skip


def keys_in(names: str, at: Position) -> list[str]:
    """`a, b sub` names two keys: a program, and a program with a subcommand."""
    keys = [" ".join(name.split()) for name in re.split("[,|]", names)]
    for key in keys:
        if not re.fullmatch(r"[\w.@+][\w.@+:-]*( [\w.@+][\w.@+:-]*)*", key):
            hint = ". Leave its folder out" if "/" in key else ""
            raise Invalid(at, f"`{key}` is not a program's name{hint}", "bad-name")
    return keys


def with_parents(rows: dict[str, Json]) -> dict[str, Json]:
    """`a b c` is reached through `a b`, so that gets an empty row if it has none."""
    steps = [key.split() for key in rows]
    return {" ".join(one[:end]): {} for one in steps for end in range(2, len(one))} | rows


def read_row(node: Node, problems: Problems, is_built_in: bool = False) -> Json:
    given = node.known_keys(_BUILT_IN_KEYS if is_built_in else PUBLIC_KEYS, "a program", problems)
    if "like" in given:
        if set(given) - {"like", "examples"}:
            raise Invalid(node.at, "`like` stands alone: that program's row holds", "bad-value")
        return {"like": given["like"].text().split()}
    roles = ROLES if is_built_in else PUBLIC_ROLES
    row: Json = {"roles": _operands(given, roles), "options": _options(given, roles)}
    if "unknown_options" in given:
        row["unknown_role"] = _role(given["unknown_options"], roles)
    elif row["roles"][-1:] == ["read*"] and is_built_in:
        row["unknown_role"] = "read"
    if "never_approved" in given:
        row["never_approved"] = _option_names(given["never_approved"].text(), node.at)
    for key, valid in (("traits", TRAITS), ("effects", EFFECTS)):
        if key in given:
            row[key] = [_one_of(item, valid) for item in some(given[key])]
    if "reader" in given:
        readers = [*special_files.READERS, *special_files.READERS_OF_INPUT]
        row["reader"] = _one_of(given["reader"], readers)
    if "starts" in given:
        row["starts"] = _one_of(given["starts"], READERS)
    if "prints_secrets" in given:
        row["prints_secrets"] = [_phrase(item) for item in some(given["prints_secrets"])]
    if "mcp" in given:
        return {"mcp": _mcp_tool(given["mcp"], problems)}
    if "verbs" in given:
        row["verbs"] = _verbs(given["verbs"], problems, is_built_in)
        if not is_built_in:
            row["verbs"]["harmless_options"] = [*row["options"]]
    return {key: value for key, value in row.items() if value}


def _one_of(node: Node, valid: Iterable[str], text: str = "") -> str:
    text, valid = text or node.text(), list(valid)
    if text not in valid:
        hint = nearest(text, valid) or f". Expected {', '.join(valid)}"
        raise Invalid(node.at, f"unknown word `{text}`{hint}", "bad-value")
    return text


def _role(node: Node, roles: dict[str, str]) -> str:
    return roles[_one_of(node, roles)]


def _operands(given: dict[str, Node], roles: dict[str, str]) -> list[str]:
    """One word is for all operands. In a list, a last `word...` is for all that remain."""
    wraps = "wraps" in given and boolean(given["wraps"])
    if "operands" not in given:
        return ["run"] if wraps else []
    node = given["operands"]
    if wraps:
        raise Invalid(node.at, "the operands of a program that `wraps` are a command", "bad-value")
    if isinstance(node.value, str) or roles is PUBLIC_ROLES:
        return [(_role(node, roles) or "text") + "*"]
    found = []
    for item in some(node):
        name = _one_of(item, roles, item.text().removesuffix("..."))
        found.append((roles[name] or "text") + ("*" if name != item.text() else ""))
    return found


def _option_names(text: str, at: Position) -> list[str]:
    names = re.split(r"[\s,|]+", text.strip())
    for name in names:
        if not re.fullmatch(r"--?[^-=][^=]*", name):
            raise Invalid(at, f"`{name}` is not an option. Write -e|--env", "bad-value")
    return names


def _options(given: dict[str, Node], roles: dict[str, str]) -> dict[str, tuple[str, str]]:
    found: dict[str, tuple[str, str]] = {}
    for key, takes in _OPTION_LISTS.items():
        if key in given:
            found |= dict.fromkeys(_option_names(given[key].text(), given[key].at), (takes, ""))
    for names, node in given["options"].mapping().items() if "options" in given else ():
        if isinstance(node.value, list) and roles is ROLES:
            meaning = catalogue.SECOND, _role(node.value[-1], roles)
        elif _one_of(node, ["flag", *roles]) == "flag":
            meaning = catalogue.NONE, ""
        else:
            meaning = catalogue.NEXT, _role(node, roles)
        found |= dict.fromkeys(_option_names(names, given["options"].keys[names]), meaning)
    return found


def _verbs(node: Node, problems: Problems, is_built_in: bool) -> Json:
    valid, found = _BUILT_IN_VERBS if is_built_in else PUBLIC_VERBS, Json()
    for key, value in node.known_keys(valid, "`verbs`", problems).items():
        if key in ("destroys", "reads", "spares"):
            found[key] = [_phrase(item) for item in some(value)]
        elif key.endswith("_options"):
            found[key] = _option_names(value.text(), value.at)
        elif key == "shows_secrets":
            found[key] = checked_regex(value.text(), value.at)
        else:
            found[key] = int(value.text()) if key == "within" else boolean(value)
    return found


def _mcp_tool(node: Node, problems: Problems) -> Json:
    given = node.known_keys(("runs", "files", "destroys"), "an MCP tool", problems)
    tool: Json = {"runs": given["runs"].text()} if "runs" in given else {}
    if "files" in given:
        roles = ("read", "write", "look", "delete", "move")
        tool["files"] = {name: _one_of(v, roles) for name, v in given["files"].mapping().items()}
    return {**tool, "destroys": boolean(given["destroys"])} if "destroys" in given else tool


def _phrase(node: Node) -> list[list[str]]:
    phrase = [word.split("|") for word in node.text().split()]
    if not phrase or not all(map(all, phrase)):
        raise Invalid(node.at, "expected a verb, such as `db drop`", "bad-value")
    return phrase
