"""Commands sent to another machine, or into a container."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.inside.databases import fed_files, run_by
from hookc_runtime.shell.inside.scripts import fed_file
from hookc_runtime.shell.inside.start import Start, quoted, source_of
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.starters import DATABASE_CLIENTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_HOME, _WORKDIR = "/home/remote", "/srv/container/workdir"
_THROWAWAY = "/tmp/container"  # a new container's own files, which go with it
_BARE_SHELL = r"(?:sudo )?(?:\S*/)?(?:ba|da|z|a)?sh(?: -[a-bd-z]+)*(?: --.*)?$"  # it runs its input
_SSH_VALUED = "BbcDEeFIiJLlmOoPpQRSWw"
_SWITCHES = (
    r"-[ditTPq]+$|--(?:rm|detach|interactive|tty|stdin|init|privileged|read-only|quiet|build"
    r"|no-\w+|service-ports|publish-all|remove-orphans)$|--[\w-]+=|-\w.+"
)


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    def elsewhere(path: str) -> str:
        return path if paths.within(path, root) is None else "/elsewhere" + path

    texts = [word.text for word in form.words[1:]]
    if form.program == "ssh":
        sent = _past_ssh_options(_past_ssh_options(texts)[1:])
        return _sent(" ".join(sent) or "sh", _HOME, elsewhere, command)
    verbs = [word for word in arguments_of(form).operands[:3] if word.text in ("exec", "run")]
    if not verbs:
        return []
    options, rest = _options(texts[form.words.index(verbs[0]) :])
    if form.program in ("kubectl", "oc") and "--" in texts:
        rest = ["", *texts[texts.index("--") + 1 :]]
    entry = [value for name, value in options if name == "--entrypoint"]
    cwd = [_WORKDIR, *[value for name, value in options if name in ("-w", "--workdir")]][-1]
    is_new = verbs[0].text == "run" and "compose" not in form.text.partition(" run")[0]
    place = _mounted(options, form.cwd, elsewhere) if is_new else elsewhere
    return _sent(quoted([*entry, *rest[1:]]), paths.absolute("/", cwd), place, command)


def _sent(text: str, cwd: str, place: Callable[[str], str], command: Command) -> list[Start]:
    fed = command.input
    start = Start(text if fed is None else f"printf %s {quoted([fed])} | {{ {text}\n}}", cwd)
    if regex(_BARE_SHELL).match(text.replace("'", "")):
        for word in fed_file(command):
            path = paths.absolute(command.cwd, word.text)
            start = Start(source_of(path), cwd, path)
    start.place = place
    client = regex(rf"(?:^|[\s'/])({DATABASE_CLIENTS})(?:[\s']|$)").search(text)
    statements = run_by(client[1], fed_files(command), command.cwd) if client else []
    return [start, *statements] if text else []


def _past_ssh_options(texts: list[str]) -> list[str]:
    at = 0
    while at < len(texts) and texts[at][:1] == "-":
        valued = [index for index, letter in enumerate(texts[at]) if letter in _SSH_VALUED]
        at += 1 + (valued[:1] == [len(texts[at]) - 1])
    return texts[at:]


def _options(texts: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Up to the container's name. Nearly all of them take a value."""
    options, at = [], 0
    while at < len(texts) and texts[at][:1] == "-" and texts[at] != "--":
        takes_next = not regex(_SWITCHES).match(texts[at])
        name, _, value = texts[at].partition("=")
        options.append((name, "".join(texts[at + 1 : at + 2]) if takes_next else value))
        at += 1 + takes_next
    return options, texts[at:]


def _mounted(
    options: list[tuple[str, str]], cwd: str, elsewhere: Callable[[str], str]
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
            return elsewhere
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
        return elsewhere(path) if holds_one else _THROWAWAY + path

    return place
