"""Notes a new stash that holds nothing but this conversation's changes."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base import state
from hookc_runtime.matching.authors import authors_at
from hookc_runtime.matching.writing import as_in_the_journal
from hookc_runtime.records.marks import note_own_stash
from hookc_runtime.repo.git import git
from hookc_runtime.shell.programs.switches import worked_in


def act(step: Step) -> None:
    facts, folder = step.facts, worked_in(step.hit.commands[0])
    checkout, record = facts.project.checkout_of(folder), facts.turn.record_named("stashing")
    if checkout is None or not facts.project.holds(folder):
        return
    stashes = git(checkout.top, "stash", "list", "--format=%H").split()
    if step.call.event == "PreToolUse":
        state.save(record, [stashes, sorted(authors_at(folder, facts).only_own)])
        return
    known, own = state.load(record, list) or (stashes, [])
    for commit in [one for one in stashes if one not in known]:
        options = ("--include-untracked", "--name-only", "--no-renames", "-z")
        names = git(checkout.top, "stash", "show", *options, commit).split("\0")[:-1]
        if names and {as_in_the_journal(f"{checkout.top}/{name}", facts) for name in names} <= {
            *own
        }:
            note_own_stash(step.call, commit)
