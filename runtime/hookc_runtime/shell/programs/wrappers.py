"""Takes assignments, directories and wrappers off the front of a simple command."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Form, Word
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.catalogue import row_of
from hookc_runtime.shell.syntax.tree import MAX_DEPTH

_ASSIGNMENT = regex(r"[A-Za-z_][A-Za-z0-9_]*(?:\[[^\]]*\])?\+?=").match


def is_assignment(word: Word) -> bool:
    return "=" in word.text and _ASSIGNMENT(word.text) is not None


def forms_of(words: list[Word], cwd: str, piped: list[Word]) -> tuple[list[Form], bool]:
    """Each way to read the command, and whether its program is unknown.

    `piped` is what is known of the words on its standard input, for `xargs`.
    """
    forms, opaque = [Form(words, cwd)], False
    while words:
        if len(forms) > MAX_DEPTH:
            raise paths.TooLarge(f"a command has more than {MAX_DEPTH} wrappers and assignments")
        first = words[0]
        bare = paths.name(first.text.replace("\\", "/")).removesuffix(".exe")
        if is_assignment(first):
            inner = words[1:]
        elif bare and bare != first.text:
            opaque = opaque or not first.known or bool(first.pattern)
            inner = [first.piece(bare), *words[1:]]
            inner[0].known = first.known or "$" not in bare
        elif like := row_of(first.text).like:
            inner = [*map(first.piece, like), *words[1:]]
        elif not first.known or first.pattern:
            opaque, inner = True, words[1:]  # it may be nothing, or a wrapper, as in $SUDO
            if "$" not in first.text and "`" not in first.text and not first.pattern:
                inner = [Word(first.text), *inner]  # a variable's default
        else:
            for folder in arguments_of(forms[-1]).with_role("dir"):
                cwd = forms[-1].cwd = paths.absolute(cwd, folder.text)
            inner = _wrapped(forms[-1], piped)
        if not inner:
            break
        words = inner
        forms.append(Form(words, cwd))
    return forms, opaque


def _wrapped(form: Form, piped: list[Word]) -> list[Word]:
    arguments = arguments_of(form)
    if arguments.runs_nothing or not arguments.with_role("run"):
        return []
    inner = arguments.rest
    if inner[0].text == "-" and form.program == "env":
        return inner[1:]
    if form.program in ("npx", "bunx", "pnpx") and "@" in inner[0].text[1:]:
        return [inner[0].piece(inner[0].text.rpartition("@")[0]), *inner[1:]]
    texts = [word.text for word in inner]
    if form.program == "mise" and arguments.dashes_at < 0 and "--" in texts:
        return inner[texts.index("--") + 1 :]  # its tools stand before the dashes
    if form.program not in ("xargs", "parallel"):
        return inner
    if ":::" in texts:
        inner, piped = inner[: texts.index(":::")], inner[texts.index(":::") + 1 :]
    given = arguments.value_of("-I", "-i", "-J", "--replace")
    marker = given.text if given else "{}"
    if given or arguments.has("-i", "--replace") or (form.program == "parallel" and "{}" in texts):
        return with_files(inner, marker, piped)
    return [*inner, *piped] if piped else inner


def with_files(words: list[Word], marker: str, files: list[Word]) -> list[Word]:
    """The words, with each that holds the marker made unknown and standing for these files."""
    found = []
    for word in words:
        if marker in word.text:
            alone = word.text == marker
            word = Word(word.text, known=False)
            if alone:
                word.stands_for = [meant for file in files for meant in file.stands_for or [file]]
        found.append(word)
    return found
