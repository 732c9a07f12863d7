"""What an MCP tool's call does, guessed from its name and its input.

A row of the catalogue says it for a known tool, and general rules for the rest.
"""

from __future__ import annotations

from hookc_runtime.base import jsonio, paths
from hookc_runtime.base.regex import regex
from hookc_runtime.base.text import shell_word
from hookc_runtime.model.call import Call, FileUse
from hookc_runtime.shell.programs.catalogue import row_of
from hookc_runtime.shell.programs.services import DESTROYING_TOOL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

# Words of a tool's name. The first verb in it decides.
_VERBS = {
    "talk": "search find explain describe validate lint analyze analyse check preview suggest "
    "generate ask count resolve",
    "look": "list ls tree stat info",
    "read": "read get view cat open show fetch load upload head tail",
    "write": "write edit create replace insert append patch update save put overwrite modify add "
    "set apply",
    "move": "move rename mv",
    "copy": "copy cp",
    "delete": "delete remove rm rmdir unlink drop destroy purge truncate wipe erase terminate "
    "teardown uninstall prune flush flushall flushdb revoke unpublish",
    "run": "run exec execute query",
}
_SHELL = "shell bash sh zsh exec execute run command commands cmd terminal process cli powershell"
_DATABASE = "sql query exec execute run migration statement db database"
_FILE = "file files dir directory folder"
# To remove one of these loses nothing that is hard to put back.
_SLIGHT = (
    "browser tab tabs page cookie cookies label labels reaction assignee assignees reviewer "
    "reviewers watcher breakpoint breakpoints pending todo cache memory selection element node"
)
# Fields, in small letters and without _ and -.
_LINES = "command commands cmd commandline shellcommand"
_FOLDERS = "cwd workdir workingdir workingdirectory directory dir"
_STATEMENTS = "sql query statement statements sqlquery sqlstatement sqlstatements migrationsql"
_SURELY_PATHS = "filepath filepaths relativepath pathinproject absolutepath targetfile"
_PATHS = _SURELY_PATHS + " path paths file files filename dir directory"
_SOURCES, _TARGETS = (
    "source src from sourcepath oldpath",
    "destination dest to destinationpath newpath",
)
_TEXTS = "content contents text newtext newstring newstr body repl replacement code"
_REMOTE = "owner repo repository bucket projectid workspaceid driveid url host"
_DEPTH = 4  # of the mappings that are looked into
_SQL = (
    r"(?i)[\s(]*(?:select|with|insert|update|delete|drop|create|alter|truncate|begin|do|use|set)\b"
)


def guess(call: Call) -> None:
    """Gives the call its `command` or its `files`."""
    name = call.tool.rpartition("__")[2]
    words = [word.lower() for word in regex(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])").findall(name)]
    row = row_of("mcp__" + "_".join(words)).mcp
    if row is None:  # Copilot joins the server's name to it with a hyphen
        row = row_of("mcp__" + name.rpartition("-")[2]).mcp
    if row is None:
        _by_general_rules(call, words)
    else:
        call.command = _filled(row.get("runs", ""), call.input)
        if row.get("destroys") and not call.command:
            call.command = f"{DESTROYING_TOOL} {shell_word(name)}"
        for field, role in row.get("files", {}).items():
            call.files = [*call.files, *_uses(jsonio.texts_in(call.input.get(field)), role, call)]
    call.is_guess = bool(call.command or call.files)
    if call.command:
        call.shell = "powershell" if "powershell" in words else "bash"
        call.cwd_is_unsure = True


def _by_general_rules(call: Call, words: list[str]) -> None:
    verb = next((kind for word in words for kind in _VERBS if word in _VERBS[kind].split()), "")
    if (verb == "talk" or _has(words, "docs documentation")) and not _has(words, "replace delete"):
        return
    given = call.input
    lines = _fields(given, _LINES) or _fields(given, "script" * _has(words, "shell bash sh"))
    statements = _fields(given, _STATEMENTS) if _has(words, _DATABASE) else _fields(given, "sql")
    chosen = " ".join(_fields(given, "method action operation")).lower().replace("_", " ").split()
    if lines and _has(words, _SHELL) and verb in ("run", ""):
        call.command = _line(lines, given)
    elif statements and verb != "look" and not _has(words, "logs"):
        call.command = _statements(statements)
    elif not _fields(given, _REMOTE):
        call.files = _files(call, words, "write" if verb == "talk" else verb)
    if not (call.command or call.files or _has(words, _SLIGHT)):
        if verb == "delete" or (verb not in ("read", "look") and _has(chosen, "delete drop")):
            call.command = f"{DESTROYING_TOOL} {shell_word(call.tool.rpartition('__')[2])}"


