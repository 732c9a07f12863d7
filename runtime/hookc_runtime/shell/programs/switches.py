"""The git commands that check out another branch, and the branch that each arrives on."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.repo.project import Checkout, Project
    from hookc_runtime.shell.line import Command

MAX_SWITCHES = 200
_BACK = ("-", "@{-1}")
_CREATING = {
    "git checkout": ("-b", "-B", "--orphan"),
    "git switch": ("-c", "-C", "--create", "--force-create", "--orphan"),
    "git worktree": ("-b", "-B"),
}


def may_switch(arguments: Arguments) -> bool:
    texts = [word.text for word in arguments.own_operands]
    if arguments.key == "git branch":
        return arguments.has("-m", "-M", "--move") and len(texts) == 1
    if arguments.key == "git stash":
        return texts[:1] == ["branch"] and len(texts) > 1
    if arguments.key == "git worktree":
        return texts[:1] == ["add"] and len(texts) > 1
    if arguments.key not in _CREATING or arguments.has("-h", "--help", "-p", "--patch"):
        return False
    if arguments.has(*_CREATING[arguments.key], "--detach"):
        return True
    return len(texts) == 1 and arguments.dashes_at in (-1, len(arguments.operands))


def worked_in(command: Command) -> str:
    """The command's folder or, for git, the worktree that it is pointed at."""
    form = command.forms[-1]
    if form.program != "git":
        return form.cwd
    assigned = dict(one.program.split("=", 1) for one in command.forms if "=" in one.program)
    arguments = arguments_of(form)
    tree = arguments.texts_of("--work-tree")[-1:] or [assigned.get("GIT_WORK_TREE", "")]
    store = arguments.texts_of("--git-dir")[-1:] or [assigned.get("GIT_DIR", "")]
    if paths.name(store[0].rstrip("/")) == ".git":
        return paths.parent(paths.absolute(form.cwd, store[0]))
    return paths.absolute(form.cwd, tree[0] or ".")


def branches_at(command: Command, project: Project) -> list[str]:
    """Each branch that may be out when the command runs, the latest first. "" is none."""
    folder = worked_in(command)
    found: list[str] = []
    checkout = project.checkout_of(folder)
    switch, certain, groups = command.last_switch, set(), command.sure_switches
    for _ in range(MAX_SWITCHES):
        if switch is None:
            return [*found, checkout.branch() if checkout else ""]
        if _concerns(switch, folder, project):
            names, is_certain = arrival_of(switch, project)
            found += names
            if is_certain:
                certain.add(switch)
            if switch.forms[-1].words[-1].text in _BACK:
                groups = []  # it undoes an earlier switch
            if any(certain.issuperset(group) for group in groups):
                return found
        switch = switch.last_switch
    raise paths.TooLarge(f"the line switches branches more than {MAX_SWITCHES} times")


def _concerns(switch: Command, folder: str, project: Project) -> bool:
    arguments = arguments_of(switch.forms[-1])
    if arguments.key == "git worktree":
        made = paths.absolute(switch.cwd, arguments.own_operands[1].text)
        return paths.within(folder, made) is not None
    return project.checkout_of(worked_in(switch)) is project.checkout_of(folder)


def arrival_of(switch: Command, project: Project) -> tuple[list[str], bool]:
    """The branches that it may arrive on, and whether its success means that it is on one."""
    arguments = arguments_of(switch.forms[-1])
    created = arguments.texts_of(*_CREATING.get(arguments.key, ()))
    if created:
        return created[-1:], True
    if arguments.has("--detach") or (arguments.key != "git branch" and arguments.has("-d")):
        return [""], True
    words = arguments.own_operands
    if arguments.key == "git worktree":
        return [words[2].text if words[2:] else paths.name(words[1].text.rstrip("/"))], True
    if not words:
        return [], False
    word = words[1] if arguments.key == "git stash" else words[0]
    checkout = project.checkout_of(worked_in(switch))
    if word.text in _BACK:
        return _left_last(switch, checkout), False
    if arguments.has("-t", "--track"):
        return [word.text.partition("/")[2]], word.known
    if word.text in ("HEAD", "@"):
        return [], False
    if arguments.key == "git checkout" and _is_path(word.text, switch.cwd, checkout):
        return [], False
    return [word.text], word.known and not word.pattern


def _left_last(switch: Command, checkout: Checkout | None) -> list[str]:
    """Where `git switch -` goes, unless the line has switched before: those are counted anyway."""
    if checkout is None or switch.last_switch is not None:
        return []
    moves = system.read_text(checkout.git_dir + "/logs/HEAD").rpartition("checkout: moving from ")
    return [moves[2].partition(" ")[0]] if moves[1] else []


def _is_path(name: str, folder: str, checkout: Checkout | None) -> bool:
    if checkout and checkout.has_ref(name):
        return False
    if name[:1] == ":" or system.exists(paths.join(folder, name)):
        return True
    from hookc_runtime.repo.project import is_tracked

    return system.is_folder(folder) and is_tracked(folder, name.lower())
