"""Words that must be in a call for a pattern to match it. None means that nothing is known.

Rules are skipped by them (see prefilter.py), so each must be necessary, never a guess.
"""

import re
import string
import sys
from collections.abc import Iterable
from typing import Any

from hookc.language.model import Json
from hookc_runtime.base.globs import parsed

if sys.version_info >= (3, 11):
    from re import _parser as sre_parse  # type: ignore[attr-defined]
else:
    import sre_parse

LETTERS = string.ascii_letters + string.digits
# JSON writes these as they are.
IN_PAYLOAD = LETTERS + " _-.:=@"
_MAX_CHOICES = 64
_MAX_PATH_NEEDLE = 14


def _better(one: set[str] | None, other: set[str] | None) -> set[str] | None:
    usable = [choice for choice in (one, other) if choice and "" not in choice]
    return max(usable, key=lambda choice: (min(map(len, choice)), -len(choice)), default=None)


def _scan(items: Any, alphabet: set[str]) -> tuple[set[str] | None, set[str] | None]:
    """All the texts that the items can match if they are few, and texts of which one must occur."""
    run, best, whole = {""}, None, True
    for operator, argument in items:
        exact, needed = _scan_item(str(operator), argument, alphabet)
        if exact and len(run) * len(exact) <= _MAX_CHOICES:
            run = {start + end for start in run for end in exact}
        else:
            best, run, whole = _better(_better(best, run), exact or needed), {""}, False
    return run if whole else None, _better(best, run)


def _scan_item(
    operator: str, argument: Any, alphabet: set[str]
) -> tuple[set[str] | None, set[str] | None]:
    if operator == "LITERAL":
        return {chr(argument)} if chr(argument) in alphabet else None, None
    if operator == "IN" and all(str(kind) == "LITERAL" for kind, _ in argument):
        letters = {chr(code) for _, code in argument}
        return letters if letters <= alphabet else None, None
    if operator == "AT":
        return {""}, None
    if operator == "SUBPATTERN" and not argument[1]:
        return _scan(argument[3], alphabet)
    if operator == "MAX_REPEAT" and argument[:2] == (0, 1):
        optional = _scan(argument[2], alphabet)[0]
        return optional and optional | {""}, None
    if operator in ("MAX_REPEAT", "MIN_REPEAT") and argument[0] > 0:
        return None, _scan(argument[2], alphabet)[1]
    if operator == "BRANCH":
        exacts, needs = zip(*(_scan(branch, alphabet) for branch in argument[1]), strict=True)
        return (
            set().union(*exacts) if all(exacts) else None,
            set().union(*needs) if all(needs) else None,
        )
    return None, None


def text_literals(patterns: list[Json], alphabet: str) -> list[tuple[str, bool]] | None:
    """Texts of which one must occur, each with whether its letter case is free."""
    found: list[tuple[str, bool]] = []
    for pattern in patterns:
        folded = False
        if "regex" in pattern:
            tree = sre_parse.parse(pattern["regex"])
            folded = bool(tree.state.flags & re.IGNORECASE)
            # These three also match letters outside ASCII when case is ignored.
            texts = _scan(tree, set(alphabet) - set("IKSiks" if folded else ""))[1]
        else:
            runs = re.findall(
                f"[{re.escape(alphabet)}]+", pattern.get("glob") or pattern.get("contains", "")
            )
            texts = {max(runs, key=len)} if runs else None
        if not texts:
            return None
        found += [(text, folded) for text in sorted(texts)]
    return found


def regex_starts(source: str) -> set[str]:
    """Texts with one of which each match starts, at the start of the text. Empty if unknown."""
    tree = sre_parse.parse(source)
    is_anchored = len(tree) and str(tree[0][1]) in ("AT_BEGINNING", "AT_BEGINNING_STRING")
    if not is_anchored or tree.state.flags & (re.IGNORECASE | re.MULTILINE):
        return set()
    return _starts(tree)


def _starts(items: Any) -> set[str]:
    found = {""}
    for operator, argument in items:
        exact = _scan_item(str(operator), argument, set(IN_PAYLOAD))[0]
        ends = exact or {""}
        if not exact and str(operator) == "SUBPATTERN" and not argument[1]:
            ends = _starts(argument[3])
        elif not exact and str(operator) == "BRANCH":
            ends = set().union(*map(_starts, argument[1]))
        if len(found) * len(ends) > _MAX_CHOICES:
            break
        found = {start + end for start in found for end in ends}
        if not exact:
            break
    return found


def command_literals(patterns: list[Json]) -> set[str] | None:
    """Texts of which one must be in a command that matches, or in one that feeds it."""
    found: set[str] = set()
    for pattern in patterns:
        if "program" in pattern:
            texts = _all_of(map(_program_literals, pattern["program"]))
        elif "from" in pattern or "code_from" in pattern:
            texts = command_literals(pattern.get("from") or pattern["code_from"])
        else:
            texts = {text for text, folded in text_literals([pattern], LETTERS) or () if not folded}
        if not texts:
            return None
        found |= texts
    return found


def _program_literals(steps: list[list[str]]) -> set[str] | None:
    """Of its last step that has any, since `push` is rarer than `git`."""
    for spellings in reversed(steps):
        if texts := text_literals([{"glob": spelling} for spelling in spellings], LETTERS):
            return {text for text, _ in texts}
    return None


def _all_of(choices: Iterable[set[str] | None]) -> set[str] | None:
    listed = list(choices)
    return {text for texts in listed for text in texts or ()} if all(listed) else None


def path_literals(texts: list[str]) -> list[str] | None:
    """Lower-case texts of which one must be in a matching path."""
    found = []
    for pattern in (parsed(text) for text in texts if text[0] != "!"):
        names = [re.sub(r"\[.*\]", "*", name).lower() for name in reversed(pattern.names)]
        runs = [max(re.findall(r"[a-z0-9._-]*", name), key=len) for name in names]
        if not any(runs):
            return None
        # The last name tells most: many paths lead through .config, and few end in gcloud.
        found.append(max(runs, key=lambda run: min(len(run), 5))[:_MAX_PATH_NEEDLE])
    return found
