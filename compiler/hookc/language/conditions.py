"""Reads `match` and `unless`."""

import re
from collections.abc import Callable
from typing import Any

from attrs import frozen

from hookc.language import patterns
from hookc.language.diagnostics import Invalid, Problems
from hookc.language.earlier import read_earlier
from hookc.language.model import Condition, Json, Succeeds
from hookc.language.nodes import Node
from hookc.language.options import plain_options, read_options
from hookc.language.shell_commands import shell_command
from hookc.language.vocabulary import Vocabulary
from hookc_runtime.matching.conditions import FILE_KEYS

_NAMING_PATHS = ("exists", "unchanged", "copied_to", "staged")  # beside the keys that pick files


def _tools(given: list[Json], vocabulary: Vocabulary) -> list[Json]:
    found = []
    for pattern in given:
        if "glob" in pattern:
            names = [name.strip() for name in pattern["glob"].split("|")]
            found += [{"glob": glob} for name in names for glob in vocabulary.names_meant_by(name)]
        else:
            found.append(pattern)
    return found


def _env(node: Node) -> Json:
    return {name: patterns.text_patterns(item) for name, item in node.mapping().items()}


def _anywhere(node: Node) -> list[Json]:
    """Nobody means a file's whole text by a plain word."""
    return [
        {"contains": one["glob"]} if "*" not in one.get("glob", "*") else one
        for one in patterns.text_patterns(node)
    ]


def _over(node: Node) -> int:
    given = node.value if isinstance(node.value, dict) else {}
    if set(given) != {"over"} or not re.fullmatch("[0-9]{1,9}", given["over"].text()):
        raise Invalid(node.at, "write a number of lines as {over: 400}", "bad-value")
    return int(given["over"].text())


def _span(key: str, node: Node, problems: Problems) -> Json:
    """`changed` or `unchanged`, in the short form or the long."""
    is_long = isinstance(node.value, dict)
    given = (
        node.known_keys(("paths", "since"), f"`{key}`", problems) if is_long else {"paths": node}
    )
    keys: Json = {key: patterns.path_patterns(given["paths"]) if "paths" in given else ["**"]}
    since = given["since"].text() if "since" in given else "turn"
    if not re.fullmatch(r"[^-\s\0][^\s\0]*", since) or ".." in since:
        raise Invalid(
            given["since"].at, "expected turn, conversation or one git revision", "bad-value"
        )
    return keys if since == "turn" else {**keys, f"{key}_since": since}


def _succeeds(node: Node, problems: Problems) -> Json:
    node = (
        node
        if isinstance(node.value, dict)
        else Node(node.at, {"command": node}, keys={"command": node.at})
    )
    options = read_options(Succeeds, node, "`succeeds`", problems)
    return {"succeeds": plain_options(options)} if options else {}


@frozen
class Key:
    """All that the compiler says of a condition. The runtime's row says how it is tested."""

    read: Callable[[Node], Any]
    doc: str  # in the schema
    sentence: str  # in a plan, with {} for its value
    if_false: str = ""  # for one that is true or false


