"""The one table of conditions. Each row names the runtime's file that tests it."""

import re
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from attrs import frozen

from hookc.language import patterns
from hookc.language.diagnostics import Invalid
from hookc.language.nodes import Node
from hookc_runtime.conditions import (
    adds,
    branch,
    changed,
    changed_by,
    command,
    comments_out,
    contains,
    content,
    copied_to,
    creates,
    deletes,
    earlier,
    env,
    exists,
    fewer,
    has_plan,
    lines_changed,
    loosens_checks,
    loses_nothing,
    loses_tests,
    lowers,
    no_more,
    only_reads,
    opaque,
    others_stash,
    others_work,
    prints_unmasked,
    reads,
    removes,
    secret,
    staged,
    succeeds,
    tool,
    touches,
    unchanged,
    uncommitted,
    wipes,
    writes,
    writes_mask,
)
from hookc_runtime.matching.trial import Condition
from hookc_runtime.model.rule import TextPattern

Value = TypeVar("Value")

# The kinds of tool that a condition can hold for, beside those of MCP.
SHELL, FILE_WRITING = ("shell",), ("write",)
WRITING, READING, ANY_FILE = ("shell", "write"), ("shell", "read"), ("shell", "any")


@frozen
class Key(Generic[Value]):
    tested: "Condition[Value]"
    read: Callable[[Node], Value] | None  # None if conditions.py reads it, with its other keys
    doc: str  # in the schema
    sentence: str  # in a plan, with {} for its value
    if_false: str = ""  # for one that is true or false
    tools: tuple[str, ...] = ()  # none if it needs no tool call
    is_assumed: bool = False  # an example says whether it holds


def _texts(node: Node) -> list[str]:
    return [item.text() for item in patterns.some(node)]


def _conversation(node: Node) -> str:
    if node.text() not in (changed_by.THIS, changed_by.OTHER):
        raise Invalid(node.at, "expected this or other", "bad-value")
    return node.text()


def _env(node: Node) -> dict[str, list[TextPattern]]:
    return {name: patterns.text_patterns(item) for name, item in node.mapping().items()}


def _anywhere(node: Node) -> list[TextPattern]:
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


