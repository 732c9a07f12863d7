"""Whether a call may write, where, and whether it goes on after its end."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.shell.programs.arguments import arguments_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.shell.line import Command, File

# A subagent's own calls come one by one. Any tool that is not here may write.
READING_TOOLS = (
    "Read Glob Grep WebFetch WebSearch TodoWrite Skill AskUserQuestion EnterPlanMode ExitPlanMode "
    "ToolSearch TaskCreate TaskUpdate TaskList TaskGet TaskOutput Agent Task"
).split()
_DETACHING = (
    "nohup",
    "setsid",
    "tmux",
    "screen",
    "at",
    "batch",
    "systemd-run",
    "pm2",
    "Start-Process",
)
_GIT_BOOKKEEPING = [f"git {verb}" for verb in "add branch commit fetch push remote tag".split()]
_MOVED = frozenset(("reads", "deletes", "tree"))  # the uses of a move's source
_PRINTS_LINES = r"[\d,$;p ]*$"  # as a script for sed


def may_write(facts: Facts) -> bool:
    call = facts.call
    if call.is_guess or not call.command:
        return call.tool not in READING_TOOLS
    try:
        line = facts.line
        return (
            line is None or line.opaque or not all(only_reads(one, facts) for one in line.commands)
        )
    except Exception:  # it is past a limit
        return True


def only_reads(command: Command, facts: Facts) -> bool:
    form = command.forms[-1]
    arguments = arguments_of(form)
    if len(command.forms) > 1 or any("writes" in file.uses for file in facts.files_of(command)):
        return False
    if form.program == "sed":
        from hookc_runtime.base.regex import regex

        scripts = [word.text for word in arguments.with_role("script")]
        return bool(scripts) and all(map(regex(_PRINTS_LINES).match, scripts))
    if form.program in ("cd", "find"):  # what find runs is among the line's commands
        return True
    return "only-reads" in arguments.row.effects and not arguments.has(
        *arguments.row.never_approved
    )


def shows_all_it_writes(facts: Facts) -> bool:
    """Whether the line can change no file but those that it names."""
    try:
        line = None if facts.call.is_guess or facts.call.cwd_is_unsure else facts.line
        return line is not None and not line.error and all(map(_is_plain, line.commands))
    except Exception:  # it is past a limit
        return False


def may_write_unnamed_files(command: Command) -> bool:
    arguments = arguments_of(command.forms[-1])
    is_quiet = command.forms[-1].program in ("cd", "sed") or arguments.key in _GIT_BOOKKEEPING
    return not (is_quiet or _is_plain(command))


def _is_plain(command: Command) -> bool:
    form = command.forms[-1]
    words = [*form.words, *[word for _, word in command.redirects]]
    if command.opaque or len(command.forms) > 1 or not all(word.known for word in words):
        return False
    arguments = arguments_of(form)
    is_known = not {"only-reads", "writes-only-its-files"}.isdisjoint(arguments.row.effects)
    return is_known and form.program != "sed" and not arguments.has(*arguments.row.never_approved)


def _files_by_command(facts: Facts) -> list[list[File]]:
    try:
        return [facts.files_of(command) for command in [None, *facts.commands()]]
    except Exception:  # it is past a limit
        return []


def paths_written(facts: Facts) -> list[str]:
    """Those that the call names, as the journal spells them."""
    files = [file for own in _files_by_command(facts) for file in own if "writes" in file.uses]
    return [*dict.fromkeys([as_in_the_journal(file.path, facts) for file in files])]


def paths_moved(facts: Facts) -> list[str]:
    """Both ends of each move that it names."""
    moving = [own for own in _files_by_command(facts) if any(one.uses >= _MOVED for one in own)]
    files = [file for own in moving for file in own if "writes" in file.uses]
    return [*dict.fromkeys([as_in_the_journal(paths.entry(file.path), facts) for file in files])]


def as_in_the_journal(path: str, facts: Facts) -> str:
    """From the project's root, if that is behind a link."""
    root = facts.project.root_for(path)
    name = facts.project.within(path, root)
    return path if name is None else f"{root}/{name}".rstrip("/")


def roots_of(facts: Facts) -> list[str]:
    """The project's root in each worktree where the call works or writes."""
    from hookc_runtime.shell.programs.switches import worked_in

    places = [facts.call.cwd]
    try:
        commands = facts.commands()
        places += map(worked_in, commands)
        files = [file for command in [None, *commands] for file in facts.files_of(command)]
        places += [file.path for file in files if len(file.uses) > 1]
    except Exception:  # it is past a limit, and only its folder is known
        places.append(facts.project.root)
    return [*dict.fromkeys(map(facts.project.root_for, dict.fromkeys(places)))]


def leaves_running(facts: Facts) -> str:
    """`task` if the client watches what goes on, `process` if nobody does, else ""."""
    call = facts.call
    response = call.payload.get("tool_response")
    has_task = isinstance(response, dict) and response.get("backgroundTaskId")
    if has_task or call.tool == "Monitor" or call.input.get("run_in_background"):
        return "task"
    if call.input.get("is_background") or call.input.get("mode") == "async":
        return "process"
    try:
        line = facts.line
    except Exception:
        return "process"
    if line is None:
        return ""
    forms = [form for command in line.commands for form in command.forms]
    detaches = any(
        form.program in _DETACHING
        or (form.program == "docker" and arguments_of(form).has("-d", "--detach"))
        for form in forms
    )
    return "process" if detaches or line.has_background else ""
