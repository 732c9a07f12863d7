"""The values of `{{ name }}`. In a command they travel as variables, never as shell source."""

from __future__ import annotations

from hookc_runtime.base import jsonio, paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.base.text import printable, printable_line
from hookc_runtime.matching.facts import Facts, values_at
from hookc_runtime.matching.text_patterns import any_matches, as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.process import Result
    from hookc_runtime.model.call import Call
    from hookc_runtime.model.hit import Hit
    from hookc_runtime.model.rule import ShellCommand
    from hookc_runtime.shell.line import File

PLACEHOLDER = r"\{\{\s*([A-Za-z_][\w-]*(?:\.[\w-]+)*)\s*\}\}"

_SHOWN_LINES, _SHOWN_SETTINGS = 10, 200


def payload_of(call: Call) -> bytes:
    """What a command gets on its standard input."""
    return (call.raw.rstrip(b"\n") or jsonio.dumps(call.payload).encode()) + b"\n"


class Invocation:
    """One run of a compiled command: its source for sh, with `variables` set and "$@" given."""

    def __init__(
        self, source: str, variables: dict[str, str], arguments: list[str], shown: str
    ) -> None:
        self.source, self.variables, self.arguments = source, variables, arguments
        self.shown = shown  # as a person would type it

    def run(self, folder: str, call: Call, seconds: float, is_hook: bool = False) -> Result:
        from hookc_runtime.base import process, shells

        try:
            argv = shells.command_argv(self.source, self.variables, self.arguments, folder)
        except OSError as error:
            return process.Result(127, "", str(error), seconds)
        return process.run(argv, folder, payload_of(call), seconds, self.variables, is_hook)


