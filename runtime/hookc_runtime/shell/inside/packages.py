"""The scripts of package.json, with those that run before and after each."""

from __future__ import annotations

from hookc_runtime.base import jsonio, paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.inside.start import Start, nearest, quoted, source_of
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of
from hookc_runtime.shell.programs.starters import NOT_SCRIPTS, NPM_SCRIPTS, RUN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_SHORTHAND = r"(?:npm|pnpm|yarn|bun|node):(.+)"


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    arguments = arguments_of(form)
    if form.program not in ("npm", "pnpm", "yarn", "bun"):
        return _of_a_runner(form)
    if form.program == "pnpm":  # whose -w takes no value
        arguments = Arguments([word for word in form.words if word.text != "-w"])
    names = [word.text for word in arguments.operands]
    filters = [
        w.text for name, w in arguments.values if name in ("-w", "--workspace", "-F", "--filter")
    ]
    everywhere = arguments.has("-r", "--recursive", "--workspaces", "-ws")
    if names[:1] == ["workspace"]:
        filters, names = names[1:2], names[2:]
    elif names[:1] == ["workspaces"]:
        everywhere, names = True, names[1 + (names[1:2] == ["foreach"]) :]
    if names and names[0] in RUN:
        del names[0]
    elif form.program == "npm":
        names = [NPM_SCRIPTS[names[0]], *names[1:]] if names and names[0] in NPM_SCRIPTS else []
    elif names and names[0] in NOT_SCRIPTS:
        return []
    path = nearest(form.cwd, "package.json")
    if not names:
        return []
    texts = [word.text for word in form.words]
    rest = texts[texts.index(names[0], 1) + 1 :] if names[0] in texts[1:] else []
    passed_on = names[1:] if form.program == "npm" else [text for text in rest if text != "--"]
    packages = _workspaces(form.cwd, filters) if path and (filters or everywhere) else [path]
    found = [start for one in packages for start in _script(one, names[0], quoted(passed_on))]
    if found or form.program == "npm":
        return found
    return [
        Start(quoted([names[0], *passed_on]), form.cwd)
    ]  # the others also run a package's program


def _of_a_runner(form: Form) -> list[Start]:
    """`node --run`, `concurrently` and npm-run-all take scripts' names, with wildcards."""
    arguments = arguments_of(form)
    names = [word.text for word in arguments.operands]
    if form.program == "node":
        names = [word.text for name, word in arguments.values if name == "--run"]
    elif form.program == "concurrently":
        names = [found[1] for name in names if (found := regex(_SHORTHAND).match(name))]
    path = nearest(form.cwd, "package.json")
    patterns = [name.partition(" ")[0].split("*") for name in names]
    own = [s for s in _scripts(_read(path)) if any(paths.stars_match(p, s) for p in patterns)]
    return [start for name in own for start in _script(path, name, "")]


def _read(path: str) -> Json:
    try:
        data = jsonio.loads(source_of(path) or "{}")
    except (ValueError, RecursionError):
        return {}  # nor can the package manager read it
    return data if isinstance(data, dict) else {}


def _scripts(package: Json) -> dict[str, str]:
    given = package.get("scripts")
    return {k: v for k, v in given.items() if isinstance(v, str)} if isinstance(given, dict) else {}


def _script(path: str, name: str, passed_on: str) -> list[Start]:
    scripts, text, found = _scripts(_read(path)), source_of(path), []
    for step in ("pre" + name, name, "post" + name) if name in scripts else ():
        if step in scripts:
            at = max(text.find(f'"{step}"', max(text.find('"scripts"'), 0)), 0)
            source = f"{scripts[step]} {passed_on}" if step == name else scripts[step]
            found.append(Start(source, paths.parent(path), path, text.count("\n", 0, at) + 1))
    return found


def _workspaces(cwd: str, filters: list[str]) -> list[str]:
    """Those that the filters name or, if that cannot be told, all."""
    found: list[str] = []
    for folder in paths.ancestors(cwd):
        given = _read(folder + "/package.json").get("workspaces")
        listed = given.get("packages") if isinstance(given, dict) else given
        patterns = regex(r"""(?m)^\s*- *["']?([^"'\s#]+)""").findall(
            source_of(folder + "/pnpm-workspace.yaml")
        )
        for pattern in [*patterns, *(listed if isinstance(listed, list) else [])]:
            found += paths.expand_wildcards(
                folder, str(pattern).removeprefix("./") + "/package.json"
            )
        if found:
            break
    places = [paths.absolute(cwd, one) + "/package.json" for one in filters]
    named = [
        p
        for p in found
        if p in places
        or str(_read(p).get("name")).rpartition("/")[2] in [f.rpartition("/")[2] for f in filters]
    ]
    return named or [*found, *filter(system.is_file, places)] or [nearest(cwd, "package.json")]
