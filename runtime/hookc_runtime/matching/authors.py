"""Whose each uncommitted change is, by the journal."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.matching.changes import observer_of
from hookc_runtime.records.calls import is_live
from hookc_runtime.records.journal.checkpoint import load_checkpoint
from hookc_runtime.records.journal.ledger import load_ledger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts


class Authors:
    """Of one worktree. Its files go by their whole paths."""

    def __init__(self, facts: Facts, root: str) -> None:
        observer, own = observer_of(facts), facts.call.session
        self.survey = observer.survey(root)
        look = observer.looks.get(root)
        checkpoint = look.checkpoint if look else load_checkpoint(observer.journal.store, root)
        by_name = {n: who for n, who in checkpoint.authors.items() if n in self.survey.files}
        self.own = {f"{root}/{name}" for name, who in by_name.items() if own in who}
        self.only_own = {f"{root}/{name}" for name, who in by_name.items() if who == [own]}
        live = others_live(facts)
        self.others = {f"{root}/{n}" for n, who in by_name.items() if not live.isdisjoint(who)}


def authors_at(place: str, facts: Facts) -> Authors:
    """In the worktree that holds that path."""
    root = facts.project.root_for(place)
    return facts.whole.look_up(("authors", root), lambda: Authors(facts.whole, root))


def others_live(facts: Facts) -> set[str]:
    """The project's other conversations. It reads no file of the project."""

    def find() -> set[str]:
        known = load_ledger(observer_of(facts).journal.store).conversations
        return {name for name in known if name != facts.call.session and is_live(name)}

    return facts.whole.look_up("others live", find)


def beneath(folder: str, files: set[str]) -> set[str]:
    """Those that are, or lie in, that path."""
    if folder in files or not system.is_folder(folder):
        return {folder} & files
    return {path for path in files if paths.within(path, folder) is not None}
