"""The files that a simple command reads, writes and lists."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, File, Form, StandIn, Word
from hookc_runtime.shell.programs.arguments import Arguments, readings_of
from hookc_runtime.shell.programs.catalogue import has_effect

_WRITES = frozenset(("touches", "writes"))
USES = {
    "look": frozenset(("touches",)),
    "read": frozenset(("touches", "reads")),
    "write": _WRITES,
    "edit": _WRITES | {"reads"},
    "overwrite": _WRITES | {"tree"},  # a folder, with all that is in it
    "delete": _WRITES | {"deletes"},
    "replace": _WRITES | {"deletes", "reads"},  # by a file of another name, as gzip does
    "discard": _WRITES | {"deletes", "tree"},  # to the trash, or to git's history
    "move": _WRITES | {"deletes", "tree", "reads"},
    "wipe": _WRITES | {"deletes", "tree", "wipes"},
    "empty": frozenset(("touches", "wipes")),  # the folder of `rm -r folder/*`
}
_READ_ROLES = ("scriptfile", "program")
_NOT_FILES = r"/dev/(?:null|stdin|stdout|stderr|tty|zero|u?random|fd/\d+)$"
_PLAIN = r"(?:[-+%]|\w+://)"


def files_of(command: Command) -> list[File]:
    if command.files is None:
        found = [File(path, USES["look"]) for path in {command.cwd, paths.resolved(command.cwd)}]
        for role, word in command.redirects:
            found += files_named(role, word, "/")
        for form in command.forms:
            roles = [role for one in readings_of(form) for role in _roles(form, one, command)]
            for role, word in dict.fromkeys(roles):
                found += files_named(role, word, form.cwd)
        command.files = found
    return command.files


def _roles(form: Form, arguments: Arguments, command: Command) -> list[tuple[str, Word]]:
    roles = []
    for role, word in arguments.roles:
        if role == "remove":  # of a team's own program, which may well take a folder whole
            is_file = system.is_file(paths.join(form.cwd, word.text))
            roles.append(("delete" if is_file else "wipe", word))
        elif role in USES:
            roles.append((role, word))
        elif role == "statements" or (role in _READ_ROLES and not arguments.has("-c")):
            roles.append(("read", word))
        elif role == "filter" and word.text[:1] != "!":
            name = word.text.replace("**/", "")
            roles.append(("read", Word(name, word.known, name if paths.has_wildcard(name) else "")))
        elif role == "mount" and word.text[:1] in ("/", "."):
            roles.append(("look", word.piece(word.text.partition(":")[0])))
        elif role == "upload":
            # kubectl's --from-file takes [key=]path; the others mark a path with @ or <.
            mark = r"(?:[\w.-]+=)?" if form.program == "kubectl" else r"[\w.\[\]-]*:?=?[@<]"
            found = regex(mark + r'"?([^;"]+)').match(word.text)
            names = [found[1], *found[1].split(",")] if found else []
            names += regex(r';headers=[@<]"?([^;"]+)').findall(word.text)
            roles += [("read", word.piece(name)) for name in dict.fromkeys(names)]
        elif not role and not arguments.row.roles and not regex(_PLAIN).match(word.text):
            if _may_be_path(form, word):
                roles.append(("look", word))
    sources = [word.text for word in arguments.with_role("source")]
    if "program" in arguments.row.roles and command.input:
        sources.append(command.input)
    if sources:
        from hookc_runtime.shell.programs.one_liners import files_in

        roles += [role for source in sources for role in files_in(source)]
    if kind := arguments.row.reader:
        from hookc_runtime.shell.programs.special_files import READERS, READERS_OF_INPUT

        if kind in READERS_OF_INPUT:
            return roles + READERS_OF_INPUT[kind](form, arguments, command)
        return READERS[kind](form, arguments, roles)
    return roles


def _may_be_path(form: Form, word: Word) -> bool:
    """For programs with no row: an operand is looked at if it reads like a path."""
    if has_effect(form.program, "takes-only-text"):
        return bool(word.pattern)
    return "/" in word.text or word.text[:1] == "." or form.program in ("test", "[")


def files_named(role: str, word: Word, cwd: str) -> list[File]:
    if word.stands_for:
        # What find lists is all that lies beneath, so deleting it is deleting the tree.
        role = {"delete": "wipe", "write": "overwrite"}.get(role, role)
        return [file for meant in word.stands_for for file in files_named(role, meant, cwd)]
    if word.text in ("", "-") or word.text[:2] in ("<(", ">("):
        return []
    given = [paths.join(cwd, word.text)]
    found: list[File] = []
    if word.pattern:
        folder, _, last = given[0].rstrip("/").rpartition("/")
        if (
            role in ("wipe", "delete")
            and last in ("*", "**")
            and word.pattern.rstrip("/")[-1] == "*"
        ):
            found += files_at(folder + "/", "empty")
        given = paths.expand_wildcards(cwd, word.pattern) or given
    for path in given:
        found += files_at(path, role)
    if isinstance(word, StandIn) and found:
        found[-1].search = word.find, cwd
    return found


def files_at(path: str, role: str) -> list[File]:
    """The file as given and, if that differs, as the system resolves it."""
    given = paths.normal(path)
    if given[:5] == "/dev/" and regex(_NOT_FILES).match(given):
        return []
    if (
        role in ("delete", "discard", "wipe", "move")
        and path[-1] != "/"
        and system.link_target(path)
    ):
        # Removing a link leaves its target alone.
        real = paths.entry(path)
    else:
        real = paths.resolved(path)
    spellings = [given, real]
    if "\\" in path:
        forward = paths.with_slashes("/", path)
        spellings += [paths.normal(forward), paths.resolved(forward)]
    return [File(spelling, USES[role], given) for spelling in dict.fromkeys(spellings)]


def files_matching(role: str, folder: str, pattern: str) -> list[File]:
    """For a search tool's file pattern: the place that it names, and what it matches there."""
    from hookc_runtime.shell.syntax.braces import spellings_of

    found = []
    for spelling in spellings_of(pattern):
        text = spelling.replace("**/", "")
        found += files_at(paths.join(folder, text), "look")
        found += files_named(
            role, Word(text, True, text if paths.has_wildcard(text) else ""), folder
        )
    return found
