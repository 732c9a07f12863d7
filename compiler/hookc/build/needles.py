"""Words that must be in a call for a pattern to match it. None means that nothing is known.

Rules are skipped by them (see prefilter.py), so each must be necessary, never a guess.
"""

import re
import string
import sys
from typing import Any

from hookc.language.model import Json
from hookc_runtime.base.globs import parsed
from hookc_runtime.shell.services.table import CLIS, DESTROYING, HTTP_CLIENTS

if sys.version_info >= (3, 11):
    from re import _parser as sre_parse  # type: ignore[attr-defined]
else:
    import sre_parse

LETTERS = string.ascii_letters + string.digits
# JSON writes these as they are.
IN_PAYLOAD = LETTERS + " _-.:=@"
_MAX_CHOICES = 64
_MAX_SPELLINGS = 30
_MAX_PATH_NEEDLE = 14

# Runs of letters, in this order. A space before or after says that the run begins or ends there.
# Marks may follow, which only the launcher has: the start of an option, or one of these.
Sequence = tuple[str, ...]
MORE = " +more "  # the line has several commands
PLUS = " +plus "  # a word starts with +
RUNS = " +runs "  # a command may run more than its own first word
PIPE = " +pipe "
QUOTED = " +quoted "
WILD = " +wild "  # a quoted word has a wildcard or a brace
CD = " +cd "  # one that does not start the line
RESTORES = " +restores "  # a `git checkout` that is not plainly of a new branch


class Program(str):
    """A sequence's first run, where it must be in the name of a command's program."""


def named(glob: str) -> Sequence:
    """The runs of a glob over a whole command."""
    runs = _runs(glob)
    return (Program(runs[0]), *runs[1:]) if runs and glob[0] in LETTERS else runs


def option_mark(option: str) -> str:
    """A long one may be cut short, but the launcher judges none that is cut to one letter."""
    start = re.match(r"--?[A-Za-z0-9]{0,2}", option)
    return " " + (start[0] if start else "-")


def is_mark(run: str) -> bool:
    return run[:2] in (" -", " +")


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


def text_needles(patterns: list[Json], alphabet: str) -> list[tuple[str, bool]] | None:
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


def _regex_needles(source: str) -> list[Sequence]:
    """One text from each of the expression's most telling stretches, in their order."""
    tree = sre_parse.parse(source)
    if tree.state.flags & re.IGNORECASE:
        return []
    stretches: list[list[Any]] = [[]]
    for item in tree:
        if str(item[0]) == "LITERAL" and chr(item[1]) not in LETTERS:
            stretches.append([])
        else:
            stretches[-1].append(item)
    needs = [texts for stretch in stretches if (texts := _scan(stretch, set(LETTERS))[1])]
    found: list[Sequence] = [()]
    for texts in [texts for texts in needs if min(map(len, texts)) > 1] or needs:
        if found == [()] or len(found) * len(texts) <= _MAX_SPELLINGS:
            found = [(*start, text)[:4] for start in found for text in sorted(texts)]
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


def _marks(pattern: Json) -> list[str]:
    """Of the options of which one must be there."""
    options = [name for wanted in pattern.get("flags", []) for name in wanted[0]]
    for value in [] if options else pattern.get("values", [])[:1]:
        # git's message may also come from a file.
        options = [] if {"-m", "--message"} & set(value["options"]) else value["options"]
    return sorted(set(map(option_mark, options)))


def _runs(glob: str) -> Sequence:
    return tuple(
        (" " if glob[: run.start()][-1:] != "*" else "")
        + run[0]
        + (" " if glob[run.end() :][:1] != "*" else "")
        for run in re.finditer("[A-Za-z0-9]+", glob)
    )


def _program_needles(steps: list[list[str]], operands: list[Json]) -> list[Sequence]:
    """The program, then as many of its subcommands and its operand as keep the list short."""
    parts = [[*map(_runs if at else named, step)] for at, step in enumerate(steps)]
    after = command_needles(operands, is_operand=True) if operands else None
    found: list[Sequence] = [()]
    for part in [*parts, *([after] if after else [])]:
        if found == [()] or len(found) * len(part) <= _MAX_SPELLINGS:
            found = [(*start, *end)[:3] for start in found for end in part]
    return found


def _service_needles(effect: str) -> list[Sequence]:
    """A CLI's name. Those that people run all day also need a word of what destroys."""
    found: list[Sequence] = []
    for name, cli in CLIS.items():
        if effect == "reads":
            if cli.phrases("reads"):
                found.append(named(name))
        elif cli.only or name in ("gh", "kubectl"):
            verbs = [word for phrase in cli.phrases("destroys") for word in phrase[0]]
            verbs += [] if cli.only else DESTROYING
            found += [(named(name)[0], _runs(verb)[0]) for verb in dict.fromkeys(verbs)]
        else:
            found.append(named(name))
    if effect != "reads":
        found.append(("jenkins",))  # java -jar jenkins-cli.jar
    for name in HTTP_CLIENTS * (effect != "reads"):
        options = ("-X", "-x", "-m", "-M", "-d", "-D", "--request", "--method", "--data", "--json")
        marks = map(option_mark, options) if name in ("curl", "gh") else ()
        found += [(*named(name), mark) for mark in marks] or [named(name)]
    return found


def command_needles(patterns: list[Json], is_operand: bool = False) -> list[Sequence] | None:
    """Sequences of which one must be in the line."""
    found: list[Sequence] = []
    for pattern in patterns:
        choices: list[Sequence] = []
        if "glob" in pattern:
            runs = (_runs if is_operand else named)(pattern["glob"])
            choices = [(PLUS,) if pattern["glob"] == "+*" and is_operand else runs[:3]]
        elif "regex" in pattern:
            choices = _regex_needles(pattern["regex"])
        elif "contains" in pattern:
            choices = [(text,) for text, _ in text_needles([pattern], LETTERS) or []]
        elif "service" in pattern:
            choices = _service_needles(pattern["service"])
        for steps in pattern.get("program", []):
            choices += _program_needles(steps, pattern.get("operand", []))
        if choices and all(choices) and (marks := _marks(pattern)):
            plain = [[run for run in choice if not is_mark(run)] for choice in choices]
            choices = [(*choice, mark) for choice in plain for mark in marks]
        if not (choices and all(choices)) and (pattern.get("from") or pattern.get("code_from")):
            feeders = command_needles(pattern.get("from") or pattern["code_from"]) or []
            mark = MORE if pattern.get("from") else RUNS
            choices = [(*[run for run in one if not is_mark(run)], mark) for one in feeders]
        if not (choices and all(choices)):
            return None
        found += choices
    return found


def path_needles(texts: list[str]) -> list[str] | None:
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
