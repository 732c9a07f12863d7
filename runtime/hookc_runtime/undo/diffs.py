"""Changes to files as a unified diff, with the secrets masked."""

from __future__ import annotations

import os
import re
import tempfile

from hookc_runtime.base import paths
from hookc_runtime.base.spawn import outputs_of
from hookc_runtime.base.text import printable
from hookc_runtime.repo.git import GIT_SECONDS, git_environment
from hookc_runtime.secrets.known import Secrets
from hookc_runtime.secrets.outline import outline_of
from hookc_runtime.secrets.places import DOTENV, form_of, is_secret_file

_DIFF = (
    "-c core.autocrlf=false -c diff.suppressBlankEmpty=false diff --no-index --no-color --text "
    "--no-ext-diff --no-textconv --no-renames --no-prefix -U3 a b"
)
_ESCAPED = re.compile(rb'[^ -~]|["\\]')


class Edit:
    """A text is None if it is binary, too large or not kept. A mode is git's, or "" for no file."""

    def __init__(self, name: str, old: str | None, new: str | None, modes: tuple[str, str]) -> None:
        self.name, self.old, self.new, self.modes = name, old, new, modes


def secrets_for(edits: list[Edit], root: str) -> Secrets:
    """Those of the project, and those of the secret files among the edits, which may be gone."""
    secrets = Secrets([root], paths.home(), {"masks": True})
    for edit in [one for one in edits if is_secret_file(one.name)]:
        for text in filter(None, (edit.old, edit.new)):
            secrets.also(paths.absolute(root, edit.name), text)
    return secrets


def hunks_of(pairs: list[tuple[str, str]]) -> list[list[str]]:
    """For each old and new text, as git finds them."""
    found: list[list[str]] = [[] for _ in pairs]
    with tempfile.TemporaryDirectory() as folder:
        for side, texts in zip("ab", zip(*pairs) if pairs else ((), ())):
            os.mkdir(f"{folder}/{side}")
            for number, text in enumerate(texts):
                with open(f"{folder}/{side}/{number}", "wb") as file:
                    file.write(text.encode(errors="replace"))
        argv = ["git", "-C", folder, *_DIFF.split()]
        ((status, output, errors),) = outputs_of([argv], git_environment(), b"", GIT_SECONDS)
    if status not in (0, 1):
        raise OSError(f"git diff: {errors.decode(errors='replace').strip()}")
    for part in ("\n" + output.decode().removesuffix("\n")).split("\ndiff --git a/")[1:]:
        found[int(part.partition(" ")[0])] = part[part.index("\n@@") + 1 :].split("\n")
    return found


def unified(edits: list[Edit], secrets: Secrets) -> list[str]:
    sides = [_sides(edit, secrets) for edit in edits]
    lines = []
    for edit, own, hunks in zip(edits, sides, hunks_of([one or ("", "") for one in sides])):
        old, new = (_quoted(f"{side}/{secrets.masked(edit.name)}") for side in "ab")
        head = [f"diff --git {old} {new}", *_mode_lines(*edit.modes)]
        old, new = (name if mode else "/dev/null" for name, mode in zip((old, new), edit.modes))
        if hunks:
            ending = "\t" * (" " in edit.name)
            lines += [*head, f"--- {old}{ending}", f"+++ {new}{ending}"]
            lines += [printable(one.removesuffix("\r")) + "\r" * (one[-1] == "\r") for one in hunks]
        elif own and edit.old == edit.new:
            lines += head if head[1:] else []
        else:
            kind = "Binary files" if None in (edit.old, edit.new) else "Secrets in"
            lines.append(f"{kind} {old} and {new} differ")
    return lines


def _sides(edit: Edit, secrets: Secrets) -> tuple[str, str] | None:
    """The two texts, as they may be shown."""
    old, new = edit.old, edit.new
    if old is None or new is None:
        return None
    if is_secret_file(edit.name):
        if form_of(edit.name) != DOTENV:
            return None
        old, new = ["".join([line + "\n" for line in outline_of(text)]) for text in (old, new)]
    return secrets.masked(old), secrets.masked(new)


def _mode_lines(old: str, new: str) -> list[str]:
    if old and new:
        return [f"old mode {old}", f"new mode {new}"] if old != new else []
    return [f"new file mode {new}" if new else f"deleted file mode {old}"]


def _quoted(name: str) -> str:
    """As git writes an unusual name."""
    if printable(name) == name and not re.search('[\t\n"\\\\\udc80-\udcff]', name):
        return name
    return '"' + _ESCAPED.sub(lambda one: b"\\%03o" % ord(one[0]), os.fsencode(name)).decode() + '"'
