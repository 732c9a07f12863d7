"""`loses_nothing`: all that git discards is kept elsewhere, or is this conversation's own."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.trial import BY_FILE, FILE, Condition, Trial
from hookc_runtime.matching.writing import as_in_the_journal, only_reads
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.switches import worked_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.shell.line import Command, File

# Before the command in its line, these change nothing that it goes by.
_TIDYING = (
    r"git (?:-C \S+ )?(?:add|checkout|switch|restore|fetch|pull|merge|push|branch|log|status"
    r"|worktree (?:remove|prune|list)|stash (?:apply|list|show))\b|gh pr (?:merge|view)\b"
)
_RESTORING = r"git (?:-C \S+ )?(?:add|checkout (?:.* )?--|restore|status)\b"
_DROPS_A_REMOTE = (
    r"git (?:.* )?(?:push (?:.* )?(?:-d|--delete|:\S)|branch (?:.* )?-\w*r"
    r"|(?:fetch|pull) (?:.* )?(?:-p|--prune))"
)


def holds(wanted: bool, trial: Trial) -> bool:
    command, facts = trial.command, trial.facts
    if command is None or not _is_plain_to_see(command, facts):
        return not wanted
    try:
        return wanted == _loses_nothing(command, trial.file, facts)
    except GitError:
        return not wanted


def _is_plain_to_see(command: Command, facts: Facts) -> bool:
    commands = facts.line.commands if facts.line else []
    words = command.forms[0].words
    if command not in commands or facts.call.cwd_is_unsure or not all(w.known for w in words):
        return False
    if any(form.program == "xargs" for form in command.forms):
        return False
    is_restore = arguments_of(command.forms[-1]).key in ("git checkout", "git restore")
    harmless = regex(_RESTORING if is_restore else _TIDYING).match
    before = commands[: commands.index(command)]
    return all(only_reads(one, facts) or harmless(one.forms[-1].text) for one in before)


def _loses_nothing(command: Command, file: File | None, facts: Facts) -> bool:
    arguments, folder = arguments_of(command.forms[-1]), worked_in(command)
    words = [word.text for word in arguments.own_operands]
    if arguments.key in ("git checkout", "git restore"):
        return file is not None and "writes" in file.uses and _is_own_and_copied(file.path, facts)
    if arguments.key == "git branch":
        return bool(words) and not arguments.has("-r", "--remotes") and _are_kept(command, facts)
    if arguments.key == "git worktree" and words[:1] == ["remove"] and len(words) == 2:
        return _is_clean_worktree(paths.absolute(folder, words[1]))
    if arguments.key == "git stash" and words[:1] in (["drop"], ["clear"]):
        return _are_own_stashes(folder, words, facts)
    return False


def _is_own_and_copied(path: str, facts: Facts) -> bool:
    """Each changed file that is, or lies in, that path."""
    if "copies" not in facts.journal_settings or not facts.project.holds(path):
        return False
    from hookc_runtime.matching.authors import authors_at, beneath

    authors = authors_at(path, facts)
    survey, path = authors.survey, as_in_the_journal(path, facts)
    changed = {f"{survey.root}/{name}": name for name in survey.committed}
    if paths.has_wildcard(path) or paths.within(path, survey.root) is None:
        return False
    for place in beneath(path, {*changed}):
        name = changed[place]
        has_copy = survey.files[name].copy or not survey.files[name].has_content
        is_staged_apart = name in survey.staged and name not in survey.as_staged
        if place not in authors.only_own or not has_copy or is_staged_apart:
            return False
    return bool(beneath(path, {*changed}))


def _are_kept(command: Command, facts: Facts) -> bool:
    from hookc_runtime.repo.branches import is_kept_elsewhere

    commands = facts.line.commands if facts.line else []
    deleting = [one for one in commands if arguments_of(one.forms[-1]).key == "git branch"]
    doomed = [w.text for one in deleting for w in arguments_of(one.forms[-1]).own_operands]
    has_remote = not any(regex(_DROPS_A_REMOTE).match(one.forms[-1].text) for one in commands)
    names = [word.text for word in arguments_of(command.forms[-1]).own_operands]
    return all(is_kept_elsewhere(worked_in(command), name, doomed, has_remote) for name in names)


def _is_clean_worktree(path: str) -> bool:
    if git(path, "rev-parse", "--show-cdup").strip():
        return False
    changes = git(path, "status", "--porcelain", "-unormal", "--ignore-submodules=none")
    hidden = regex(r"(?m)^(?:[a-zS] |\w 160000)").search(git(path, "ls-files", "-vs"))
    detached = git(path, "rev-list", "-1", "HEAD", "--not", "--branches", "--remotes", "--tags")
    return not (changes or hidden or detached)


def _are_own_stashes(folder: str, words: list[str], facts: Facts) -> bool:
    from hookc_runtime.records.marks import own_stashes

    stashes = git(folder, "stash", "list", "--format=%H").split()
    if words[0] == "drop":
        number = regex(r"(?:stash@\{)?(\d+)\}?$").match(words[1] if words[1:] else "0")
        stashes = stashes[int(number[1]) :][:1] if number else []
    return bool(stashes) and {*stashes} <= {*own_stashes(facts.call)}


CONDITION = Condition(FILE, holds, BY_FILE, cost=5)
