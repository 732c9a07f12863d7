"""just recipes, with their dependencies, parameters and plain variables."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.inside.start import Start, nearest, source_of
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import Arguments

JUSTFILES = ("justfile", "Justfile", ".justfile", "JUSTFILE")
_RECIPE = (
    r"""(?m)^@?([A-Za-z_][\w-]*)((?:[^:\n"']|"[^"\n]*"|'[^'\n]*')*):(?!=)(.*)"""
    r"""((?:\n(?:[ \t].*)?(?=\n|\Z))*)"""
)
_VARIABLE = (
    r"""(?m)^(?:export |alias )?([\w-]+) *:= *(?:"([^"\n]*)"|'([^'\n]*)'|([\w-]+)) *(?:#.*)?$"""
)
_PARAMETER = r"""[$*+]*([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|\S+))?"""


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    arguments = Arguments(form.words, ("-f", "--justfile", "-d", "--working-directory"))
    if arguments.has(
        "-n", "--dry-run", "-l", "--list", "-s", "--show", "--summary", "-h", "--help"
    ):
        return []
    named = arguments.value_of("-f", "--justfile")
    path = paths.absolute(form.cwd, named.text) if named else nearest(form.cwd, *JUSTFILES)
    text = source_of(path)
    recipes = {found[1]: found for found in regex(_RECIPE).finditer(text)}
    values = {name: "".join(value) for name, *value in regex(_VARIABLE).findall(text)}
    given = [word.text for word in arguments.operands]
    values.update({n: value for n, equals, value in (t.partition("=") for t in given) if equals})
    pending = [name if name in recipes else values.get(name, name) for name in given] or list(
        recipes
    )[:1]
    found, seen = [], set()
    for at, name in enumerate(pending):  # which grows on the way
        if name not in recipes or name in seen:
            continue
        seen.add(name)
        _, parameters, needs, body = recipes[name].groups()
        pending += regex(r"[\w-]+").findall(needs.partition("#")[0])
        listed = regex(_PARAMETER).findall(parameters)
        own = {**values, **{key: a + b for key, a, b in listed if a + b}}
        own.update(zip([key for key, _, _ in listed], given[at + 1 :]))
        pieces = regex(r"\{\{\s*(.*?)\s*\}\}").split(body)
        pieces[1::2] = [own.get(key, "$JUST_VALUE") for key in pieces[1::2]]
        body, line = "".join(pieces), text.count("\n", 0, recipes[name].start()) + 1
        if body.lstrip()[:2] == "#!":
            is_shell = regex(r"\s*#!.*sh\b").match(body)
            if is_shell:
                found.append(Start(body, paths.parent(path), path, line))
            continue
        for source in regex(r"(?<!\\)\n").split(body):  # each line has a shell of its own
            found.append(Start(source.lstrip(" \t@-"), paths.parent(path), path, line))
            line += source.count("\n") + 1
    return found
