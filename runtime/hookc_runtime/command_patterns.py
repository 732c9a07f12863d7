"""Command patterns: text over one simple command, or the {program, flags, ...} form."""

from __future__ import annotations

from hookc_runtime.paths import stars_match
from hookc_runtime.shell.arguments import Arguments, arguments_of, table_name
from hookc_runtime.shell.programs import HARMLESS_OWN_OPTIONS
from hookc_runtime.text_patterns import any_matches, text_matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.jsonio import Json
    from hookc_runtime.shell.line import Command, Form, Word


def matching_form(patterns: list[Json], command: Command, as_written: bool = False) -> Form | None:
    for form in command.forms[:1] if as_written else command.forms:
        for pattern in patterns:
            if not shortfall(pattern, form, command, as_written):
                return form
    return None


def shortfall(pattern: Json, form: Form, command: Command, strict: bool = False) -> str:
    """The first key of the pattern that does not hold, or "" if it matches."""
    if "glob" in pattern:
        glob = pattern["glob"]
        bare = glob[-2:] == " *" and stars_match(glob[:-2].split("*"), form.text)
        return "" if bare or text_matches(pattern, form.text) else "text"
    if "regex" in pattern or "contains" in pattern:
        return "" if text_matches(pattern, form.text) else "text"
    operands = None
    for steps in pattern.get("program") or [[["*"]]]:
        if _named(steps[0], form.program) or (form.words and table_name(form.program) in steps[0]):
            values = pattern.get("values", [])
            valued = tuple(name for value in values for name in value["options"])
            arguments = Arguments(form.words, valued) if valued else arguments_of(form)
            operands = _after_subcommands(steps[1:], arguments, strict)
            if operands is not None:
                break
    if operands is None:
        return "program"
    if "flags" in pattern and not any(
        all(arguments.has(*spellings) for spellings in wanted) for wanted in pattern["flags"]
    ):
        return "flags"
    for value in values:
        given = [word.text for name, word in arguments.values if name in value["options"]]
        if not _hold(value["patterns"], given, strict):
            return "values"
    if "operand" in pattern and not _hold(pattern["operand"], [w.text for w in operands], strict):
        return "operand"
    if "input" in pattern and not (command.input and any_matches(pattern["input"], command.input)):
        return "input"
    if "from" in pattern and not _fed_by(pattern["from"], command.feeders, command):
        return "from"
    if "code_from" in pattern and not _fed_by(pattern["code_from"], command.code_feeders, None):
        return "code_from"
    return "forks_itself" if pattern.get("forks_itself") and not command.forks_itself else ""


def _hold(patterns: list[Json], texts: list[str], every: bool) -> bool:
    """A guard needs one word to match. An approval needs them all to."""
    return bool(texts) and (all if every else any)(any_matches(patterns, text) for text in texts)


def _named(spellings: list[str], text: str) -> bool:
    return text in spellings or any("*" in s and stars_match(s.split("*"), text) for s in spellings)


def _after_subcommands(
    steps: list[list[str]], arguments: Arguments, strict: bool
) -> list[Word] | None:
    operands, at = arguments.operands, 0
    for spellings in steps:
        while at < len(operands) and not _named(spellings, operands[at].text):
            # It may be the value of an option that the tables lack, or a toolchain: cargo +nightly.
            if strict or not (at in arguments.maybe_values or operands[at].text[:1] == "+"):
                return None
            at += 1
        if at == len(operands):
            return None
        at += 1
    if strict and steps:
        harmless = HARMLESS_OWN_OPTIONS.split()
        if any(count < at and name not in harmless for count, name in arguments.options_before):
            return None
    return operands[at:]


def _fed_by(patterns: list[Json], feeders: list[Command], asker: Command | None) -> bool:
    """Looks upstream. Answers are kept, so that a long pipeline is walked once."""
    pending, seen, key = list(feeders), {}, id(patterns)
    while pending:
        feeder = pending.pop()
        if id(feeder) in seen:
            continue
        seen[id(feeder)] = feeder
        if feeder.fed.get(key) or matching_form(patterns, feeder):
            for marked in [asker] if asker else feeders if len(feeders) == 1 else []:
                marked.fed[key] = True
            return True
        if key not in feeder.fed:
            pending += feeder.feeders
    for feeder in seen.values():
        feeder.fed[key] = False
    return False
