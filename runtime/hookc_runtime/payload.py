"""Claude Code's hook payload, as the facts that conditions ask about."""

from __future__ import annotations

from hookc_runtime import paths, state, system
from hookc_runtime.shell.line import File, Line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.jsonio import Json
    from hookc_runtime.match import Hit
    from hookc_runtime.project import Project
    from hookc_runtime.shell.line import Command

SHELL_TOOLS = ("Bash", "Monitor", "PowerShell")
# Tool -> the field with its path, and what it does there.
FILE_TOOLS = {
    "Write": ("file_path", "write"),
    "Edit": ("file_path", "write"),
    "MultiEdit": ("file_path", "write"),
    "NotebookEdit": ("notebook_path", "write"),
    "Read": ("file_path", "read"),
    "Grep": ("path", "read"),
    "Glob": ("path", "look"),
}
CONTENT_FIELDS = ("content", "new_string", "edits.new_string", "new_source")
TOOL_EVENTS = (
    "PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUseFailure", "PermissionDenied",
    "PreSkillShellCommand",
)  # fmt: skip
_AFTER_THE_TOOL = ("PostToolUse", "PostToolUseFailure")
_CHANGED = frozenset(("changed",))


def values_at(data: object, dotted: str) -> list[Any]:
    """The values of a dotted field. A list on the way gives each of its items."""
    found = [data]
    for name in dotted.split("."):
        found = [item[name] for item in found if isinstance(item, dict) and name in item]
        found = [
            item for value in found for item in (value if isinstance(value, list) else [value])
        ]
    return [value for value in found if value is not None]


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


class Call:
    """One event. `assumed` stands in for branch, changed, env, exists or has_plan."""

    def __init__(
        self,
        event: str,
        data: Json,
        project: Project,
        raw: bytes = b"",
        assumed: Json | None = None,
    ) -> None:
        self.event, self.data, self.project, self.raw = event, data, project, raw
        self.assumed = assumed or {}
        self.session = _text(data.get("session_id"))
        self.agent = _text(data.get("agent_id"))
        self.tool = _text(data.get("tool_name"))
        given = data.get("tool_input")
        self.input: Json = given if isinstance(given, dict) else {}
        self.cwd = paths.absolute(project.root, _text(data.get("cwd")))
        self.is_probe = data.get("hookc_probe") is True
        self.install = ""  # names the rule set at work, which keeps its own turn
        self.command = _text(self.input.get("command")) if self.tool in SHELL_TOOLS else ""
        self._line: Line | Exception | None = None
        self._files: list[File] | None = None
        self._changed: list[File] | None = None
        self.texts: dict[str, str] = {}  # kept by rules.RuleSet
        self.hits: dict[int, Hit | None] = {}  # kept by the engine, by the rule's id

    def check(self) -> None:
        """Raises if a tool call lacks what guards need."""
        if self.event not in TOOL_EVENTS:
            return
        if not self.tool or not isinstance(self.data.get("tool_input"), dict):
            raise ValueError("the payload has no tool_name or no tool_input")
        field = "command" if self.tool in SHELL_TOOLS else FILE_TOOLS.get(self.tool, ("",))[0]
        optional = self.tool in ("Monitor", "Grep", "Glob") and self.input.get(field) is None
        if field and not optional and not isinstance(self.input.get(field), str):
            raise ValueError(f"the payload has no text in tool_input.{field}")

    def with_input(self, tool_input: Json, event: str = "") -> Call:
        data = {**self.data, "tool_input": tool_input}
        call = Call(event or self.event, data, self.project, assumed=self.assumed)
        call.install = self.install
        return call

    @property
    def root(self) -> str:
        return self.project.root_for(self.cwd)

    @property
    def line(self) -> Line | None:
        if self._line is None and self.command:
            try:
                self._line = self._read_line()
            except Exception as error:  # kept, so that each rule fails without the work again
                self._line = error
        if isinstance(self._line, Exception):
            raise self._line
        return self._line

    def _read_line(self) -> Line:
        if self.tool == "PowerShell":
            from hookc_runtime.shell.powershell import read_powershell

            return read_powershell(self.command, self.cwd)
        from hookc_runtime.shell.walk import read_line

        home, root = self.project.home, self.root
        line = read_line(self.command, self.cwd, home, root)
        if self.event in _AFTER_THE_TOOL and line.final_cwd not in (None, self.cwd):
            # Here cwd is where the line ended. Undo its moves to find where it began.
            deep = "/\0" * 30
            moved = read_line(self.command, deep, home, root).final_cwd or ""
            went_down = moved.replace("/\0", "")
            if "\0" in moved and self.cwd.endswith(went_down):
                start = self.cwd.removesuffix(went_down) + "/_" * (30 - moved.count("\0"))
                line = read_line(self.command, start or "/", home, root)
        return line

    def files_of(self, command: Command | None) -> list[File]:
        """The files of one simple command, or of a file tool."""
        if command is None and self.tool not in FILE_TOOLS:
            return []
        from hookc_runtime.shell import files

        if command is not None:
            return files.files_of(command)
        if self._files is None:
            field, role = FILE_TOOLS[self.tool]
            path = self._absolute(_text(self.input.get(field)) or ".")
            self._files = files.files_at(path, role)
            names = _text(self.input.get({"Grep": "glob", "Glob": "pattern"}.get(self.tool, "")))
            if names and names[0] != "!":
                self._files += files.files_matching(role, path, self._home(names))
        return self._files

    def _home(self, path: str) -> str:
        return self.project.home + path[1:] if path[:2] in ("~", "~/", "~\\") else path

    def _absolute(self, path: str) -> str:
        path = self._home(path)
        return paths.join(self.cwd, path.replace("\\", "/") if path[1:3] == ":\\" else path)

    def contents(self) -> list[Any]:
        if FILE_TOOLS.get(self.tool, ("", ""))[1] != "write":
            return []
        return [text for field in CONTENT_FIELDS for text in values_at(self.input, field)]

    def changed(self) -> list[File]:
        if self._changed is None:
            if "changed" in self.assumed:
                names = self.assumed["changed"]
            else:
                from hookc_runtime.turn import changed_files

                names = changed_files(self)
            self._changed = [File(paths.normal(f"{self.root}/{name}"), _CHANGED) for name in names]
        return self._changed

    def branch(self, command: Command | None, file: File | None = None) -> str:
        if "branch" in self.assumed:
            return str(self.assumed["branch"])
        where = command.cwd if command else file.path if file else self.cwd
        checkout = self.project.checkout_of(where)
        return checkout.branch() if checkout else ""

    def env(self, name: str) -> str | None:
        return self.assumed["env"].get(name) if "env" in self.assumed else system.getenv(name)

    def has_plan(self) -> bool:
        if "has_plan" in self.assumed:
            return bool(self.assumed["has_plan"])
        return system.exists(state.path_of(state.session(self.session) + "/plan"))

    def subject(self) -> str:
        """What the event is about, in one piece of text."""
        fields = ("command", "file_path", "notebook_path", "url", "pattern", "query", "description")
        about = ("prompt", "notification_type", "source", "trigger", "task_subject", "reason")
        texts = [
            *[self.input.get(name) for name in fields],
            *[self.data.get(name) for name in about],
        ]
        return next((text for text in texts if isinstance(text, str)), "")
