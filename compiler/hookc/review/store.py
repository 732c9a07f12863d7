"""Plans, their revisions and comments, in SQLite."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hookc.failure import Failure
from hookc.language.model import Json
from hookc.review.lines import moved_span
from hookc_runtime.actions.review_plan.server import GATES
from hookc_runtime.base import state
from hookc_runtime.base.lock import Lock

FORMAT = 2
WAITING, EXPIRED = "pending", "expired"
KEPT_SECONDS = 90 * 86400
# Each brings the database to the next format.
_STEPS = (
    """
CREATE TABLE IF NOT EXISTS series (
    id TEXT PRIMARY KEY, key TEXT UNIQUE NOT NULL, token TEXT UNIQUE NOT NULL);
CREATE TABLE IF NOT EXISTS revisions (
    id TEXT PRIMARY KEY, series TEXT NOT NULL REFERENCES series ON DELETE CASCADE,
    number INTEGER NOT NULL, submitted TEXT NOT NULL, content TEXT NOT NULL, status TEXT NOT NULL,
    created REAL NOT NULL, UNIQUE (series, number));
CREATE TABLE IF NOT EXISTS comments (
    id INTEGER PRIMARY KEY, revision TEXT NOT NULL REFERENCES revisions ON DELETE CASCADE,
    body TEXT NOT NULL, first INTEGER, last INTEGER);
""",
    """
ALTER TABLE revisions ADD gate TEXT NOT NULL DEFAULT '';
ALTER TABLE revisions ADD origin TEXT NOT NULL DEFAULT '';
ALTER TABLE comments ADD quote TEXT NOT NULL DEFAULT '';
""",
)
_REVISIONS = "SELECT revisions.*, token FROM revisions JOIN series ON series.id = series"


class Refused(Exception):
    """The revision has been replaced, decided or changed, or nobody waits for it."""


def status_of(revision: Json) -> str:
    """One that a program posted by itself names no hook, and never expires."""
    gate = revision["gate"]
    is_over = (
        revision["status"] == WAITING
        and gate
        and not Lock(state.path_of(f"{GATES}/{gate}")).is_held()
    )
    return EXPIRED if is_over else str(revision["status"])


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with closing(sqlite3.connect(path)) as database:
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > FORMAT:
                    raise Failure(f"{path} was written by a newer hookc. Upgrade hookc")
                steps = "".join(_STEPS[version:])
                database.executescript(f"BEGIN; {steps} PRAGMA user_version = {FORMAT}; COMMIT;")
            with self._transaction() as database:
                recent = "SELECT series FROM revisions WHERE created > ?"
                database.execute(
                    f"DELETE FROM series WHERE id NOT IN ({recent})", [time.time() - KEPT_SECONDS]
                )
        except sqlite3.Error as error:
            raise Failure(
                f"{path} cannot be used ({error}). Move it away to start afresh"
            ) from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
            database.row_factory = sqlite3.Row
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("BEGIN IMMEDIATE")
            yield database

    def _rows(self, query: str, *values: object) -> list[Json]:
        with self._transaction() as database:
            return [dict(row) for row in database.execute(query, values)]

    def submit(self, key: str, content: str, gate: str = "", origin: str = "") -> Json:
        """Always a new revision, even for the same text: each needs its own approval."""
        name = secrets.token_hex(16)
        with self._transaction() as database:
            fresh = [secrets.token_hex(16), key, secrets.token_hex(16)]
            database.execute("INSERT OR IGNORE INTO series VALUES (?, ?, ?)", fresh)
            database.execute(
                "INSERT INTO revisions SELECT ?, id, 1 + (SELECT count(*) FROM revisions WHERE "
                "series = series.id), ?, ?, ?, ?, ?, ? FROM series WHERE key = ?",
                [name, content, content, WAITING, time.time(), gate, origin, key],
            )
        return self._rows(f"{_REVISIONS} WHERE revisions.id = ?", name)[0]

    def latest(self, series: str) -> Json | None:
        return next(
            iter(self._rows(f"{_REVISIONS} WHERE series = ? ORDER BY number DESC LIMIT 1", series)),
            None,
        )

    def revisions(self, token: str) -> list[Json]:
        return self._rows(f"{_REVISIONS} WHERE token = ? ORDER BY number", token)

    def all_latest(self) -> list[Json]:
        newest = "SELECT max(number) FROM revisions AS other WHERE other.series = revisions.series"
        return self._rows(f"{_REVISIONS} WHERE number = ({newest}) ORDER BY created DESC LIMIT 500")

    def comments(self, revision: str) -> list[Json]:
        return self._rows("SELECT * FROM comments WHERE revision = ? ORDER BY first, id", revision)

    @contextmanager
    def changing(self, token: str, revision: str) -> Iterator["Draft"]:
        """For changes to a revision, which must be the newest and still waiting."""
        with self._transaction() as database:
            row = database.execute(
                f"{_REVISIONS} WHERE token = ? ORDER BY number DESC", [token]
            ).fetchone()
            if row is None or row["id"] != revision:
                raise Refused("A newer revision has replaced this one.")
            if status_of(dict(row)) == EXPIRED:
                raise Refused("The agent no longer waits for this plan.")
            if row["status"] != WAITING:
                raise Refused("This revision has been decided already.")
            yield Draft(database, revision, row["content"])


class Draft:
    def __init__(self, database: sqlite3.Connection, revision: str, content: str) -> None:
        self._database, self._revision, self.content = database, revision, content

    def require(self, seen: str) -> None:
        if seen != self.content:
            raise Refused("The plan was edited in another tab. Look at that first.")

    def require_comments(self, seen: list[str]) -> None:
        rows = self._database.execute(
            "SELECT body FROM comments WHERE revision = ?", [self._revision]
        )
        if sorted(seen) != sorted(body for (body,) in rows):
            raise Refused("The comments were changed in another tab. Look at that first.")

    def comment(self, body: str, span: tuple[int, int] | None, seen: str) -> None:
        """`span` has lines of the text that the reviewer saw, which may be older."""
        place = (span and moved_span(seen, self.content, *span)) or (None, None)
        self._database.execute(
            "INSERT INTO comments VALUES (NULL, ?, ?, ?, ?, ?)",
            [self._revision, body, *place, _quote(seen, *span) if span else ""],
        )

    def delete_comment(self, number: int, body: str) -> None:
        """A number is used again after a deletion, so the page also says which text it means."""
        self._database.execute(
            "DELETE FROM comments WHERE id = ? AND revision = ? AND ? IN (body, '')",
            [number, self._revision, body],
        )

    def edit(self, content: str) -> None:
        """Comments stay beside their lines. Each keeps the text that it was made on."""
        placed = "SELECT id, first, last FROM comments WHERE revision = ? AND first IS NOT NULL"
        for number, *span in self._database.execute(placed, [self._revision]).fetchall():
            place = moved_span(self.content, content, *span) or (None, None)
            self._database.execute(
                "UPDATE comments SET first = ?, last = ?, quote = coalesce(nullif(quote, ''), ?) "
                "WHERE id = ?",
                [*place, _quote(self.content, *span), number],
            )
        self._database.execute(
            "UPDATE revisions SET content = ? WHERE id = ?", [content, self._revision]
        )

    def decide(self, status: str) -> None:
        self._database.execute(
            "UPDATE revisions SET status = ? WHERE id = ?", [status, self._revision]
        )


def _quote(text: str, first: int, last: int) -> str:
    return "\n".join(text.split("\n")[first - 1 : last])