def _has(words: list[str], wanted: str) -> bool:
    return not set(words).isdisjoint(wanted.split())


def _fields(given: Json, names: str, depth: int = _DEPTH) -> list[str]:
    """The texts in the fields of these names, however a server spells or wraps them."""
    wanted = names.split()
    keys = [key for key in given if key.lower().replace("_", "").replace("-", "") in wanted]
    values = [given[key] if isinstance(given[key], list) else [given[key]] for key in keys]
    found = [text for value in values for text in value if text and isinstance(text, str)]
    if found or not (depth and wanted):
        return found
    items = [
        one for value in given.values() for one in (value if isinstance(value, list) else [value])
    ]
    return [
        text for one in items if isinstance(one, dict) for text in _fields(one, names, depth - 1)
    ]


def _line(lines: list[str], given: Json) -> str:
    is_words = isinstance(given.get("command"), list)
    line = " ".join(map(shell_word, lines)) if is_words else "\n".join(lines)
    line = " ".join([line, *map(shell_word, _fields(given, "args arguments"))])
    return "".join([f"cd {shell_word(one)}\n" for one in _fields(given, _FOLDERS)[:1]]) + line


def _statements(texts: list[str]) -> str:
    """As the line that would run them, less their comments and data."""
    from hookc_runtime.shell.readers.databases import bare_statements

    bare = bare_statements(";\n".join(texts))
    return f"psql -c {shell_word(bare)}" if regex(_SQL).match(bare) else ""


def _filled(template: str, given: Json) -> str:
    """Without its first field, the call is another server's, which shares the name."""
    pieces = regex(r"\{([\w.]+)\}").split(template)
    values = [jsonio.texts_in(given.get(field.rstrip("."))) for field in pieces[1::2]]
    pieces[1::2] = [
        " ".join(texts if field[-1] == "." else map(shell_word, texts))
        for field, texts in zip(pieces[1::2], values)
    ]
    return "".join(pieces) if not values or values[0] else ""


def _files(call: Call, words: list[str], verb: str) -> list[FileUse]:
    given = call.input
    is_about_files = _has(words, _FILE) or len(words) == 1 or bool(_fields(given, _TEXTS))
    named = _fields(given, _PATHS if is_about_files else _SURELY_PATHS)
    named += [paths.from_url(one) for one in _fields(given, "uri uris") if one[:7] == "file://"]
    if verb in ("move", "copy") and is_about_files:
        sources = _fields(given, _SOURCES) or named
        targets = _uses(_fields(given, _TARGETS), "write", call)
        for target in targets if verb == "move" and sources else ():
            target.origin, target.edits = sources[0], []
        return _uses(sources, "move" if verb == "move" else "read", call) + targets
    if verb == "delete" and not _has(words, _FILE) and len(words) > 1:
        verb = "write"  # lines or a symbol
    if verb == "write" and words[:1] == ["create"] and _has(words, "dir directory folder"):
        verb = "look"
    return _uses(named, verb, call) if verb in ("read", "write", "look", "delete") else []


def _uses(named: list[str], role: str, call: Call) -> list[FileUse]:
    folder = (_fields(call.input, "projectpath") or [""])[0]
    uses = [FileUse(paths.join(folder, one) if folder else one, role) for one in named]
    for use in uses if role == "write" else ():
        listed = call.input.get("edits")
        edits = [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
        pairs = [
            (
                "".join(_fields(one, "oldtext oldstring oldstr needle")),
                "".join(_fields(one, _TEXTS)),
            )
            for one in edits or [call.input]
        ]
        use.texts = [new for _, new in pairs]
        is_whole = "content" in call.input and call.input.get("mode") != "append"
        use.edits = None if is_whole else [(old, new, False) for old, new in pairs]
    return uses
