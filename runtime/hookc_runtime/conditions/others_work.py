"""`others_work`: the call would take another live conversation's uncommitted change."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.text import printable, shell_word
from hookc_runtime.matching.facts import CHANGED
from hookc_runtime.matching.trial import (
    BY_FILE,
    FILE,
    NEEDS_A_WRITE,
    NEEDS_CONVERSATION,
    NEEDS_JOURNAL,
    Condition,
    Trial,
)
from hookc_runtime.matching.writing import as_in_the_journal
from hookc_runtime.shell.line import File
from hookc_runtime.shell.programs import taking
from hookc_runtime.shell.programs.switches import worked_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.authors import Authors
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.shell.line import Command

_MOST_NAMED = 100  # of the conversation's own files, in a suggested line


def holds(wanted: bool, trial: Trial) -> bool:
    taken = _taken(trial)
    if not (wanted and taken and trial.file):
        return wanted == bool(taken)
    return as_in_the_journal(trial.file.path, trial.facts) in taken


def files(trial: Trial) -> list[File]:
    taken = _taken(trial)
    if taken:
        trial.advise(_way_out(trial.command, trial.facts, min(taken)))
    return [File(path, CHANGED) for path in sorted(taken)]


def _taken(trial: Trial) -> set[str]:
    command, facts = trial.command, trial.facts
    return facts.look_up(("taken", id(command)), lambda: _find_taken(command, facts))


def _find_taken(command: Command | None, facts: Facts) -> set[str]:
    way = taking.way_of(command, facts.project) if command else ""
    gone = [as_in_the_journal(path, facts) for path in _replaced_by(command, facts)]
    if not (way or gone):
        return set()
    from hookc_runtime.matching.authors import authors_at, beneath, others_live

    if not others_live(facts):
        return set()
    taken = {one for path in gone for one in beneath(path, authors_at(path, facts).others)}
    if command and way and not facts.project.is_other_repository(worked_in(command)):
        others = authors_at(worked_in(command), facts).others
        taken |= others and _taken_by_git(command, way, facts, others)
    return taken


def _replaced_by(command: Command | None, facts: Facts) -> list[str]:
    """The paths that it deletes, or overwrites as a whole."""
    if command:
        return taking.replaced_by(command, facts.files_of(command))
    uses = facts.call.files
    whole = [
        u for u in uses if u.role in ("delete", "move") or (u.role == "write" and u.edits is None)
    ]
    return [paths.normal(facts.path_of(use.path)) for use in whole]


def _taken_by_git(command: Command, way: str, facts: Facts, others: set[str]) -> set[str]:
    from hookc_runtime.matching.staging import changes_named_by, held_by

    checkout = facts.project.checkout_of(worked_in(command))
    if checkout is None or way == taking.MOVES_HEAD:
        return others if checkout else set()
    if way == taking.COMMITS:
        places = [path for paths_held in held_by(command, facts) for path in paths_held]
    else:
        kinds = changes_named_by(command, facts, checkout.top)
        places = [f"{checkout.top}/{n}" for n, kind in kinds.items() if kind in way.split()]
    return others & {as_in_the_journal(path, facts) for path in places}


def _way_out(command: Command | None, facts: Facts, place: str) -> str:
    """A line that takes nothing of theirs."""
    from hookc_runtime.matching.authors import authors_at

    checkout = facts.project.checkout_of(place)
    if checkout is None:
        return "Work on other files."
    line = _for_own_files(command, facts, authors_at(place, facts), checkout.top) if command else ""
    if line:
        return printable(f"This takes only your own files: `{line}`")
    name = f"{paths.name(checkout.top)}-{system.short_hash(facts.call.session)[:6]}"
    folder, branch = shell_word(f"{paths.parent(checkout.top)}/{name}"), f"work-{name[-6:]}"
    if system.exists(f"{paths.parent(checkout.top)}/{name}"):
        return printable(f"Work on other files, or in your own worktree: `cd {folder}`")
    return printable(
        f"Work on other files, or take a worktree: `git worktree add -b {branch} {folder}`"
    )


def _for_own_files(command: Command, facts: Facts, authors: Authors, top: str) -> str:
    from hookc_runtime.matching.staging import pathspec_for
    from hookc_runtime.shell.programs.arguments import arguments_of

    own, key = sorted(authors.own - authors.others), arguments_of(command.forms[-1]).key
    if not 0 < len(own) <= _MOST_NAMED or key not in ("git commit", "git stash"):
        return ""
    is_inside = facts.project.within(facts.call.cwd, top)
    git = "git" if is_inside is not None else f"git -C {shell_word(top)}"

    def spelled(places: list[str]) -> str:
        names = [facts.project.within(path, top) or path for path in places]
        return " ".join([shell_word(pathspec_for(name, not is_inside)) for name in names])

    if key == "git stash":
        return f"{git} stash push -u -- {spelled(own)}"
    root = authors.survey.root
    new = [path for path in own if path[len(root) + 1 :] not in authors.survey.committed]
    subject = (command.message or "").strip().partition("\n")[0][:200].replace("`", "")
    commit = f"{git} commit -m {shell_word(subject or 'Describe the change')} -- {spelled(own)}"
    return f"{git} add -- {spelled(new)} && {commit}" if new else commit


CONDITION = Condition(
    FILE, holds, BY_FILE, NEEDS_A_WRITE, NEEDS_JOURNAL, NEEDS_CONVERSATION, files=files, cost=3
)
