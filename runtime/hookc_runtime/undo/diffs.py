"""A file's change as a unified diff, with its secrets masked."""

from __future__ import annotations

import difflib

from hookc_runtime.base import paths
from hookc_runtime.base.text import printable, printable_line
from hookc_runtime.secrets.known import Secrets
from hookc_runtime.secrets.outline import outline_of
from hookc_runtime.secrets.places import DOTENV, form_of, is_secret_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    # By path, its old text and its new one. None is no text, and "" is no file.
    Texts = dict[str, tuple[str | None, str | None]]


def secrets_for(texts: Texts, root: str) -> Secrets:
    """Those of the project, and those of the secret files among the texts, which may be gone."""
    secrets = Secrets([root], paths.home(), {"masks": True})
    for path in filter(is_secret_file, texts):
        for text in filter(None, texts[path]):
            secrets.also(path, text)
    return secrets


def diff_of(name: str, old: str | None, new: str | None, secrets: Secrets) -> list[str]:
    shown = printable_line(name)
    if old is None or new is None:
        return [f"Binary or large file {shown} differs"]
    if is_secret_file(name):
        old, new = ["".join([line + "\n" for line in outline_of(text)]) for text in (old, new)]
        if form_of(name) != DOTENV or old == new:
            return [f"Secret file {shown} differs"]
    sides = [_lines(secrets.masked(text)) for text in (old, new)]
    titles = [f"{side}/{shown}" if text else "/dev/null" for side, text in (("a", old), ("b", new))]
    titles = [title + "\t" * (" " in title) for title in titles]
    lines = difflib.unified_diff(sides[0], sides[1], titles[0], titles[1])
    ended = [one if one[-1] == "\n" else one + "\n\\ No newline at end of file\n" for one in lines]
    return [printable(line.removesuffix("\r")) for line in "".join(ended).split("\n")[:-1]]


def _lines(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + [last] * bool(last)
