"""Whether a command prints a secret into its call's result."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.secrets.places import is_secret_file
from hookc_runtime.secrets.values import has_secret_name
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.catalogue import row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.shell.line import Command, Line
    from hookc_runtime.shell.programs.arguments import Arguments

_GREPS = ("grep", "egrep", "fgrep", "rg")
_LISTERS = ("env", "export", "set", "declare", "typeset")
_PRINTERS = ("echo", "printf", "printenv", *_LISTERS, *_GREPS)
_SHOWS_NO_LINE = "-l -L -c -q --files --files-with-matches --count --quiet".split()
_FILTERS = ("cat", "sort", "uniq", "head", "tail", "tee", "base64", "jq", "yq", "tr", "column")
_NEVER_FAILS = ("echo", "printf", "true", ":", "pwd", "date")
_SHOWING_TEXT = "awk bat cat cut diff head jq less more nl sed sort tac tail tee uniq yq".split()
_WITHOUT_THE_LINES = "-c -l -L -q --count --files --files-with-matches --quiet --silent".split()
_SHOWING_SOURCE = [f"git {verb}" for verb in "diff show log grep blame stash".split()]
# A variable that the line sets to plain text.
_GIVEN = r"""(?<![\w$-])([A-Za-z_]\w*)=(?:'[^']*'|"[^"$`]*"|[^\s"'$`;&|]*)(?=[\s;&|]|$)"""
_SILENT = ("cd", "export", "set", "")
# $NAME, ${NAME} and ${NAME:-other}, but not its length, its start or whether it is set.
_EXPANSION = r"\$(?:(\w+)|\{(\w+)(?:\}|:?[-=?]))"


def what_is_fetched(facts: Facts) -> str:
    """How much of the result is from commands that fetch secrets: "all", "some" or ""."""
    try:
        line = facts.line
    except Exception:  # the line cannot be read, and its result must still get through
        return "some"
    commands = line.commands if line else []
    fetchers = {
        one
        for one in commands
        if line and row_of(one.forms[-1].program).prints_secrets
        if _reaches_the_result(_printed_by(one, facts), one, line)
    }
    if not fetchers:
        return ""
    filters = [one for end in commands if fetchers & {*end.pipeline} for one in end.pipeline]
    others = {*commands} - fetchers - {*filters}
    return "all" if all(one.forms[-1].program in _SILENT for one in others) else "some"


def origin_of_output(facts: Facts) -> str:
    """ "elsewhere" if some may be a container's or another machine's, else "source" if some may be
    the project's own files, else ""."""
    try:
        commands = facts.commands()
    except Exception:
        return "elsewhere"
    if any(row_of(form.program).reaches_elsewhere for one in commands for form in one.forms):
        return "elsewhere"
    for command in commands:
        arguments = arguments_of(command.forms[-1])
        is_search = "searches" in arguments.row.effects and not command.feeders
        if is_search or arguments.key in _SHOWING_SOURCE:
            return "source"
        if _shows_text(command) and any("reads" in one.uses for one in facts.files_of(command)):
            return "source"
    return ""


def _shows_text(command: Command) -> bool:
    arguments = arguments_of(command.forms[-1])
    if "searches" in arguments.row.effects:
        return not arguments.has(*_WITHOUT_THE_LINES)
    is_edit = any(role == "edit" for role, _ in arguments.roles) or arguments.has("-i")
    return arguments.key in _SHOWING_SOURCE or (arguments.key in _SHOWING_TEXT and not is_edit)


def shows_its_files(command: Command, facts: Facts) -> bool:
    """Whether the text of the files that it reads reaches the model."""
    commands = facts.line.commands if facts.line else []
    pipeline = next((one.pipeline for one in commands if command in one.pipeline), [command])
    onward = pipeline[pipeline.index(command) :]
    is_kept = any(
        word.operator.lstrip("1&")[:1] == ">" for one in onward for _, word in one.redirects
    )
    is_fed = any(onward[-1] in one.feeders for one in commands)
    return not (is_kept or is_fed) and all(map(_shows_text, onward))


def prints_unmasked(command: Command, facts: Facts) -> bool:
    """Whether it prints one into a result that no hook can replace."""
    line, call = facts.line, facts.call
    if line is None or facts.has_filter or call.agent.can_replace(call, "PostToolUseFailure"):
        return False
    program = command.forms[-1].program
    if not (program in _PRINTERS or row_of(program).prints_secrets):
        return False
    if call.agent.can_replace(call, "PostToolUse") and not _may_fail(command, line, facts):
        return False
    return _reaches_the_result(_printed_by(command, facts), command, line)


def _printed_by(command: Command, facts: Facts) -> list[str]:
    """The lines with a secret that it prints. "" is one whose text is not known."""
    form = command.forms[-1]
    arguments = arguments_of(form)
    operands = [word.text for word in arguments.own_operands]
    if form.program in ("echo", "printf"):
        text = facts.call.command[slice(*command.span)]
        is_expanded = "'$" not in text or '"' in text
        names = ["".join(found) for found in regex(_EXPANSION).findall(text)]
        return _variables(facts, names) if names and is_expanded else []
    if form.program == "printenv":
        return _variables(facts, operands)
    if form.program in _LISTERS:
        lists_all = {word.text for word in form.words[1:]} <= {"-p", "-x", "-0"}
        return _variables(facts, []) if lists_all and form.text != "set -x" else []
    if form.program in _GREPS:
        return _found_by(arguments, command, facts)
    if arguments.has("--help", "-q", "--quiet", "--services", "--no-interpolate"):
        return []
    from hookc_runtime.shell.programs.services import has_all

    words = [piece for word in form.words[1:] for piece in word.text.split("=", 1)]
    first = [word.text for word in arguments.operands[:2]]
    return [
        ""
        for phrase in row_of(form.program).prints_secrets
        if has_all(phrase[:1], first) and has_all(phrase, words)
    ]


def _variables(facts: Facts, names: list[str]) -> list[str]:
    """No names means all. One that the hook cannot see is judged by its name."""
    given = regex(_GIVEN).findall(facts.call.command)
    if names and {*names} <= {*given}:  # the model has the value, since it wrote the line
        return []
    loaded = [file.path for one in facts.commands() for file in facts.files_of(one)]
    loaded = [path for path in loaded if is_secret_file(path)]
    held = [entry for place in ("", *loaded) for entry in facts.secrets.held_at(place)]
    unseen = [name for name in names if facts.env(name) is None and name.isupper()]
    known = [f"{name}={value}" for name, value, _ in held if name in names or not names]
    return known + ["" for name in unseen if has_secret_name(name) and name not in given]


def _found_by(arguments: Arguments, command: Command, facts: Facts) -> list[str]:
    """What a search through folders finds in secret files."""
    is_rg = arguments.key == "rg"
    options = ("--hidden", "-.", "-u") if is_rg else ("-r", "-R", "--recursive")
    if not arguments.has(*options) or (is_rg and not arguments.has("-u", "--no-ignore")):
        return []
    given = [word.text for word in arguments.with_role("read")] or ["."]
    folders = [paths.absolute(command.cwd, text) for text in given]
    only, never = arguments.texts_of("--include"), arguments.texts_of("--exclude")
    lines = []
    for path in filter(None, facts.secrets.by_path()):
        name = paths.name(path)
        is_picked = not only or any(paths.name_matches(glob, name) for glob in only)
        if is_picked and not any(paths.name_matches(glob, name) for glob in never):
            if any(paths.within(path, folder) is not None for folder in folders):
                lines += [f"{name}={value}" for name, value, _ in facts.secrets.held_at(path)]
    return _kept_by_grep(lines, arguments)


def _kept_by_grep(lines: list[str], arguments: Arguments) -> list[str]:
    patterns = [word.text for word in arguments.with_role("script")]
    if not lines or arguments.has(*_SHOWS_NO_LINE):
        return []
    if not patterns or arguments.has("-v", "-A", "-B", "-C"):
        return lines
    import re  # not `regex`, whose expressions are stored

    source = "|".join(patterns).replace("\\|", "|")
    try:
        search = re.compile(source, re.IGNORECASE if arguments.has("-i") else 0).search
    except re.error:
        return [line for line in lines if not line or source in line]
    return [line for line in lines if not line or search(line)]


def _reaches_the_result(lines: list[str], command: Command, line: Line) -> bool:
    """Through the rest of its pipeline. What `$(...)` takes in is printed only by an `echo`."""
    while lines:
        if any(role == "write" and w.operator[:1] != "2" for role, w in command.redirects):
            return False
        reader = next((one for one in line.commands if command in one.feeders), None)
        if reader is None:
            return not _is_captured(command, line)
        command, program = reader, reader.forms[-1].program
        if program in _GREPS:
            lines = _kept_by_grep(lines, arguments_of(reader.forms[-1]))
        elif program not in (*_FILTERS, "echo", "printf"):
            return False
    return False


def _is_captured(command: Command, line: Line) -> bool:
    start, end = command.span
    return any(
        one is not command
        and one.span[0] <= start
        and end <= one.span[1]
        and not one.forms[0].words
        for one in line.commands
    )


def _may_fail(command: Command, line: Line, facts: Facts) -> bool:
    """After the command has printed: by a later command, or by a name that it does not find."""
    for one in reversed(line.must_succeed or line.commands[-1:]):
        if one.span < command.span:
            break
        if _fails(one, command, facts):
            return True
    return False


def _fails(one: Command, printer: Command, facts: Facts) -> bool:
    form = one.forms[-1]
    if one is printer:
        names = [word.text for word in arguments_of(form).own_operands]
        if form.program == "printenv":
            return len(names) > 1 and any(facts.env(name) is None for name in names)
        files = facts.files_of(one) if form.program in _GREPS else []
        return any("reads" in file.uses and not system.exists(file.path) for file in files)
    if printer in one.pipeline:  # a filter that fails has printed nothing
        return False
    return form.program not in _NEVER_FAILS and not (one.feeders and form.program in _FILTERS)