CONDITIONS = {
    "tool": Key(patterns.text_patterns, "The tool's name matches.", "the tool is {}"),
    "command": Key(
        patterns.command_patterns,
        "A simple command of the shell line matches.",
        "the command is {}",
    ),
    "writes": Key(
        patterns.path_patterns,
        "The call creates, edits, moves or deletes such a file.",
        "it writes {}",
    ),
    "reads": Key(patterns.path_patterns, "The call reads such a file.", "it reads {}"),
    "deletes": Key(
        patterns.path_patterns, "Such a file is removed or moved away.", "it deletes {}"
    ),
    "staged": Key(
        patterns.path_patterns,
        "The commit that the line makes would hold such a file.",
        "the commit holds {}",
    ),
    "contains": Key(
        _anywhere,
        "The file's whole text matches, as the call would leave it or as it is at a stop.",
        "the file contains {}",
    ),
    "earlier": Key(
        Node.mapping,
        "An earlier call that succeeded, or an earlier prompt, met these conditions.",
        "there was an earlier call {}",
    ),
    "wipes": Key(
        patterns.path_patterns,
        "The call deletes such a folder recursively, or empties it.",
        "it wipes {}",
    ),
    "touches": Key(
        patterns.path_patterns,
        "The call reads, writes, lists or runs in such a path.",
        "it touches {}",
    ),
    "copied_to": Key(
        patterns.path_patterns,
        "The file is only copied or moved, to such a path.",
        "the file is only copied to {}",
    ),
    "content": Key(patterns.text_patterns, "The text being written matches.", "the new text is {}"),
    "opaque": Key(
        patterns.boolean,
        "The line runs something that cannot be read ahead.",
        "the line cannot be read ahead",
        if_false="the line can be read ahead",
    ),
    "only_reads": Key(
        patterns.boolean,
        "The command is known to write, start and send nothing.",
        "the command only reads",
        if_false="the command may do more than read",
    ),
    "branch": Key(patterns.text_patterns, "The current git branch matches.", "the branch is {}"),
    "changed": Key(
        patterns.path_patterns, "Such a file changed during this turn.", "there is a change to {}"
    ),
    "unchanged": Key(
        patterns.path_patterns, "No such file changed during this turn.", "there is no change to {}"
    ),
    "adds": Key(patterns.text_patterns, "Such a line is new.", "it adds {}"),
    "removes": Key(patterns.text_patterns, "Such a line is gone.", "it removes {}"),
    "fewer": Key(
        patterns.text_patterns,
        "The files together have fewer such lines than before.",
        "it leaves fewer {}",
    ),
    "no_more": Key(
        patterns.text_patterns,
        "The file has no more such lines than before.",
        "it leaves no more {} than before",
    ),
    "lowers": Key(
        patterns.text_patterns,
        "The number in such a setting is lower, or it is gone.",
        "it lowers {}",
    ),
    "comments_out": Key(
        patterns.text_patterns,
        "Such a line was code, and is in a block comment.",
        "it comments out {}",
    ),
    "loses_tests": Key(
        patterns.boolean,
        "A test is removed or loses an assertion, and did not move or go with its code.",
        "it loses tests",
        if_false="it loses no test",
    ),
    "uncommitted": Key(
        patterns.boolean,
        "The path is anything but one file that is just as committed.",
        "the file has uncommitted changes",
        if_false="the file is as committed",
    ),
    "others_stash": Key(
        patterns.boolean,
        "The command takes a stash that another worktree made.",
        "it takes another worktree's stash",
        if_false="it takes no other worktree's stash",
    ),
    "lines_changed": Key(
        _over, "More lines than this are added and removed.", "more than {} lines change"
    ),
    "succeeds": Key(shell_command, "This command exits with 0.", "{} succeeds"),
    "exists": Key(
        lambda node: [item.text() for item in patterns.some(node)], "That path exists.", "{} exists"
    ),
    "env": Key(_env, "Each named environment variable matches.", "the environment has {}"),
    "secret": Key(
        patterns.boolean,
        "A known secret or a key is in the input, the prompt, or what is committed, sent or added.",
        "it spells out a secret",
        if_false="it spells out no secret",
    ),
    "writes_mask": Key(
        patterns.boolean,
        "The call may write a mask where a secret's value belongs.",
        "it writes a mask",
        if_false="it writes no mask",
    ),
    "prints_unmasked": Key(
        patterns.boolean,
        "The command prints a secret, and its result may be one that cannot be masked.",
        "it prints a secret that cannot be masked",
        if_false="it prints no secret that cannot be masked",
    ),
    "has_plan": Key(
        patterns.boolean,
        "A plan was captured in this conversation.",
        "the conversation has a plan",
        if_false="the conversation has no plan",
    ),
}


def read_conditions(
    key: str, node: Node | None, vocabulary: Vocabulary, problems: Problems
) -> list[Condition]:
    if node is None or (key == "unless" and node.is_null):
        return []
    if key == "match" and (node.is_null or not node.items()):
        raise Invalid(node.at, "`match` is empty. Leave it out to match always", "missing-value")
    found = []
    for item in node.items():
        with problems.collecting():
            if key == "unless" and not item.mapping():
                raise Invalid(item.at, "an empty `unless` always holds", "missing-value")
            found.append(_condition(item, vocabulary, problems))
    return found


def payload_fields(name: str, node: Node) -> dict[str, Node]:
    """`tool_input: {url: x}` says the same as `tool_input.url: x`."""
    if not isinstance(node.value, dict) or set(node.value) <= set(patterns.TEXT_FORMS):
        return {name: node}
    nested = (payload_fields(f"{name}.{key}", item) for key, item in node.value.items())
    return {dotted: item for fields in nested for dotted, item in fields.items()}


def _condition(node: Node, vocabulary: Vocabulary, problems: Problems) -> Condition:
    keys: Json = {}
    for key, value in node.mapping().items():
        with problems.collecting():
            if key in ("changed", "unchanged"):
                keys.update(_span(key, value, problems))
            elif key == "earlier":
                keys[key] = read_earlier(
                    value, lambda one: _condition(one, vocabulary, problems).keys, payload_fields
                )
            elif key == "succeeds":
                keys.update(_succeeds(value, problems))
            elif key in CONDITIONS:
                keys[key] = CONDITIONS[key].read(value)
            elif not key.startswith("x-"):
                for name, item in payload_fields(key, value).items():
                    keys.setdefault("fields", {})[name] = [
                        _as_in_json(pattern, item) for pattern in patterns.text_patterns(item)
                    ]
    if "tool" in keys:
        keys["tool"] = _tools(keys["tool"], vocabulary)
    if node.at.source.base and any(key in keys for key in (*FILE_KEYS, *_NAMING_PATHS)):
        keys["in"] = node.at.source.base
    return Condition(keys, node)


def _as_in_json(pattern: Json, node: Node) -> Json:
    """A bare True or FALSE means the payload's true or false."""
    is_boolean = node.plain and str(node.value).lower() in ("true", "false")
    return {"glob": str(node.value).lower()} if is_boolean else pattern
