"""`others_stash`: all worktrees share one list of stashes, and git does not say whose each is."""

from __future__ import annotations

from hookc_runtime.base import system
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.trial import COMMAND, Condition, Trial
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.switches import worked_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.repo.project import Checkout
    from hookc_runtime.shell.line import Command

_TAKING = ("pop", "apply", "drop")


def holds(wanted: bool, trial: Trial) -> bool:
    return wanted == bool(trial.command and _takes_others_stash(trial.command, trial.facts))


def _takes_others_stash(command: Command, facts: Facts) -> bool:
    checkout = facts.project.checkout_of(worked_in(command))
    words = _stash_words(command)
    if checkout is None or not words or words[0] not in _TAKING:
        return False
    others = [
        f"{checkout.shared_dir}/worktrees/{name}"
        for name in system.names_in(checkout.shared_dir + "/worktrees")
    ]
    others = [folder for folder in (checkout.shared_dir, *others) if folder != checkout.git_dir]
    if not others:
        return False
    numbered = regex(r"(?:stash@\{)?(\d+)\}?$").match(words[1] if words[1:] else "0")
    try:
        place = int(numbered[1]) - _pushed_before(command, facts, checkout) if numbered else -1
        stashes = git(checkout.top, "stash", "list", "--format=%P %gs").splitlines()
    except GitError:
        return False
    if not 0 <= place < len(stashes):
        return False
    branch = regex(r" (?:WIP on|On) ([^:]+):").search(stashes[place])
    name = branch[1] if branch and branch[1] != "(no branch)" else stashes[place].split()[0]
    if _head_of(checkout.git_dir) == name:
        return False
    if any(_head_of(folder) == name for folder in others):
        return True
    return not _has_been_on(checkout.git_dir, name) and any(
        _has_been_on(one, name) for one in others
    )


def _stash_words(command: Command) -> list[str] | None:
    arguments = arguments_of(command.forms[-1])
    return [word.text for word in arguments.own_operands] if arguments.key == "git stash" else None


def _pushed_before(command: Command, facts: Facts, checkout: Checkout) -> int:
    """How many stashes the line has added by then. With nothing changed, `git stash` adds none."""
    commands, count = facts.commands(), 0
    for earlier in commands[: commands.index(command)] if command in commands else ():
        words = _stash_words(earlier)
        if words is not None and words[:1] in ([], ["push"], ["save"]):
            takes_untracked = arguments_of(earlier.forms[-1]).has("-u", "--include-untracked", "-a")
            count += bool(
                git(
                    checkout.top, "status", "--porcelain", "-unormal" if takes_untracked else "-uno"
                )
            )
        elif words and words[0] in ("pop", "drop"):
            count -= 1
    return count


def _head_of(git_dir: str) -> str:
    return system.read_text(git_dir + "/HEAD").strip().removeprefix("ref: refs/heads/")


def _has_been_on(git_dir: str, name: str) -> bool:
    return f"moving from {name} to " in system.read_text(git_dir + "/logs/HEAD")


CONDITION = Condition(COMMAND, holds, cost=3)
