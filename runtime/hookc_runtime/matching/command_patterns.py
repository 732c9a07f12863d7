"""Command patterns: text over one simple command, or the {program, flags, ...} form."""

from __future__ import annotations

from hookc_runtime.base.paths import stars_match
from hookc_runtime.matching.sides import APPROVES, EXCUSES, STOPS, WITHHOLDS
from hookc_runtime.matching.text_patterns import any_matches, text_matches
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of, readings_of
from hookc_runtime.shell.programs.catalogue import key_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import CommandPattern, TextPattern
    from hookc_runtime.shell.line import Command, Form, Word

# Only these leave a command fit for approval: `git -c` can run anything.
_HARMLESS_BEFORE_A_SUBCOMMAND = (
    "-C --no-pager -P --no-optional-locks -q --quiet --silent --filter -F".split()
)
_SWITCHED_OFF = ("false", "none", "no", "0")


def with_their_programs(patterns: list[CommandPattern], commands: list[Command]) -> list[Command]:
    """A quick first sieve for a long line, which names the same few programs again and again."""
    if len(commands) < 4 or not all(pattern.get("program") for pattern in patterns):
        return commands
    wanted = [name for pattern in patterns for steps in pattern["program"] for name in steps[0]]
    programs = {form.program for command in commands for form in command.forms}
    named = {one for one in programs if _named(wanted, one) or key_of(one) in wanted}
    return [one for one in commands if named and any(form.program in named for form in one.forms)]


def matching_form(
    patterns: list[CommandPattern], command: Command, side: str = STOPS
) -> Form | None:
    for form in command.forms[:1] if side == APPROVES else command.forms:
        for pattern in patterns:
            if not shortfall(pattern, form, command, side):
                return form
    return None


def shortfall(pattern: CommandPattern, form: Form, command: Command, side: str = STOPS) -> str:
    """The first key of the pattern that does not hold, or "" if it matches."""
    if "glob" in pattern:
        glob = pattern["glob"]
        bare = glob[-2:] == " *" and stars_match(glob[:-2].split("*"), form.text)
        return "" if bare or text_matches(pattern, form.text) else "text"
    if "regex" in pattern or "contains" in pattern:
        return "" if text_matches(pattern, form.text) else "text"
    if "service" in pattern:
        from hookc_runtime.shell.programs.services import destroys, reads

        if not (reads if pattern["service"] == "reads" else destroys)(form):
            return "program"
    missed = "program"
    for steps in pattern.get("program") or [[["*"]]]:
        if _named(steps[0], form.program) or (form.words and key_of(form.program) in steps[0]):
            for arguments in _readings(pattern, form, side):
                operands = _after_subcommands(steps[1:], arguments, side == APPROVES)
                if operands is not None:
                    missed = _lacking_words(pattern, arguments, operands, command, side)
                    if not missed:
                        return _lacking_input(pattern, command)
    return missed


def _readings(pattern: CommandPattern, form: Form, side: str) -> list[Arguments]:
    if "values" in pattern:
        valued = tuple(name for value in pattern["values"] for name in value["options"])
        return [Arguments(form.words, valued)]
    return readings_of(form) if side in (STOPS, WITHHOLDS) else [arguments_of(form)]


def _lacking_words(
    pattern: CommandPattern, arguments: Arguments, operands: list[Word], command: Command, side: str
) -> str:
    if "flags" in pattern and not any(
        all(_has_flag(arguments, spellings, side) for spellings in wanted)
        for wanted in pattern["flags"]
    ):
        return "flags"
    for value in pattern.get("values", ()):
        given = [word.text for name, word in arguments.values if name in value["options"]]
        if command.message is not None and {"-m", "--message"} & set(value["options"]):
            given = [*(given if side != EXCUSES else []), command.message]
        elif side == EXCUSES and "last-value-wins" in arguments.row.traits:
            given = given[-1:]
        if not _hold(value["patterns"], given, side == APPROVES):
            return "values"
    if "operand" in pattern:
        if not _hold(pattern["operand"], [word.text for word in operands], side == APPROVES):
            return "operand"
    return ""


def _has_flag(arguments: Arguments, spellings: list[str], side: str) -> bool:
    if side == EXCUSES:  # `--dry-run=false` and `--no-dry-run` are no dry run
        given = arguments.texts_of(*spellings)
        if any(text.lower() in _SWITCHED_OFF for text in given):
            return False
        if arguments.has(*["--no-" + flag[2:] for flag in spellings if flag[:2] == "--"]):
            return False
    if side != WITHHOLDS:
        return arguments.has(*spellings)
    unknown = [flag for flag in arguments.flags if flag not in arguments.row.options]
    starts = tuple(flag for flag in unknown if flag[:2] == "--" and len(flag) > 2)
    return arguments.has(*spellings) or any(flag.startswith(starts) for flag in spellings)


def _lacking_input(pattern: CommandPattern, command: Command) -> str:
    if "input" in pattern and not (command.input and any_matches(pattern["input"], command.input)):
        return "input"
    if "from" in pattern and not _fed_by(pattern["from"], command.feeders, command):
        return "from"
    if "code_from" in pattern and not _fed_by(pattern["code_from"], command.code_feeders, None):
        return "code_from"
    return "forks_itself" if pattern.get("forks_itself") and not command.forks_itself else ""


def _hold(patterns: list[TextPattern], texts: list[str], every: bool) -> bool:
    """A guard needs one word to match. An approval needs them all to."""
    return bool(texts) and (all if every else any)(any_matches(patterns, text) for text in texts)


def _named(spellings: list[str], text: str) -> bool:
    return text in spellings or (
        "*" in "".join(spellings) and any(stars_match(one.split("*"), text) for one in spellings)
    )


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
        before = [name for count, name in arguments.options_before if count < at]
        if any(name not in _HARMLESS_BEFORE_A_SUBCOMMAND for name in before):
            return None
    return operands[at:]


def _fed_by(patterns: list[CommandPattern], feeders: list[Command], asker: Command | None) -> bool:
    """Looks upstream. Answers are kept, so that a long pipeline is walked once."""
    pending, seen, key = list(feeders), {}, id(patterns)
    while pending:
        feeder = pending.pop()
        if id(feeder) in seen:
            continue
        seen[id(feeder)] = feeder
        if feeder.upstream_matches.get(key) or matching_form(patterns, feeder):
            for marked in [asker] if asker else feeders if len(feeders) == 1 else []:
                marked.upstream_matches[key] = True
            return True
        if key not in feeder.upstream_matches:
            pending += feeder.feeders
    for feeder in seen.values():
        feeder.upstream_matches[key] = False
    return False
