"""Whether a rule's `match` and `unless` hold, judged on one simple command and one file."""

from __future__ import annotations

from hookc_runtime import paths, system
from hookc_runtime.payload import values_at
from hookc_runtime.text_patterns import any_matches, as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.jsonio import Json
    from hookc_runtime.payload import Call
    from hookc_runtime.shell.line import Command, File

FILE_KEYS = ("writes", "reads", "wipes", "touches", "changed")


class Hit:
    """A rule that matched, with what it matched."""

    def __init__(self, rule: Json, call: Call) -> None:
        self.rule, self.call = rule, call
        self.commands: list[Command] = []
        self.files: list[File] = []


def find_hit(rule: Json, call: Call) -> Hit | None:
    """What one command cannot be checked for does not undo a match on another."""
    hit, failure = Hit(rule, call), None
    found = False
    excuses = [one for one in rule.get("unless", []) if holds_for_call(one, call)]
    for condition in rule.get("match") or [{}]:
        try:
            applies = holds_for_call(condition, call)
            for command in _commands_for([condition, *excuses], rule, call) if applies else ():
                try:
                    found = _add_matches(hit, condition, excuses, command) or found
                except paths.TooLarge as error:
                    failure = error
        except Exception:
            if not found:
                raise
            break
    if failure and not found:
        raise failure
    return hit if found else None


def _add_matches(hit: Hit, condition: Json, excuses: list[Json], command: Command | None) -> bool:
    rule, call, found = hit.rule, hit.call, False
    if not holds_for_command(condition, call, command):
        return False
    for file in _files_for(condition, excuses, rule, call, command):
        if (
            holds_for_file(condition, rule, call, command, file)
            and in_folder(rule, call, command, file if keys_of(condition) or not command else None)
            and not excused(excuses, rule, call, command, file)
        ):
            found = True
            hit.commands += [command] if command else []
            hit.files += [file] if file else []
    return found


def keys_of(condition: Json) -> list[str]:
    return [key for key in FILE_KEYS if key in condition]


def _commands_for(conditions: list[Json], rule: Json, call: Call) -> list[Command | None]:
    """The line's simple commands. The line is not read for a rule that does not ask about it."""
    keys = ("command", "opaque", "branch", "exists", "writes", "reads", "wipes", "touches")
    asks = "folder" in rule or "except" in rule or any(k in c for c in conditions for k in keys)
    line = call.line if asks else None
    return [*line.commands] if line and line.commands else [None]


def _files_for(
    condition: Json, excuses: list[Json], rule: Json, call: Call, command: Command | None
) -> list[File | None]:
    keys = own_keys = keys_of(condition)
    keys = keys or [key for excuse in excuses for key in keys_of(excuse)]
    if not keys and (command is None or any("exists" in one for one in [condition, *excuses])):
        keys = ["writes", "reads"]
    files: list[File | None] = []
    if keys and set(keys) != {"changed"}:
        files += [file for file in call.files_of(command) if not file.uses.isdisjoint(keys)]
    if own_keys == ["changed"] or (not own_keys and "changed" in keys):
        files += call.changed()
    return files if files or own_keys else [None]


def excused(
    excuses: list[Json], rule: Json, call: Call, command: Command | None, file: File | None
) -> bool:
    side = "withholds" if rule["action"] == "allow" else "excuses"
    return any(
        holds_for_command(excuse, call, command, side)
        # An excuse must cover the file itself, not merely something beneath it.
        and holds_for_file(excuse, rule, call, command, file, reach=rule["action"] == "allow")
        for excuse in excuses
    )


def holds_for_call(condition: Json, call: Call) -> bool:
    """The keys that are about the call as a whole."""
    if "tool" in condition and not any_matches(condition["tool"], call.tool):
        return False
    for name, patterns in condition.get("fields", {}).items():
        if not any(any_matches(patterns, as_text(value)) for value in values_at(call.data, name)):
            return False
    for name, patterns in condition.get("env", {}).items():
        value = call.env(name)
        if value is None or not any_matches(patterns, value):
            return False
    if "content" in condition:
        if not any(any_matches(condition["content"], as_text(text)) for text in call.contents()):
            return False
    return "has_plan" not in condition or condition["has_plan"] == call.has_plan()


def holds_for_command(
    condition: Json, call: Call, command: Command | None, side: str = "stops"
) -> bool:
    if "command" in condition:
        if command is None:
            return False
        from hookc_runtime.command_patterns import matching_form

        if not matching_form(condition["command"], command, side):
            return False
    if "opaque" in condition:
        line = call.line
        return line is not None and condition["opaque"] == line.opaque
    return True


def holds_for_file(
    condition: Json,
    rule: Json,
    call: Call,
    command: Command | None,
    file: File | None,
    reach: bool = True,
) -> bool:
    for key in FILE_KEYS:
        if key in condition:
            if file is None or not _is_used(file, key, call):
                return False
            if not file_matches(condition, key, call, file, reach):
                return False
    if "branch" in condition:
        branch = call.branch(command, file)
        if not branch or not any_matches(condition["branch"], branch):
            return False
    return "exists" not in condition or _exists(condition, rule, call, command, file)


def _is_used(file: File, key: str, call: Call) -> bool:
    return key in file.uses or (
        key == "changed" and any(file.path == f.path for f in call.changed())
    )


def file_matches(condition: Json, key: str, call: Call, file: File, reach: bool) -> bool:
    from hookc_runtime.path_patterns import path_matches

    reach = reach and key != "reads"
    return path_matches(condition[key], file, call.project, condition.get("in", ""), reach)


def _exists(
    condition: Json, rule: Json, call: Call, command: Command | None, file: File | None
) -> bool:
    if "exists" in call.assumed:
        return bool(call.assumed["exists"])
    from hookc_runtime.placeholders import Values

    hit = Hit(rule, call)
    hit.commands, hit.files = [command] if command else [], [file] if file else []
    folder = call.project.folder(condition.get("in", ""), file.path if file else call.cwd)
    for template in condition["exists"]:
        path = Values(hit, folder).text(
            template, paths.escape_wildcards if "*" in template else str
        )
        path = call.project.home + path[1:] if template[:2] == "~/" else path
        if system.exists(paths.join(folder, path)) or (
            "*" in template and paths.expand_wildcards(folder, path)
        ):
            return True
    return False


def in_folder(rule: Json, call: Call, command: Command | None, file: File | None) -> bool:
    """A folder's rule holds inside that folder, and not where a deeper one changed it."""
    if "folder" not in rule and "except" not in rule:
        return True
    path = file.path if file else command.cwd if command else call.cwd
    project = call.project
    if "folder" in rule:
        folder = project.folder(rule["folder"], path)
        removes_it = file and "tree" in file.uses and paths.within(folder, path) is not None
        if project.within(path, folder) is None and not removes_it:
            return False
    return all(
        project.within(path, project.folder(f, path)) is None for f in rule.get("except", [])
    )
