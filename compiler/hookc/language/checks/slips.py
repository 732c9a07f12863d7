"""Values that are valid, but surely not what was meant."""

import difflib
import re
from collections.abc import Iterator

from hookc.language.condition_rows import CONDITIONS, having
from hookc.language.diagnostics import Position, Problems
from hookc.language.model import Rule
from hookc.language.nodes import Node
from hookc.language.options import as_mapping
from hookc.language.patterns import SLASHED, is_regex
from hookc_runtime.matching.trial import (
    PICKS_FILES,
    TESTS_LINES,
)
from hookc_runtime.shell.programs.catalogue import row_of

_LIKE_A_REGEX = r"^\^|[^\s$\\]\$$|\([^()]*\|[^()]*\)|\\[bdsw.]|\.[*+].*\.[*+]|\w\.\+"
_MEANS_THE_FILE = (
    r"\$\{?((?:CLAUDE_)?(?:TOOL_)?(?:INPUT_)?(?:FILES?|FILE_?(?:PATHS?|NAME)|CHANGED_FILES?))\b"
)


def check(rule: Rule, problems: Problems) -> None:
    for condition in (*rule.match, *rule.unless):
        for key, node in condition.node.mapping().items():
            texts = list(
                _texts(node.value.get("paths", node) if isinstance(node.value, dict) else node)
            )
            for item, text in texts:
                if key in (*having(PICKS_FILES), "unchanged"):
                    _check_path(item, text, problems)
                elif key in (
                    "command",
                    "branch",
                    "tool",
                    *having(TESTS_LINES),
                ) and not SLASHED.fullmatch(text):
                    _check_glob(rule, key, condition in rule.match, item, problems)
            if key.startswith("tool_input") and not {"tool", *rule.vocabulary.implied_tools} & set(
                condition.keys
            ):
                _check_fields(
                    rule, condition.keys.get("fields", {}), condition.node.keys[key], problems
                )
    commands = [
        one.node.mapping()["succeeds"]
        for one in (*rule.match, *rule.unless)
        if "succeeds" in one.keys
    ]
    if rule.action_name in ("run", "require", "context"):
        commands += filter(
            None, [as_mapping(rule.action_name, rule.action_node).mapping().get("command")]
        )
    for item, text in (found for node in commands for found in _texts(node)):
        for name in re.findall(f"(?i){_MEANS_THE_FILE}", text):
            if not re.search(rf"\b(?:{name}=|(?:for|read(?: -r)?) {name}\b)", text):
                meant = "files" if name[-1] in "sS" else "file"
                problems.warn(
                    item.at, f"nothing sets ${name}. Write {{{{ {meant} }}}}", "unset-variable"
                )


def _texts(node: Node) -> Iterator[tuple[Node, str]]:
    return ((item, item.value) for item in node.items() if isinstance(item.value, str))


def _check_path(item: Node, text: str, problems: Problems) -> None:
    if re.search(r"\\\.|^/?\^|\$/?$|\(.*\|.*\)|^/\.[*+].*/$", text):
        ending = re.search(r"\\\.\(?([\w|]+)\)?\$?/?$", text)
        names = ending[1].replace("|", ",") if ending else ""
        fix = (
            f'Write "*.{f"{{{names}}}" if "," in names else names}"'
            if ending
            else 'Write it like "src/**/*.ts"'
        )
        problems.warn(
            item.at,
            f"a path pattern follows gitignore, and is no regular expression. {fix}",
            "not-a-regex",
        )


def _check_glob(rule: Rule, key: str, is_match: bool, item: Node, problems: Problems) -> None:
    text = item.text()
    if re.search(_LIKE_A_REGEX, text) and is_regex(text):
        fixed = "'/" + text.replace("'", "''") + "/'"
        problems.warn(
            item.at,
            f"this is read as a glob. As a regular expression, write {fixed}",
            "not-a-regex",
        )
    elif "*" in text or not is_match or isinstance(item.value, bool):
        return
    elif key in having(TESTS_LINES) and not CONDITIONS[key].if_false:
        problems.warn(
            item.at,
            f'this matches only a line that is exactly `{text}`. Did you mean "*{text}*"?',
            "exact-text",
        )
    elif (
        key == "command"
        and rule.action_name in ("deny", "ask")
        and text.strip()
        and not _is_whole(rule, text)
    ):
        message = f'this misses `{text}` with any further word or option. Write "{text} *"'
        problems.warn(item.at, message, "exact-command")


def _is_whole(rule: Rule, text: str) -> bool:
    """It names the very file or text, or only lists, or an example lets a longer line pass."""
    program, *words = text.split()
    names_one = (
        words
        and words[-1][0] != "-"
        and (program == "echo" or row_of(program).roles[-1:] in (["write*"], ["read*"]))
    )
    misses = [str(example.node.value) for example in rule.examples if not example.must_fire]
    only_lists = not words and row_of(program).roles == ["look*"]
    return bool(names_one) or only_lists or any(miss.startswith(text + " ") for miss in misses)


def _check_fields(rule: Rule, fields: dict[str, object], at: Position, problems: Problems) -> None:
    known = {name for names in rule.vocabulary.input_fields.values() for name in names.split()}
    for start, _, rest in (name.partition(".") for name in fields):
        name = rest.partition(".")[0]
        if start == "tool_input" and name not in known:
            for meant in difflib.get_close_matches(name, sorted(known), 1, 0.75):
                message = f"no built-in tool has an input `{name}`. "
                message += f"Did you mean `tool_input.{meant}`? If not, name the `tool`"
                problems.warn(at, message, "unknown-field")
