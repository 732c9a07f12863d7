"""`save`: copies what a line shows that it will take, where the journal does not reach.

It decides nothing, unless it cannot save.
"""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base import paths, system
from hookc_runtime.matching.changes import observer_of
from hookc_runtime.matching.writing import as_in_the_journal
from hookc_runtime.repo.entries import FILE, Entry, entry_at
from hookc_runtime.shell.programs.arguments import arguments_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.hit import Hit
    from hookc_runtime.model.options import Save
    from hookc_runtime.shell.line import Command, File, Word
    from hookc_runtime.undo.losses import Losses


def act(step: Step[Save]) -> None:
    try:
        losses = losses_of(step.hit, step.facts)
        if losses and not losses.is_empty:
            _save(losses, step)
    except Exception as error:
        from hookc_runtime.base.text import printable

        cause = printable(str(error))
        step.say(
            "ask", f"What this would delete or overwrite cannot be saved for `hookc undo`: {cause}."
        )


def losses_of(hit: Hit, facts: Facts) -> Losses | None:
    """None if nothing is there to lose, which is found out with few imports."""
    by_path = any("writes" in keys or "wipes" in keys for keys in hit.rule.get("match", []))
    picked = {file.path for file in hit.files}
    commands = list(dict.fromkeys(hit.commands or (facts.line.commands if facts.line else [])))
    files = [file for file in facts.files_of(None) if "writes" in file.uses]
    by_git = dict.fromkeys(
        [one for one in commands if "discards-changes" in arguments_of(one.forms[-1]).row.effects]
    )
    files += [file for one in commands if one not in by_git for file in _taken_by(one, facts)]
    files = [file for file in files if file.path in picked or not by_path]
    files = [file for file in files if system.exists(file.path) or system.link_target(file.path)]
    searches = [(word, one.cwd) for one in commands for word in _found_by(one)]
    listed = [path for path in _listed_for(commands) if not by_path or _picks(hit, path, facts)]
    if not (files or by_git or searches or listed):
        return None
    from hookc_runtime.undo.losses import Losses

    losses = Losses(facts.project, observer_of(facts).survey)
    for file in files:
        losses.add(paths.entry(file.path), "tree" in file.uses)
    for word, cwd in searches:
        losses.add_found(word, cwd)
    for command in by_git:
        named = [file.path for file in facts.files_of(command) if "tree" in file.uses]
        losses.add_git(command, named)
    losses.add_some_of([*dict.fromkeys(map(paths.entry, listed))])
    return losses


def _taken_by(command: Command, facts: Facts) -> list[File]:
    arguments = arguments_of(command.forms[-1])
    targets = {paths.normal(w.text): w.operator for role, w in command.redirects if role == "write"}
    keeps = "keeps-content" in arguments.row.effects or (
        arguments.key == "tee" and arguments.has("-a", "--append")
    )
    written = [file for file in facts.files_of(command) if "writes" in file.uses]
    taken = [
        f for f in written if (">>" not in targets[f.given] if f.given in targets else not keeps)
    ]
    is_move = arguments.key.endswith("mv")
    if is_move and not any(system.exists(file.path) for file in taken if "reads" not in file.uses):
        return []  # it only gives them new names
    return taken


def _found_by(command: Command) -> list[Word]:
    """What find hands to a command that takes it, where find goes by names."""
    form = command.forms[-1]
    words = [meant for word in form.words for meant in word.stands_for]
    if form.program == "find":
        from hookc_runtime.shell.programs.find import Find

        find = Find(form.words)
        return find.found if find.deletes and find.found is not find.roots else []
    takes = form.program in ("rm", "unlink", "shred", "truncate")
    return [word for word in words if takes and "/" in word.text]


def _listed_for(commands: list[Command]) -> list[str]:
    fed = [one for one in commands if one.feeders or len(one.forms) > 1]
    deletes = [one for one in fed if one.forms[-1].program in ("rm", "unlink")]
    if not deletes:
        return []
    from hookc_runtime.undo.listings import places_for

    return places_for(deletes)


def _picks(hit: Hit, path: str, facts: Facts) -> bool:
    from hookc_runtime.matching.changes import is_picked

    return any("writes" in keys and is_picked(keys, path, facts) for keys in hit.rule["match"])


def _save(losses: Losses, step: Step[Save]) -> None:
    """The call's checkpoints have most of it. This copies the rest."""
    from hookc_runtime.actions.track.changes import open_call
    from hookc_runtime.records.journal.copying import NO_DISK, Copier

    facts, most = step.facts, step.options["max_size"]
    with observer_of(facts).journal as journal:
        call = open_call(step)
        found = {path: entry_at(path, path in losses.output) for path in losses.files}
        rest = {path: entry for path, entry in found.items() if not _is_kept(path, entry, facts)}
        files = {path: entry for path, entry in rest.items() if entry.kind == FILE}
        output = {path: files.pop(path) for path in losses.output.intersection(files)}
        size = sum([entry.size for entry in files.values()])
        if size > most:
            raise ValueError(f"it is {size / 10**6:,.1f} MB, and `max_size` is {most / 10**6:g} MB")
        copier = Copier("", journal.store.copies, journal.ledger)
        copier.standing += size
        copier.copy(output, True, lambda path: False)  # as much as fits, with no question
        copier.copy_all(files)
        if not files.keys().isdisjoint(copier.left_out[NO_DISK]):
            raise OSError("the state folder's disk is full")
        if rest or not all(map(facts.project.holds, losses.folders)):
            rest.update({path: entry_at(path) for path in losses.folders})
        call.kept.update({as_in_the_journal(path, facts): entry for path, entry in rest.items()})


def _is_kept(path: str, entry: Entry, facts: Facts) -> bool:
    root = facts.project.root_for(path)
    name, look = facts.project.within(path, root), observer_of(facts).looks.get(root)
    known = look.checkpoint.entry(name) if look and name else None
    if known is None or not known.is_same_file(entry):
        return False
    return entry.kind != FILE or observer_of(facts).journal.store.copies.has(known)
