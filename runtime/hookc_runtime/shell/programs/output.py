"""What a command prints, for the few commands where the line itself tells."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Word
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.catalogue import has_effect
from hookc_runtime.shell.syntax.words import unescape


def files_fed_to(command: Command) -> list[Word]:
    """Those that come in by a redirection, and then those from `cat`."""
    redirected = [word for role, word in command.redirects if role == "read"]
    cats = [one.forms[-1] for one in command.feeders if one.forms[-1].program == "cat"]
    return redirected + [word for cat in cats for word in arguments_of(cat).operands]


def printed_by(command: Command, project: str) -> str | None:
    form = command.forms[-1]
    texts = [word.text for word in form.words[1:]]
    if form.program == "tee" or (form.program == "cat" and texts in ([], ["-"])):
        return command.input
    if not all(word.known and not word.pattern for word in form.words):
        return None
    if form.program == "echo":
        flags = ""
        while texts and regex(r"-[neE]+$").match(texts[0]):
            flags += texts.pop(0)
        text = " ".join(texts)
        return (unescape(text) if "e" in flags else text) + ("" if "n" in flags else "\n")
    if form.program == "printf" and texts and texts[0][:1] != "-":
        return _printf(unescape(texts[0]), texts[1:])
    if form.program == "pwd":
        return form.cwd + "\n"
    operand = texts[-1] if texts and texts[-1][:1] not in ("", "-") else ""
    if operand and form.program == "dirname" and len(texts) == 1:
        folder, slash, _ = operand.rstrip("/").rpartition("/")
        return (folder or ("/" if slash or operand[0] == "/" else ".")) + "\n"
    if operand and (form.program, texts[:-1]) in (("realpath", []), ("readlink", ["-f"])):
        return paths.resolved(paths.join(form.cwd, operand)) + "\n"
    if form.text == "git rev-parse --show-toplevel":
        return project + "\n"
    if (form.program == "which" and len(texts) == 1) or form.text[:11] == "command -v ":
        return texts[-1] + "\n"
    return None


def _printf(template: str, values: list[str]) -> str | None:
    pieces = template.split("%s")
    if any("%" in piece for piece in pieces) or len(template) * len(values) > 1_000_000:
        return None
    slots = len(pieces) - 1
    rounds = [values[at : at + slots] for at in range(0, len(values), slots)] if slots else []
    return "".join(
        piece + value
        for given in rounds or [[]]
        for piece, value in zip(pieces, given + [""] * len(pieces))
    )


def words_from(feeders: list[Command], text: str | None) -> list[Word]:
    """The words that `xargs` or `read` gets from its standard input, as far as they are known."""
    if text is not None:
        return [Word(word) for word in text.split()]
    form = feeders[0].forms[-1] if len(feeders) == 1 else None
    while form and has_effect(form.program, "passes-input-on") and len(feeders[0].feeders) == 1:
        feeders = feeders[0].feeders
        form = feeders[0].forms[-1]
    if form and form.program == "ls":
        # Of a folder it lists the names inside, with no path before them.
        named = arguments_of(form).operands
        if not arguments_of(form).has("-d"):
            named = [w for w in named if not system.is_folder(paths.join(form.cwd, w.text))]
        return named if arguments_of(form).operands else [Word("*", True, "*")]
    if form is None or form.program != "find":
        return []
    from hookc_runtime.shell.programs.find import Find

    word = Word("{}", known=False)
    word.stands_for = Find(form.words).found
    return [word]
