"""`xargs` and `parallel`, where the items end up in shell source."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.catalogue import has_effect
from hookc_runtime.shell.programs.output import words_from
from hookc_runtime.shell.readers.start import Start, quoted

_MAX_ITEMS = 200


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    arguments = arguments_of(form)
    template = [word.text for word in arguments.rest]
    if command.input is not None:
        items = command.input.splitlines()
    else:
        items = [word.text for word in words_from(command.feeders, None) if word.known]
    if ":::" in template:
        template, items = template[: template.index(":::")], template[template.index(":::") + 1 :]
    is_source = form.program == "parallel" and len(template) < 2
    if not is_source and not any(has_effect(paths.name(text), "is-a-shell") for text in template):
        return []
    if len(items) > _MAX_ITEMS:
        raise paths.TooLarge(f"{form.program} gets more than {_MAX_ITEMS} items to look into")
    given = arguments.value_of("-I", "-i", "-J", "--replace")
    marker, found = given.text if given else "{}", []
    for item in items or [marker]:
        texts = [text.replace(marker, item) for text in template]
        texts += [] if any(marker in text for text in template) else [item]
        found.append(Start(" ".join(texts) if is_source else quoted(texts), form.cwd))
    return found
