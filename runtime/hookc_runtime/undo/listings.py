"""Where to look when a delete gets its names from a program that lists files."""

from __future__ import annotations

from hookc_runtime.shell.line import Command, Form, Word
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.files import files_named
from hookc_runtime.shell.programs.find import Find
from hookc_runtime.shell.programs.output import words_from

_LIST_THEIR_OPERANDS = ("ls", "grep", "egrep", "fgrep", "rg", "fd")
_LIST_ANYTHING = ("cat", "git ls-files", "git status", "git diff", "git grep", "git check-ignore")


def places_for(deletes: list[Command]) -> list[str]:
    """The files and folders from which these commands may take something."""
    blind = [command for command in deletes if _has_unknown_names(command)]
    listers = [form for command in blind for form in command.forms if form.program == "fd"]
    listers += [source.forms[-1] for source in _sources(blind)]
    named = [(word, form.cwd) for form in listers for word in _listed_by(form)]
    return [*{file.path: None for word, cwd in named for file in files_named("look", word, cwd)}]


def _has_unknown_names(command: Command) -> bool:
    programs = {form.program for form in command.forms}
    if not programs.isdisjoint(("xargs", "parallel")):
        return not words_from(command.feeders, command.input)
    unknown = [word for word in command.forms[-1].words if not (word.known or word.stands_for)]
    return bool(unknown) or "fd" in programs


def _sources(commands: list[Command]) -> list[Command]:
    """The first command of each pipeline that leads to them."""
    pending, seen = list(commands), set(commands)
    for command in pending:  # which grows on the way
        pending += [feeder for feeder in command.feeders if feeder not in seen]
        seen.update(command.feeders)
    return [command for command in pending if not command.feeders]


def _listed_by(form: Form) -> list[Word]:
    arguments = arguments_of(form)
    if form.program == "find":
        return Find(form.words).roots
    if form.program in _LIST_THEIR_OPERANDS:
        return [*arguments.with_role("look"), *arguments.with_role("read")] or [Word(".")]
    return [Word(".")] if arguments.key in _LIST_ANYTHING else []
