"""The command that ssh sends to another machine."""

from __future__ import annotations

from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.readers.remote import elsewhere, sent
from hookc_runtime.shell.readers.start import REMOTE_HOME, Start


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    text = " ".join([word.text for word in arguments_of(form).rest])
    return sent(text or "sh", REMOTE_HOME, elsewhere(root), command)
