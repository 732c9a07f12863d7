"""Reads text, command and path patterns into the form that the runtime matches with."""

import re
import warnings

from hookc.language.diagnostics import Invalid, Position, nearest
from hookc.language.nodes import Node
from hookc.language.secret_lists import refuse_names
from hookc_runtime.model.rule import CommandPattern, TextPattern

TEXT_FORMS = ("glob", "regex", "contains")
PROGRAM_KEYS = (
    "program", "flags", "values", "operand", "input", "from", "code_from", "forks_itself",
    "service",
)  # fmt: skip
SERVICE_EFFECTS = ("destroys", "reads")
SLASHED = re.compile(r"/(.+)/([ims]*)", re.DOTALL)


def boolean(node: Node) -> bool:
    text = node.text().lower()
    if text not in ("true", "false", "yes", "no", "on", "off"):
        raise Invalid(node.at, f"expected true or false, found `{node.text()}`", "wrong-type")
    return text in ("true", "yes", "on")


def some(node: Node) -> list[Node]:
    if not node.items():
        raise Invalid(node.at, "an empty list can never match", "bad-pattern")
    return node.items()


def checked_regex(source: str, at: Position, flags: str = "") -> str:
    source = f"(?{flags}){source}" if flags else source
    if fault := _fault_in(source):
        raise Invalid(at, fault, "bad-pattern")
    return source


def is_regex(source: str) -> bool:
    return not _fault_in(source)


