"""The command that runs in a container, and where that container's paths are on this machine."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of
from hookc_runtime.shell.readers.remote import elsewhere, sent
from hookc_runtime.shell.readers.start import Start, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_WORKDIR = "/srv/container/workdir"
_THROWAWAY = "/tmp/container"  # a new container's own files, which go with it


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    whole, texts = arguments_of(form), [word.text for word in form.words]
    # Nearly every option that a row lacks takes a value. The next operand names the container.
    places = range(whole.subcommands, len(whole.operands))
    names = [whole.operands[at] for at in places if at not in whole.maybe_values]
    if not names:
        return []
    end = form.words.index(names[0])
    own, rest = Arguments(form.words[:end]), texts[end + 1 :]
    if form.program == "kubectl" and "--" in texts:
        rest = texts[texts.index("--") + 1 :]
    cwd = paths.absolute("/", [_WORKDIR, *own.texts_of("-w", "--workdir")][-1])
    place = elsewhere(root)
    if own.key.endswith(" run") and "compose" not in own.key:
        place = _mounted([(name, word.text) for name, word in own.values], form.cwd, place)
    return sent(quoted([*own.texts_of("--entrypoint"), *rest]), cwd, place, command)


def _mounted(
    options: list[tuple[str, str]], cwd: str, outside: Callable[[str], str]
) -> Callable[[str], str]:
    mounts = {}
    for name, value in options:
        if name in ("-v", "--volume") and ":" in value:
            source, target = value.split(":")[:2]
        elif name == "--mount":
            fields = {
                key: text for key, _, text in (one.partition("=") for one in value.split(","))
            }
            source = fields.get("source") or fields.get("src") or ""
            target = fields.get("target") or fields.get("dst") or fields.get("destination") or ""
        elif name == "--volumes-from":
            return outside
        else:
            continue
        is_path = source[:1] in ("/", ".")
        mounts[paths.absolute("/", target)] = (
            paths.absolute(cwd, source) if is_path else "/volumes/" + source
        )

    def place(path: str) -> str:
        for folder in paths.ancestors(path):
            if folder in mounts:
                return paths.absolute(mounts[folder], paths.within(path, folder) or ".")
        holds_one = path == "/" or any(paths.within(target, path) for target in mounts)
        return outside(path) if holds_one else _THROWAWAY + path

    return place