class Values:
    def __init__(self, hit: Hit, facts: Facts, folder: str) -> None:
        self.hit, self.facts, self.folder = hit, facts, folder

    def matched_files(self) -> list[File]:
        facts, found = self.facts, self.hit.files
        for keys in self.hit.rule.get("match", []) if not found else ():
            if "staged" in keys and self.hit.commands:
                from hookc_runtime.matching.commits import staged_among

                found = found or staged_among(keys, self.hit.commands[0], facts, True)
        if not found:
            commands = self.hit.commands or (facts.line.commands if facts.line else [])
            used = [file for command in [*commands, None] for file in facts.files_of(command)]
            found = [file for file in used if "writes" in file.uses]
            found = found or [file for file in used if "reads" in file.uses]
        return found

    def files(self) -> list[str]:
        given = [file.given for file in self.matched_files()]
        return list(dict.fromkeys(given or filter(None, [self.facts.call.watched])))

    def _named_files(self) -> list[str]:
        """For a message. Of a folder, it is the file in it that the rule is about."""
        found = [self._reached(file) for file in self.matched_files()]
        given = self.facts.call.input
        others = [given[key] for key in ("path", "file_path") if isinstance(given.get(key), str)]
        return list(dict.fromkeys(found or self.files() or map(self.facts.path_of, others[:1])))

    def _reached(self, file: File) -> str:
        from hookc_runtime.matching.path_patterns import matching_path

        for keys in self.hit.rule.get("match", []) if "tree" in file.uses else ():
            patterns, base = keys.get("writes", []), keys.get("in", "")
            path = matching_path(patterns, file, self.facts.project, base, True)
            if path and path != file.path and system.exists(path):
                return path
        return file.given

    def _lines(self, name: str, file: str | None) -> str:
        lines = [found for found in self.hit.lines if not file or found.path == file]
        if name == "lines":
            lines = self.hit.lines
            shown = [
                f"{self._shown(x.path)}:{x.number}: {x.text.strip()[:200]}"
                for x in lines[:_SHOWN_LINES]
            ]
            more = len(lines) - len(shown)
            return "\n".join(shown + ([f"and {more:,} more"] if more > 0 else []))
        return (
            "" if not lines else lines[0].text.strip() if name == "line" else str(lines[0].number)
        )

    def _masked_file(self) -> str:
        """The names and the ordinary values of the first dotenv file among those that matched."""
        from hookc_runtime.secrets.known import text_at
        from hookc_runtime.secrets.outline import outline_of
        from hookc_runtime.secrets.places import DOTENV, form_of

        path = next((one for one in self.files() if form_of(one) == DOTENV), "")
        lines = outline_of(text_at(path)) if path else []
        more = len(lines) - _SHOWN_SETTINGS
        lines[_SHOWN_SETTINGS:] = [f"and {more:,} more"] if more > 0 else []
        return self.facts.secrets.masked("\n".join(lines))

    def _shown(self, path: str) -> str:
        inside = self.facts.project.within(path, self.folder)
        if inside is None:
            return path
        return "./" + inside if inside[:1] == "-" else inside or "."

    def value(self, name: str, file: str | None = None) -> str:
        facts, commands = self.facts, self.hit.commands
        if name == "file.masked":
            return self._masked_file()
        if name == "files" or name.partition(".")[0] == "file":
            shown = [
                self._shown(path)
                for path in ([file] if file and name != "files" else self._named_files())
            ]
            return ", ".join(_part_of(path, name.partition(".")[2]) for path in shown)
        if name == "command":
            asked = any("command" in condition for condition in self.hit.rule.get("match", []))
            return commands[0].text if commands and asked else facts.call.command
        if name == "secret":
            from hookc_runtime.matching.secrets import spelled_out

            names = [one.name for one in spelled_out(facts)]
            names += regex(r"\[hookc:([\w.-]+)\]").findall(" ".join(x.text for x in self.hit.lines))
            return ", ".join(dict.fromkeys(names)) or "a secret"
        if name == "branch":
            branches = facts.branches(commands[0] if commands else None)
            match = self.hit.rule.get("match", [])
            named = [pattern for keys in match for pattern in keys.get("branch", [])]
            return next((one for one in branches if any_matches(named, one)), branches[0])
        if name == "project":
            return facts.project.root_for(self.folder)
        if name in ("line", "line.number", "lines"):
            return self._lines(name, file)
        if name == "folder":
            return facts.project.within(self.folder, facts.project.root_for(self.folder)) or "."
        if name == "agent":
            return facts.call.agent.name
        payload = (self.hit.parts or [facts.call])[0].payload
        return ", ".join(as_text(value) for value in values_at(payload, name))

    def text(self, template: str, escaped: Callable[[str], str] = str) -> str:
        if "{{" not in template:
            return template
        # Beside a line, the file is that line's.
        has_line = self.hit.lines and regex(r"\{\{\s*line\b").search(template)
        file = self.hit.lines[0].path if has_line else None

        def filled(name: str) -> str:
            is_name = name.partition(".")[0] in ("file", "files", "folder", "project", "branch")
            is_name = is_name and name != "file.masked"
            return escaped((printable_line if is_name else printable)(self.value(name, file)))

        return regex(PLACEHOLDER).sub(lambda found: filled(found[1]), template)

    def invocations(self, command: ShellCommand, existing: bool = False) -> list[Invocation]:
        """One for each file if the command names {{ file }}, and none if it has no files."""
        names: dict[str, str] = command.get("variables", {})
        per_file = any(name.partition(".")[0] == "file" for name in names.values())
        files = []
        if per_file or command.get("files"):
            files = [path for path in self.files() if not existing or system.exists(path)]
            if not files:
                return []
        arguments = [self._shown(path) for path in files] if command.get("files") else []
        found = []
        for file in files if per_file else [""]:
            variables = {variable: self.value(name, file) for variable, name in names.items()}
            shown = self._typed(command["text"], file, arguments)
            found.append(
                Invocation(command.get("sh") or command["text"], variables, arguments, shown)
            )
        return found

    def _typed(self, template: str, file: str, arguments: list[str]) -> str:
        import shlex

        def word(name: str) -> str:
            return shlex.join(arguments if name == "files" else [self.value(name, file)])

        quoted = r"""(["']?)""" + PLACEHOLDER + r"\1"
        return regex(quoted).sub(lambda found: word(found[2]), template)


def _part_of(path: str, part: str) -> str:
    name = paths.name(path)
    if part == "dir":
        return path.rpartition("/")[0] or ("/" if path[:1] == "/" else ".")
    if part == "stem":
        return name.rpartition(".")[0] or name
    return ("./" + name if name[:1] == "-" else name) if part == "name" else path