def _fault_in(source: str) -> str:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            re.compile(source)
    except (re.error, RecursionError, OverflowError) as error:
        cause = error.msg if isinstance(error, re.error) else "it is too large"
        return f"bad regular expression: {cause}"
    # Teammates' hooks may run on Python 3.9.
    if re.search(r"\(\?>|[*+?}]\+", re.sub(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]", "x", source)):
        return "atomic groups and possessive quantifiers need Python 3.11; hooks run on 3.9"
    if re.search(r"(?<!\\)(\\\\)*\\z", source):
        return "\\z needs Python 3.14; hooks run on 3.9. Write \\Z"
    return ""


def regex_of(node: Node) -> str:
    """Where only a regular expression can stand, the slashes are optional."""
    slashed = SLASHED.fullmatch(node.text())
    if slashed:
        return checked_regex(slashed[1], node.at, slashed[2])
    return checked_regex(node.text(), node.at)


def text_pattern(node: Node) -> TextPattern:
    if isinstance(node.value, dict):
        for key in node.value:
            if key not in TEXT_FORMS:
                message = f"unknown key `{key}` in a pattern{nearest(key, TEXT_FORMS)}"
                raise Invalid(node.keys[key], message, "unknown-key")
        if len(node.value) != 1:
            raise Invalid(node.at, "give one of glob, regex and contains", "bad-pattern")
        ((form, inner),) = node.value.items()
        if form == "regex":
            return {"regex": checked_regex(inner.text(), inner.at)}
        return {"glob": inner.text()} if form == "glob" else {"contains": inner.text()}
    if SLASHED.fullmatch(node.text()):
        return {"regex": regex_of(node)}
    refuse_names(node, is_text=True)
    return {"glob": node.text()}


def text_patterns(node: Node) -> list[TextPattern]:
    return [text_pattern(item) for item in some(node)]


def command_patterns(node: Node) -> list[CommandPattern]:
    return [_command_pattern(item) for item in some(node)]


def _command_pattern(node: Node) -> CommandPattern:
    if isinstance(node.value, dict) and not set(node.value) <= set(TEXT_FORMS):
        return _program_pattern(node)
    pattern = CommandPattern()
    pattern.update(text_pattern(node))  # type: ignore[typeddict-item]
    if "glob" in pattern:
        if isinstance(node.value, str):
            refuse_names(node)
        glob = " ".join(pattern["glob"].split())
        if not glob:
            raise Invalid(node.at, "an empty pattern can never match", "bad-pattern")
        pattern["glob"] = glob[:-2].rstrip() + " *" if glob.endswith(":*") else glob
    return pattern


def _program_pattern(node: Node) -> CommandPattern:
    pattern: CommandPattern = {}
    for key, value in node.mapping().items():
        if key == "program":
            pattern["program"] = [_alternatives(item) for item in some(value)]
        elif key == "flags":
            pattern["flags"] = [_flags(item.text(), item.at) for item in some(value)]
        elif key == "values":
            pattern["values"] = [
                {
                    "options": _flags(name, value.keys[name])[0],
                    "patterns": _without_placeholders(item),
                }
                for name, item in value.mapping().items()
            ]
        elif key in ("operand", "input"):
            pattern["operand" if key == "operand" else "input"] = _without_placeholders(value)
        elif key in ("from", "code_from"):
            pattern["from" if key == "from" else "code_from"] = command_patterns(value)
        elif key == "service":
            if value.text() not in SERVICE_EFFECTS:
                raise Invalid(value.at, f"expected {' or '.join(SERVICE_EFFECTS)}", "bad-pattern")
            pattern["service"] = value.text()
        elif key == "forks_itself" and boolean(value):
            pattern["forks_itself"] = True
        elif key == "forks_itself":
            raise Invalid(value.at, "forks_itself can only be true; use `unless`", "bad-pattern")
        else:
            message = f"unknown key `{key}` in a command pattern{nearest(key, PROGRAM_KEYS)}"
            raise Invalid(node.keys[key], message, "unknown-key")
    return pattern


def _without_placeholders(node: Node) -> list[TextPattern]:
    for item in some(node):
        if isinstance(item.value, str) and not SLASHED.fullmatch(item.value):
            refuse_names(item)
    return text_patterns(node)


def _alternatives(node: Node) -> list[list[str]]:
    refuse_names(node)
    steps = [word.split("|") for word in node.text().split()]
    if not steps or any(not name or name[0] == "-" for step in steps for name in step):
        message = "`program` is a program and its subcommands; options go in `flags`"
        raise Invalid(node.at, message, "bad-pattern")
    return steps


def _flags(text: str, at: Position) -> list[list[str]]:
    wanted = [word.split("|") for word in text.split()]
    for flag in [flag for spellings in wanted for flag in spellings] or [""]:
        if not re.fullmatch(r"--?[^-=][^=]*", flag):
            message = f"`{flag}` is not a flag. Write -f|--force, and put values in `values`"
            raise Invalid(at, message, "bad-pattern")
    return wanted


def path_patterns(node: Node) -> list[str]:
    found = []
    for item in some(node):
        refuse_names(item)
        text = item.text().strip()
        body = text.removeprefix("!")
        if not body or "\0" in body or re.search(r"\[(?!.+\])", re.sub(r"\\.", "", body)):
            raise Invalid(item.at, f"`{text}` is not a path pattern", "bad-pattern")
        if ".." in body.split("/"):
            message = "a path pattern cannot hold `..`. Start it with // or ~/ to leave the project"
            raise Invalid(item.at, message, "bad-pattern")
        if re.search(r"\\\w", body):
            message = "path patterns follow gitignore: use / between folders, and no regex"
            raise Invalid(item.at, message, "bad-pattern")
        found += [text] if "{" not in text else _without_braces(text, item.at)
        if "" in found or "!" in found:
            raise Invalid(item.at, f"one of the choices in `{text}` is empty", "bad-pattern")
    if all(text[0] == "!" for text in found):
        message = 'exceptions alone match nothing. Put a pattern, such as "**", before them'
        raise Invalid(node.at, message, "bad-pattern")
    return found


def _without_braces(text: str, at: Position) -> list[str]:
    """gitignore has no {a,b}, but people write it, and a guard must not silently miss."""
    from hookc_runtime.base.paths import TooLarge
    from hookc_runtime.shell.syntax.braces import spellings_of

    try:
        return spellings_of(text)
    except TooLarge as error:
        raise Invalid(at, str(error), "too-large") from None
