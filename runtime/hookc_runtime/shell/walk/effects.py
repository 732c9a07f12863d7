"""What a simple command does to the rest of its line: variables, the folder, code it runs."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import WINDOWS_SHELLS, Command, Form, Word
from hookc_runtime.shell.programs.arguments import arguments_of, readings_of
from hookc_runtime.shell.programs.wrappers import is_assignment
from hookc_runtime.shell.walk.variables import FOLDER, Variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.shell.syntax.tree import RawWord
    from hookc_runtime.shell.walk.expansion import Expander, Value
    from hookc_runtime.shell.walk.progress import Streams, Walk

DECLARING = ("export", "local", "declare", "typeset", "readonly")
_SETTING = ("read", "mapfile", "readarray", "getopts", "unset", "let")
_ENDING = {"exit", "return", "exec", "trap", "alias", "hash", "kill", "set", "enable"}
_ALTERING = (*DECLARING, *_SETTING, "source", ".", "eval", "set", "shopt", "ulimit")
_STRICTNESS = r"set(?: [-+][euxv]*o (?:pipefail|errexit|nounset)| [-+][euxv]+)+$"
_CODE_ROLES = frozenset(("code", "line", "program", "source"))
_READS_CODE = ("su", "sudo", "at", "batch", "awk")


def assign_all(raws: list[RawWord], expander: Expander, variables: Variables) -> None:
    earlier: list[str] = []
    for raw in raws:
        word = expander.whole(raw.parts)
        name = word.text.partition("=")[0]
        if raw.parts[-1].kind == "array" and name.isidentifier():
            items = [type(raw)(item.inner) for item in raw.parts[-1].inner]
            variables.set(name, [tuple(word for item in items for word in expander.words(item))])
        else:
            _assign(word, variables)
        if any(part.kind == "var" and part.text in earlier for part in raw.parts):
            variables.make_unsure([name])
        earlier.append(name)


def _assign(word: Word, variables: Variables) -> None:
    name, _, text = word.text.partition("=")
    value: Value = text
    if not name.isidentifier():  # += or an array's item
        name, value = name.partition("[")[0].rstrip("+"), None
    elif not word.known:
        value = Word(text, known=False)
        value.feeders = word.feeders
    variables.set(name, [value])


def follow(walker: Walk, command: Command, variables: Variables, streams: Streams) -> None:
    form = command.forms[-1]
    program, words = form.program, form.words
    if walker.functions and len(walker.line.commands) < walker.follows_calls_up_to:
        _call_function(walker, command, variables, streams)
    if not _ENDING.isdisjoint([earlier.program for earlier in command.forms]):
        walker.may_end_early |= not (program == "set" and "n" not in form.text.partition("o")[0])
    if _alters_shell(form):
        walker.line.alters_shell.append(command)
    _follow_other_readings(walker, command, variables, streams)
    if program in ("cd", "pushd", "popd"):
        _change_folder(walker, command, variables)
    elif program in DECLARING:
        _declare(words, variables)
    elif program in _SETTING or (program == "printf" and form.text[:9] == "printf -v"):
        _set_by_name(form, variables, streams)
    elif program in ("set", "shift"):
        given = [word.text for word in words[1:2]] == ["--"]
        variables.set_arguments(words[2:] if given else None)
    elif program == "find":
        from hookc_runtime.shell.programs.find import Find

        walker.handing_on += 1
        for inner in Find(words).runs:
            walker.run(inner, variables.copy(), streams, form.cwd)
        walker.handing_on -= 1
    elif program == "git" and arguments_of(form).key in ("git commit", "git tag", "git merge"):
        from hookc_runtime.shell.walk.code import git_message

        command.message = git_message(walker, command)
    elif program.lower().removesuffix(".exe") in WINDOWS_SHELLS:
        from hookc_runtime.shell.walk.powershell.commands import PowerShell

        PowerShell(walker, form.cwd, str(variables.get("HOME")[-1])).started_by(command)
    elif _may_run_code(command):
        from hookc_runtime.shell.walk.code import follow_code

        follow_code(walker, command, variables, streams)


def _call_function(walker: Walk, command: Command, variables: Variables, streams: Streams) -> None:
    for form in [form for form in command.forms if form.program in walker.functions][:1]:
        if form.program in walker.calling:
            command.forks_itself = streams.forked
        else:
            from hookc_runtime.shell.walk.control import call

            call(walker, form.program, form.words[1:], variables, streams)


def _declare(words: list[Word], variables: Variables) -> None:
    for word in filter(is_assignment, words[1:]):
        _assign(word, variables)
    if any(regex(r"-.*[nilucaA]").match(word.text) or "=(" in word.text for word in words):
        variables.make_unsure()


def _set_by_name(form: Form, variables: Variables, streams: Streams) -> None:
    from hookc_runtime.shell.programs.output import words_from

    found: list[Value] = []
    if form.program == "read":
        found += words_from(streams.feeders, streams.text)
    # A loop over find's output sees only its files. Anything else may be split or run out.
    if streams.text is not None or not found:
        found.append(None)
    for word in form.words[1:]:
        name = regex(r"(?:-v)?(\w*)").match(word.text)[1]  # type: ignore[index]
        variables.set(name, found)
    if not all(word.known for word in form.words):
        variables.make_unsure()


def _alters_shell(form: Form) -> bool:
    if form.program in _ALTERING:
        return not regex(_STRICTNESS).match(form.text)
    return form.text[:9] == "printf -v" or ("=" in form.program and is_assignment(form.words[0]))


def _follow_other_readings(
    walker: Walk, command: Command, variables: Variables, streams: Streams
) -> None:
    """In `uv run --new x cat a`, the option may take x, and then it is cat that runs."""
    for form in command.forms:
        first, *others = readings_of(form)
        starts = {id(word) for word in first.rest[:1]} if others else set()
        for reading in others:
            if reading.with_role("run") and id(reading.rest[0]) not in starts:
                starts.add(id(reading.rest[0]))
                walker.guess(reading.rest, variables.copy(), streams, form.cwd)


def _may_run_code(command: Command) -> bool:
    form = command.forms[-1]
    if command.opaque or form.program in _READS_CODE:
        return True
    arguments = arguments_of(form)
    return (
        not _CODE_ROLES.isdisjoint([role for role, _ in arguments.roles])
        or "program" in arguments.row.roles
        or "/" in "".join([earlier.program for earlier in command.forms])
    )


def _change_folder(walker: Walk, command: Command, variables: Variables) -> None:
    form = command.forms[-1]
    operands = arguments_of(form).operands
    target: Value
    if form.program == "popd" or (operands and operands[0].text == "-"):
        target = variables.get("OLDPWD")[-1]
        walker.line.uncertainty = "it returns to an earlier folder"
    elif not operands:
        target = variables.get("HOME")[-1]
        form.words = [*form.words, Word(target if isinstance(target, str) else "~")]
        form.readings = []
    else:
        target = operands[0].text
        if operands[0].pattern:
            target = [*paths.expand_wildcards(form.cwd, operands[0].pattern), target][0]
    if not isinstance(target, str):
        variables.values[FOLDER] = (None,)
    elif arguments_of(form).has("-P"):
        walker.enter(paths.resolved(paths.join(form.cwd, target)), variables)
    else:
        walker.enter(paths.absolute(form.cwd, target), variables)
