"""git aliases, from git's configuration files and `-c`."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.repo.project import Project
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.readers.start import Start, quoted, source_of

_ESCAPES = {"n": "\n", "t": "\t", "\n": ""}
_LINE = r"""(?m)^[ \t]*(?:\[\s*([\w.-]+)[^\]\n]*\])?[ \t]*(?:([\w-]+)[ \t]*=((?:\\\n|.)*))?"""


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    arguments, checkout = arguments_of(form), Project(form.cwd).checkout_of(form.cwd)
    called = arguments.operands[0]
    shared = system.getenv("XDG_CONFIG_HOME") or home + "/.config"
    own = system.getenv("GIT_CONFIG_GLOBAL")
    files = ["/etc/gitconfig", *([own] if own else [shared + "/git/config", home + "/.gitconfig"])]
    if checkout:
        files.append(checkout.shared_dir + "/config")
    name, seen = called.text.lower(), set(files)
    found = [one for path in files for one in _definitions(path, name, home, seen)]
    for option, word in arguments.values:
        key, _, value = word.text.partition("=")
        if option == "-c" and key.lower() == "alias." + name:
            found.append(("", 1, value))
    if not found:
        return []
    path, line, value = found[-1]
    rest = quoted([word.text for word in form.words[form.words.index(called) + 1 :]])
    if value[:1] == "!":
        return [Start(f"{value[1:]} {rest}", checkout.top if checkout else form.cwd, path, line)]
    return [Start(f"git {value} {rest}", form.cwd, path, line)]


def _definitions(path: str, name: str, home: str, seen: set[str]) -> list[tuple[str, int, str]]:
    text, section, found = source_of(path), "", []
    for entry in regex(_LINE).finditer(text):
        section, key = (entry[1] or section).lower(), (entry[2] or "").lower()
        if (section, key) == ("alias", name):
            found.append((path, text.count("\n", 0, entry.start()) + 1, _value(entry[3])))
        elif section in ("include", "includeif") and key == "path":
            given = _value(entry[3])
            included = paths.absolute(
                paths.parent(path), home + given[1:] if given[:1] == "~" else given
            )
            if included not in seen:
                seen.add(included)
                found += _definitions(included, name, home, seen)
    return found


def _value(text: str) -> str:
    pieces, is_quoted = [], False
    for piece in regex(r"""(?s)\\.|["#;]|[^\\"#;]+""").findall(text):
        if piece in "#;" and not is_quoted:
            break
        is_quoted ^= piece == '"'
        pieces.append(_ESCAPES.get(piece[1], piece[1]) if piece[0] == "\\" else piece.strip('"'))
    return "".join(pieces).strip()
