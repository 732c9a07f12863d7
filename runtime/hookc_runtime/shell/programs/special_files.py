"""The files of programs that a row cannot describe by position alone."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.repo.project import Project
from hookc_runtime.shell.line import Command, Form, Word
from hookc_runtime.shell.programs.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Roles = list[tuple[str, Word]]

_REMOTE = r"[^/]*:"
_SED_FILE = r"(?m)(?:^|[;{}/$0-9])[gpiI]*\s*([rRwW])\s+([^\n;}]+)"


def _uploads(form: Form, arguments: Arguments, command: Command) -> Roles:
    """What sftp's or lftp's own commands send: from its input, a batch file or an option."""
    texts = [command.input or "", *[word.text for word in form.words]]
    batch = Arguments(form.words, ("-b",)).value_of("-b")
    path = paths.join(form.cwd, batch.text) if batch else ""
    if system.is_file(path) and system.size_of(path) < 2**20:
        texts.append(system.read_text(path))
    names = regex(r"""(?m)(?:^|;)[ \t@-]*(?:re|m)?put +(?:-\w+ +)*["']?([^\s"';]+)""").findall(
        "\n".join(texts)
    )
    names = [paths.home() + name[1:] if name[:2] == "~/" else name for name in names]
    return [("read", Word(name, True, name if paths.has_wildcard(name) else "")) for name in names]


def _patch(form: Form, arguments: Arguments, command: Command) -> Roles:
    from hookc_runtime.shell.programs.patches import patched_by

    return patched_by(command, arguments)


