"""A record: some changes, and the calls that may have made them."""

from __future__ import annotations

from hookc_runtime.repo.entries import ABSENT, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.base.jsonio import Json

FORMAT = 3

# The kinds of call: a shell line or an unknown tool, a file tool that writes a whole file, one that
# edits a part, and `hookc undo`.
LINE, WRITE, EDIT, RESTORE = "line", "write", "edit", "undo"

# How a call is linked to a change.
NAMED = "named"  # it names the file
RUNNING = "running"  # it was running, and could write anything
POSSIBLE = "possible"  # it had left something running, or another program writes this file too
UNLIKELY = "unlikely"  # it was open, and nothing else points to it

# What a change took that git does not have.
NO_LOSS = ""
PART = "part"  # a little of a file, as an edit does
OUTPUT = "output"  # what looks like a build's output
OWN = "own"  # a file that the same conversation had made
WHOLE = "whole"  # a file of someone else's, or much of it

# What git did to a file during the call.
BROUGHT = "brought"  # a switch, pull, merge, rebase or cherry-pick wrote it, and nothing else
MIXED = "mixed"  # such a command may have put some of its lines there


class Author:
    """A call, as far as it has to do with the changes of one record."""

    def __init__(
        self,
        id: str,
        conversation: str,
        subagent: str,
        turn: str,
        kind: str,
        cause: str,
        link: str = RUNNING,
        has_ended: bool = False,
    ) -> None:
        self.id, self.conversation, self.subagent, self.turn = id, conversation, subagent, turn
        self.kind, self.cause, self.link = kind, cause, link
        self.has_ended = has_ended  # its end was seen, so it was neither declined nor killed

    def row(self) -> list[Any]:
        return [*vars(self).values()]

    def linked(self, link: str, has_ended: bool) -> Author:
        return Author(
            self.id, self.conversation, self.subagent, self.turn, self.kind, self.cause, link,
            has_ended,
        )  # fmt: skip


class Change:
    __slots__ = ("after", "before", "git", "loss", "staged")

    def __init__(
        self,
        before: Entry,
        after: Entry,
        loss: str = NO_LOSS,
        git: str = "",
        staged: Entry | None = None,
    ) -> None:
        self.before, self.after, self.loss, self.git = before, after, loss, git
        self.staged = staged  # the index's version, if that was dropped too

    @property
    def is_removal(self) -> bool:
        """What was there is gone, though something of another kind may have taken its place."""
        before, after = self.before, self.after
        if before.has_content:
            return not after.has_content
        return before.kind != ABSENT and not after.is_folder

    @property
    def is_ignored(self) -> bool:
        return self.before.is_ignored or self.after.is_ignored

    @property
    def alters_a_file(self) -> bool:
        has_content = self.before.has_content or self.after.has_content
        return has_content and not self.before.equals(self.after)

    @property
    def is_rewrite(self) -> bool:
        return self.before.has_content and self.after.has_content

    def row(self) -> list[Any]:
        staged = self.staged.row() if self.staged else None
        return [self.before.row(), self.after.row(), self.loss, self.git, staged]


class Record:
    """With no authors, its changes were made between calls."""

    def __init__(self, authors: list[Author], changes: dict[str, Change]) -> None:
        self.authors, self.changes = authors, changes  # by the whole path
        self.id = ""  # the store sets these when it writes the record
        self.time = self.expiry = 0.0

    def suspects(self) -> list[Author]:
        """All who may have made the changes. A Stop check counts them as theirs."""
        named = [author for author in self.authors if author.link == NAMED]
        if any(author.kind == RESTORE for author in named):
            return self.authors  # an agent that runs `hookc undo` answers for it
        return named if any(author.has_ended for author in named) else self.authors

    def likely(self) -> list[Author]:
        """The suspects with the closest link. Undo lists the changes under them."""
        for links in ((NAMED, RUNNING), (POSSIBLE,)):
            if found := [author for author in self.suspects() if author.link in links]:
                return found
        return []

    def is_surely_of(self, author: Author) -> bool:
        """Only then may undo replace or remove a file on that call's behalf."""
        is_alone = all(one.conversation == author.conversation for one in self.likely())
        return author.has_ended and author.link in (NAMED, RUNNING) and is_alone

    def stored(self, project: str) -> Json:
        return {
            "format": FORMAT,
            "time": self.time,
            "project": project,
            "authors": [author.row() for author in self.authors],
            "changes": {path: change.row() for path, change in self.changes.items()},
        }


def load_record(stored: Json) -> Record:
    changes = {
        path: Change(Entry(*before), Entry(*after), loss, git, Entry(*staged) if staged else None)
        for path, (before, after, loss, git, staged) in stored["changes"].items()
    }
    record = Record([Author(*row) for row in stored["authors"]], changes)
    record.time = stored["time"]
    return record