_ROWS = {
    "tool": Key(
        tool.CONDITION, patterns.text_patterns, "The tool's name matches.", "the tool is {}"
    ),
    "command": Key(
        command.CONDITION,
        patterns.command_patterns,
        "A simple command of the shell line matches.",
        "the command is {}",
        tools=SHELL,
    ),
    "writes": Key(
        writes.CONDITION,
        patterns.path_patterns,
        "The call creates, edits, moves or deletes such a file.",
        "it writes {}",
        tools=WRITING,
    ),
    "reads": Key(
        reads.CONDITION,
        patterns.path_patterns,
        "The call reads such a file.",
        "it reads {}",
        tools=READING,
    ),
    "deletes": Key(
        deletes.CONDITION,
        patterns.path_patterns,
        "Such a file is removed or moved away.",
        "it deletes {}",
        tools=WRITING,
    ),
    "staged": Key(
        staged.CONDITION,
        patterns.path_patterns,
        "The commit that the line makes would hold such a file.",
        "the commit holds {}",
        tools=SHELL,
    ),
    "contains": Key(
        contains.CONDITION,
        _anywhere,
        "The file's whole text matches, as the call would leave it or as it is at a stop.",
        "the file contains {}",
    ),
    "earlier": Key(
        earlier.CONDITION,
        None,
        "An earlier call that succeeded, or an earlier prompt, met these conditions.",
        "there was an earlier call {}",
    ),
    "wipes": Key(
        wipes.CONDITION,
        patterns.path_patterns,
        "The call deletes such a folder recursively, or empties it.",
        "it wipes {}",
        tools=SHELL,
    ),
    "touches": Key(
        touches.CONDITION,
        patterns.path_patterns,
        "The call reads, writes, lists or runs in such a path.",
        "it touches {}",
        tools=ANY_FILE,
    ),
    "copied_to": Key(
        copied_to.CONDITION,
        patterns.path_patterns,
        "The file is only copied or moved, to such a path.",
        "the file is only copied to {}",
    ),
    "content": Key(
        content.CONDITION,
        patterns.text_patterns,
        "The text being written matches.",
        "the new text is {}",
        tools=FILE_WRITING,
    ),
    "opaque": Key(
        opaque.CONDITION,
        patterns.boolean,
        "The line runs something that cannot be read ahead.",
        "the line cannot be read ahead",
        if_false="the line can be read ahead",
        tools=SHELL,
    ),
    "only_reads": Key(
        only_reads.CONDITION,
        patterns.boolean,
        "The command is known to write, start and send nothing.",
        "the command only reads",
        if_false="the command may do more than read",
    ),
    "branch": Key(
        branch.CONDITION,
        patterns.text_patterns,
        "The current git branch matches.",
        "the branch is {}",
    ),
    "changed": Key(
        changed.CONDITION,
        patterns.path_patterns,
        "Such a file changed during this turn.",
        "there is a change to {}",
    ),
    "unchanged": Key(
        unchanged.CONDITION,
        patterns.path_patterns,
        "No such file changed during this turn.",
        "there is no change to {}",
    ),
    "adds": Key(adds.CONDITION, patterns.text_patterns, "Such a line is new.", "it adds {}"),
    "removes": Key(
        removes.CONDITION, patterns.text_patterns, "Such a line is gone.", "it removes {}"
    ),
    "fewer": Key(
        fewer.CONDITION,
        patterns.text_patterns,
        "The files together have fewer such lines than before.",
        "it leaves fewer {}",
    ),
    "no_more": Key(
        no_more.CONDITION,
        patterns.text_patterns,
        "The file has no more such lines than before.",
        "it leaves no more {} than before",
    ),
    "lowers": Key(
        lowers.CONDITION,
        patterns.text_patterns,
        "The number in such a setting is lower, or it is gone.",
        "it lowers {}",
    ),
    "comments_out": Key(
        comments_out.CONDITION,
        patterns.text_patterns,
        "Such a line was code, and is in a block comment.",
        "it comments out {}",
    ),
    "loses_tests": Key(
        loses_tests.CONDITION,
        patterns.boolean,
        "A test is removed or loses an assertion, and did not move or go with its code.",
        "it loses tests",
        if_false="it loses no test",
    ),
    "uncommitted": Key(
        uncommitted.CONDITION,
        patterns.boolean,
        "The path is anything but one file that is just as committed.",
        "the file has uncommitted changes",
        if_false="the file is as committed",
    ),
    "others_stash": Key(
        others_stash.CONDITION,
        patterns.boolean,
        "The command takes a stash that another worktree made.",
        "it takes another worktree's stash",
        if_false="it takes no other worktree's stash",
        is_assumed=True,
    ),
    "lines_changed": Key(
        lines_changed.CONDITION,
        _over,
        "More lines than this are added and removed.",
        "more than {} lines change",
    ),
    "succeeds": Key(
        succeeds.CONDITION, None, "This command exits with 0.", "{} succeeds", is_assumed=True
    ),
    "exists": Key(exists.CONDITION, _texts, "That path exists.", "{} exists", is_assumed=True),
    "env": Key(
        env.CONDITION, _env, "Each named environment variable matches.", "the environment has {}"
    ),
    "secret": Key(
        secret.CONDITION,
        patterns.boolean,
        "A known secret or a key is in the input, the prompt, or what is committed, sent or added.",
        "it spells out a secret",
        if_false="it spells out no secret",
        is_assumed=True,
    ),
    "writes_mask": Key(
        writes_mask.CONDITION,
        patterns.boolean,
        "The call may write a mask where a secret's value belongs.",
        "it writes a mask",
        if_false="it writes no mask",
    ),
    "prints_unmasked": Key(
        prints_unmasked.CONDITION,
        patterns.boolean,
        "The command prints a secret, and its result may be one that cannot be masked.",
        "it prints a secret that cannot be masked",
        if_false="it prints no secret that cannot be masked",
        tools=SHELL,
    ),
    "has_plan": Key(
        has_plan.CONDITION,
        patterns.boolean,
        "A plan was captured in this conversation.",
        "the conversation has a plan",
        if_false="the conversation has no plan",
        is_assumed=True,
    ),
    "creates": Key(
        creates.CONDITION,
        patterns.path_patterns,
        "Such a file is made.",
        "it creates {}",
        tools=WRITING,
    ),
    "loosens_checks": Key(
        loosens_checks.CONDITION,
        patterns.boolean,
        "A type checker, a linter or a git hook is made to check less.",
        "it loosens a check",
        if_false="it loosens no check",
    ),
    "others_work": Key(
        others_work.CONDITION,
        patterns.boolean,
        "The call takes another live conversation's uncommitted change, or moves HEAD under it.",
        "it takes another conversation's work",
        if_false="it takes no other conversation's work",
        tools=WRITING,
        is_assumed=True,
    ),
    "changed_by": Key(
        changed_by.CONDITION,
        _conversation,
        "This conversation, or another live one, has an uncommitted change in the file.",
        "the file was changed by {} conversation",
        is_assumed=True,
    ),
    "loses_nothing": Key(
        loses_nothing.CONDITION,
        patterns.boolean,
        "All that git discards is kept elsewhere, or is this conversation's own.",
        "it loses nothing",
        if_false="it may lose something",
        is_assumed=True,
    ),
}

CONDITIONS: dict[str, Key[Any]] = _ROWS  # type: ignore[assignment]


def having(trait: str) -> frozenset[str]:
    """The keys with one of the runtime's traits."""
    return frozenset(key for key, row in CONDITIONS.items() if trait in row.tested.traits)