def _copy(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    program, sources = arguments.key, arguments.own_operands
    target = arguments.value_of("-t", "--target-directory")
    into_folder = target is not None
    if program == "install" and arguments.has("-d", "--directory"):
        return [("write", word) for word in sources]
    if program == "ln" and len(sources) == 1:
        target = target or Word(".")
    if target is None:
        if len(sources) < 2:
            return roles
        sources, target = sources[:-1], sources[-1]
    local = program in ("cp", "install", "ln", "mv", "git mv")
    moves = program.endswith("mv") or arguments.has("--remove-source-files")
    here = [word for word in sources if local or not regex(_REMOTE).match(word.text)]
    roles = roles + [("move" if moves else "read", word) for word in here]
    if not local and regex(_REMOTE).match(target.text):
        return roles
    if program == "rsync" and arguments.has("-n", "--dry-run"):
        return roles
    into_folder = into_folder or target.text[-1:] == "/" or len(sources) > 1
    into_folder = into_folder or system.is_folder(paths.join(form.cwd, target.text))
    role = "overwrite" if moves or arguments.has("-r", "-R", "-a", "--recursive") else "write"
    if not into_folder or arguments.has("-T", "--no-target-directory"):
        return [*roles, (role, target)]
    deletes = program == "rsync" and any(flag[:5] == "--del" for flag in arguments.flags)
    for source in [meant for word in sources for meant in word.stands_for or [word]]:
        texts = paths.expand_wildcards(form.cwd, source.pattern) if source.pattern else []
        for text in texts or [source.text]:
            name = paths.name(text.rstrip("/")).rpartition(":")[2]
            if name == "." or (program == "rsync" and text[-1:] == "/"):
                # The folder's contents are copied, not the folder.
                inside = system.names_in(paths.join(form.cwd, text))
                roles += [(role, Word(f"{target.text}/{entry}")) for entry in inside]
                roles.append(("wipe" if deletes else "write", target))
            else:
                roles.append(("wipe" if deletes else role, Word(f"{target.text}/{name}")))
    return roles


def _remove(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    if arguments.key == "git rm" and arguments.has("--cached", "-n", "--dry-run"):
        return []
    if arguments.key.endswith("rm") and not arguments.has("-r", "-R", "--recursive"):
        return roles
    whole = "discard" if arguments.key in ("git rm", "trash", "trash-put") else "wipe"
    return [(whole, word) for _, word in roles]


def _permissions(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    operands = arguments.own_operands
    # In `chmod -x file` the mode reads as an option.
    mode_given = arguments.has("--reference") or (
        form.program in ("chmod", "chattr") and arguments.has("-x", "-w", "-r", "-i")
    )
    role = "overwrite" if arguments.has("-R", "--recursive") else "write"
    return [(role, word) for word in operands[0 if mode_given else 1 :]]


def _in_place(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    program = form.program
    if program in ("perl", "ruby"):
        if arguments.has("-i", "-p", "-n"):
            files = arguments.own_operands[0 if arguments.with_role("source") else 1 :]
            roles = roles + [("edit" if arguments.has("-i") else "read", word) for word in files]
        return roles
    if program == "sed":
        for script in arguments.with_role("script"):
            for found in regex(_SED_FILE).finditer(script.text):
                roles.append(("read" if found[1] in "rR" else "write", Word(found[2])))
    if program == "awk":
        included = arguments.value_of("-i")
        edits = included is not None and included.text == "inplace"
    else:
        edits = arguments.has("-i", "--in-place", "--inplace") or (
            program != "yq" and arguments.has("-I")
        )
    if not edits:
        return roles
    files = arguments.with_role("read")
    if [word.text for word in arguments.with_role("script")] == [""]:
        files = files[1:]  # BSD's `sed -i '' script file`
    if program == "yq" and arguments.operands and arguments.operands[0].text in ("e", "eval"):
        files = files[1:]
    return roles + [("edit", word) for word in files]


def _compress(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    if arguments.has("-c", "--stdout", "-k", "--keep", "-l", "--list", "-t", "--test"):
        return roles
    if form.program == "zstd" and not arguments.has("--rm"):
        return roles
    return [("replace" if role == "read" else role, word) for role, word in roles]


def _shred(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    removes = arguments.has("-u", "--remove")
    return [("delete" if role == "write" and removes else role, word) for role, word in roles]


def _tar(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    words = form.words
    if len(words) > 1 and words[1].text[:1] != "-":
        # The old style: in `tar cfz out.tgz x` each letter's value follows in turn.
        values, spelled = words[2:], []
        for letter in words[1].text[:20]:
            spelled.append(Word("-" + letter))
            if letter in "fCTX" and values:
                spelled.append(values.pop(0))
        arguments = Arguments([words[0], *spelled, *values])
    archive, folder = arguments.value_of("-f", "--file"), arguments.value_of("-C", "--directory")
    members = arguments.own_operands
    if folder is not None:
        members = [word.piece(paths.join(folder.text, word.text)) for word in members]
    roles = [(role, word) for role, word in arguments.roles if role == "read"]
    if arguments.has("-c", "-r", "-u", "--create", "--append", "--update"):
        role = "wipe" if arguments.has("--remove-files") else "read"
        return (
            roles + [(role, word) for word in members] + ([("write", archive)] if archive else [])
        )
    if arguments.has("-x", "--extract", "--get") and not arguments.has("-O", "--to-stdout"):
        roles += [("overwrite", word) for word in members] + ([("write", folder)] if folder else [])
    return roles + ([("read", archive)] if archive else [])


def _find(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    from hookc_runtime.shell.programs.find import Find

    find = Find(form.words)
    roles = [("look", word) for word in find.roots] + [("write", word) for word in find.writes]
    return roles + [("wipe", word) for word in find.found if find.deletes]


def _dd(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    kinds = {"if=": "read", "of=": "write"}
    operands = [word for word in arguments.operands if word.text[:3] in kinds]
    return [(kinds[word.text[:3]], word.piece(word.text[3:])) for word in operands]


def _download(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    if form.program == "curl":
        saves = arguments.has("-O", "--remote-name", "--remote-name-all")
    else:
        saves = not arguments.has("-O", "--output-document", "--spider")
    for word in [word for name, word in arguments.values if name in ("-T", "--upload-file")]:
        from hookc_runtime.shell.syntax.braces import spellings_of

        roles += [("read", word.piece(name)) for name in spellings_of(word.text)]
    for url in [*arguments.operands, *[word for name, word in arguments.values if name == "--url"]]:
        local = regex(r"(?i)file:(?://(?:localhost)?)?(?=/)").match(url.text)
        if local:
            roles.append(("read", url.piece(url.text[local.end() :])))
        elif saves:
            roles.append(("write", Word(paths.name(url.text.partition("?")[0]))))
    return roles


def _git_read(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    """Revisions cannot be told from paths, and do no harm as paths. `HEAD:path` names a path."""
    ranges = [word for name, word in arguments.values if name == "-L" and ":" in word.text[1:]]
    roles += [("read", word.piece(word.text.rpartition(":")[2])) for word in ranges]
    if arguments.key == "git log" and not arguments.has("-p", "-u", "--patch"):
        return roles
    role = "look" if arguments.has("--stat", "--name-only", "--name-status", "--quiet") else "read"
    for word in arguments.own_operands:
        text = regex(r"^:\d:|^[^:]*:").sub("", word.text)
        pattern = text if paths.has_wildcard(text) else ""  # git expands wildcards itself
        roles.append((role, Word(text, word.known, pattern)))
    return roles


def _git_restore(form: Form, arguments: Arguments, roles: Roles) -> Roles:
    operands = arguments.own_operands
    if arguments.key == "git restore":
        if arguments.has("-S", "--staged") and not arguments.has("-W", "--worktree"):
            return roles
    elif arguments.dashes_at >= 0:
        operands = arguments.operands[arguments.dashes_at :]
    elif arguments.has("-b", "-B", "--orphan", "-t", "--track", "--detach"):
        return roles
    elif len(operands) > 1 and not system.exists(paths.join(form.cwd, operands[0].text)):
        operands = operands[1:]
    elif len(operands) == 1 and not operands[0].pattern:
        if _is_revision(operands[0].text, form.cwd):
            return roles
    return roles + [("overwrite", word) for word in operands]


def _is_revision(name: str, cwd: str) -> bool:
    """As for git, a branch of that name wins. With none, it is one unless it reads like a path."""
    if regex(r"^[.:]|/$|/\.").search(name):
        return False
    path = paths.join(cwd, name)
    has_ending = regex(r"\.(?!x$)[a-z]{1,5}$").search(name)
    if not (system.exists(path) or (has_ending and system.exists(paths.parent(path)))):
        return True
    checkout = Project(cwd).checkout_of(cwd)
    return checkout is not None and checkout.has_ref(name)


READERS: dict[str, Callable[[Form, Arguments, Roles], Roles]] = {
    "copy": _copy,
    "remove": _remove,
    "permissions": _permissions,
    "in-place": _in_place,
    "compress": _compress,
    "shred": _shred,
    "tar": _tar,
    "find": _find,
    "dd": _dd,
    "download": _download,
    "git-read": _git_read,
    "git-restore": _git_restore,
}
# These add the files that are named in what the command is given to read.
READERS_OF_INPUT: dict[str, Callable[[Form, Arguments, Command], Roles]] = {
    "ftp": _uploads,
    "patch": _patch,
}
