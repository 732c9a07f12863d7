"""A server with a real SQLite database, in a process of its own."""

import sqlite3
import subprocess
import sys
from contextlib import closing

_SERVER = """
import sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("PRAGMA journal_mode = " + sys.argv[2])
database.execute("PRAGMA synchronous = OFF")
database.execute("CREATE TABLE IF NOT EXISTS items (id INTEGER PRIMARY KEY, name TEXT)")
database.execute("CREATE INDEX IF NOT EXISTS by_name ON items (name)")
for line in sys.stdin:
    for _ in range(int(line)):
        database.execute("INSERT INTO items (name) VALUES (hex(randomblob(20)))")
    print(flush=True)
database.close()
"""


class Server:
    def __init__(self, path, mode="WAL"):
        self.path, self.mode, self.rows, self.process = path, mode, 0, None

    def add(self, rows=1):
        """It starts if it is not running."""
        if not self.process:
            argv = [sys.executable, "-IS", "-c", _SERVER, self.path, self.mode]
            self.process = subprocess.Popen(argv, stdin=-1, stdout=-1, text=True)
        print(rows, file=self.process.stdin, flush=True)
        assert self.process.stdout.readline() == "\n"
        self.rows += rows

    def stop(self, killed=False):
        if self.process:
            if killed:
                self.process.kill()
            self.process.communicate()
        self.process = None

    def is_whole(self):
        with closing(sqlite3.connect(f"file:{self.path}?mode=rw", uri=True)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check").fetchone()
            (rows,) = database.execute("SELECT count(*) FROM items").fetchone()
        return (verdict, rows) == ("ok", self.rows)
