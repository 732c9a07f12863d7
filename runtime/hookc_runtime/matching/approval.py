"""`allow` is strict: every simple command, as written, and every file must be covered."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.matching import match
from hookc_runtime.matching.path_patterns import may_match, path_matches
from hookc_runtime.matching.sides import APPROVES
from hookc_runtime.matching.trial import (
    ABOUT_SURROUNDINGS,
    CALL,
    COMMAND,
    FILE,
    LAST,
    TESTS_LINES,
    Trial,
    hold,
    tested_by,
    without,
)
from hookc_runtime.model.hit import Hit
from hookc_runtime.shell.programs.arguments import arguments_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.rule import Conditions, PathKey, Rule
    from hookc_runtime.shell.line import Command, File, Line


def approval(rules: list[Rule], facts: Facts) -> tuple[list[Hit], str]:
    """The rules that together approve the call or, if they do not, why not."""
    if facts.call.parts:
        found = [approval(rules, part) for part in facts.parts]
        why = next((why for _, why in found if why), "")
        return [] if why else [
            *{h.rule["name"]: h for hits, _ in found for h in hits}.values()
        ], why
    if facts.call.is_guess:
        return _by_name_alone(rules, facts)
    line = facts.line
    obstacle = _obstacle(line) if line else ""
    if obstacle:
        return [], obstacle
    hits: dict[str, Hit] = {}
    commands: list[Command | None] = [
        command
        for command in (line.commands if line else ())
        if not (command.only_text or command.guessed)
    ]
    for command in commands or [None]:
        why = f"no allow rule covers {f'`{command.text}`' if command else 'it'}"
        for rule in rules:
            if _covers(rule, facts, command):
                hidden = _hidden_files(rule, facts, command) if command else ""
                if not hidden:
                    break
                why = hidden
        else:
            return [], why
        hit = hits.setdefault(rule["name"], Hit(rule))
        if command:
            hit.commands.append(command)
    return list(hits.values()), ""


def _by_name_alone(rules: list[Rule], facts: Facts) -> tuple[list[Hit], str]:
    """What is guessed of an MCP call approves nothing. It may still keep a rule from approving."""
    commands: list[Command | None] = [None, *facts.commands()]
    for rule in rules:
        plain = [keys for keys in rule["match"] if not _asks_what_it_does(keys)]
        if all(_covers({**rule, "match": plain}, facts, command) for command in commands):
            return [Hit(rule)], ""
    return [], "no allow rule names this tool"


def _asks_what_it_does(keys: Conditions) -> bool:
    rest = without(keys, *tested_by(keys).having(ABOUT_SURROUNDINGS))
    return "content" in keys or tested_by(rest).needs_line


def _obstacle(line: Line) -> str:
    if line.uncertainty or line.opaque:
        return line.uncertainty or "it runs something that cannot be read ahead"
    if not line.commands:
        return "it has no command"
    for command in line.commands:
        for role, word in command.redirects:
            if role == "write" or word.text.startswith(("/dev/tcp/", "/dev/udp/")):
                return f"it redirects into {word.text}"
        texts = [word.text for word in command.forms[0].words]
        if "--" in texts[1:]:
            at = texts.index("--", 1)
            if texts[at - 1][:2] == "--" and any(text[:1] == "-" for text in texts[at + 1 :]):
                return f"the -- may be the value of {texts[at - 1]}, which would hide options"
        for word in command.forms[0].words:
            if word.pattern[:1] in ("*", "?", "[", "-"):
                names = paths.expand_wildcards(command.cwd, word.pattern)
                if any((paths.within(path, command.cwd) or "")[:1] == "-" for path in names):
                    return f"{word.text} matches a file whose name reads as an option"
    return ""


def _hidden_files(rule: Rule, facts: Facts, command: Command) -> str:
    """For a rule that goes by files: why the command may use others than those that it names."""
    conditions = [*rule["match"], *rule.get("unless", [])]
    if not any(key != "changed" for one in conditions for key in tested_by(one).picking):
        return ""
    if facts.call.cwd_is_unsure:
        return "the agent does not say which folder the line runs in"
    for form in command.forms:
        arguments = arguments_of(form)
        unknown = arguments.unknown_option if "all-options-listed" in arguments.row.traits else ""
        if form.program == "find":
            from hookc_runtime.shell.programs.find import Find

            unknown = Find(form.words).unknown_option
        if unknown:
            return f"hookc cannot vouch for `{unknown}` of {arguments.key}"
    if facts.line and any(one.guessed and one.span == command.span for one in facts.line.commands):
        return f"an unknown option hides what `{command.text}` runs"
    if "searches" not in arguments_of(command.forms[-1]).row.effects:
        return ""
    from hookc_runtime.shell.programs.searches import Unlisted, searched_by

    try:
        files = searched_by(command.forms[-1])
    except Unlisted as error:
        return str(error)
    excuses = match.Excuses(rule, facts)
    names = [text for one in excuses.conditions for text in one.get("reads", [])]
    for file in [*may_match(names, files), *(file for file in files if file.path != file.given)]:
        if excuses.cover(command, file):
            return (
                f"the search would open {facts.project.within(file.path, facts.root) or file.path}"
            )
    return ""


def _covers(rule: Rule, facts: Facts, command: Command | None) -> bool:
    trial = Trial(rule, facts, APPROVES)
    trial.command = command
    for condition in rule["match"]:
        if not (hold(CALL, condition, trial) and hold(COMMAND, condition, trial)):
            continue
        files = facts.files_of(command)
        keys = [key for key in tested_by(condition).picking if key != "creates"]
        if keys and "command" not in condition and command and len(command.forms) > 1:
            continue  # a wrapper or an assignment would be approved unseen
        if not _files_hold(condition, keys, facts, files):
            continue
        # Conditions on lines need the keys that pick the files.
        rest = (
            condition if TESTS_LINES in tested_by(condition).traits else without(condition, *keys)
        )
        opened: list[File | None] = [file for file in files if file.uses != {"touches"}]
        for file in opened or [None]:
            trial.file = file
            if not (hold(FILE, rest, trial) and match.in_folder(rule, facts, command, trial.file)):
                break
        else:
            excuses = match.Excuses(rule, facts)
            if any(excuses.cover(command, file) for file in [None, *files]):
                continue
            trial.file = None  # so that its placeholders stand for all the files
            if hold(LAST, condition, trial):
                return True
    return False


def _files_hold(condition: Conditions, keys: list[str], facts: Facts, files: list[File]) -> bool:
    def fits(key: PathKey, file: File) -> bool:
        base = condition.get("in", "")
        return key in condition and path_matches(condition[key], file, facts.project, base, False)

    if "changed" in keys:
        from hookc_runtime.matching.changes import changes_for

        if not any(fits("changed", file) for file in changes_for(condition, facts).files):
            return False
    keys = [key for key in keys if key != "changed"]
    if not all(any(key in file.uses for file in files) for key in keys):
        return False
    for file in files if keys else []:
        if "touches" in keys and not fits("touches", file):
            return False
        if keys == ["touches"]:
            continue
        if "writes" in file.uses and not fits("wipes" if keys == ["wipes"] else "writes", file):
            return False
        if "reads" in file.uses and not fits("reads" if "reads" in keys else "writes", file):
            return False
    return True
