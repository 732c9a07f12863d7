"""`deep` reads the file of statements that a database's client is given."""

import pytest

FILES = {
    "drop.sql": "\ufeff-- it's time\r\nBEGIN;\r\nDROP TABLE users;\r\n",
    "db/all.sql": "\\ir part.sql\n",
    "db/part.sql": "truncate users;\n",
    "loop.sql": "\\i loop.sql\n",
    "drop.js": "db.dropDatabase()\n",
    "flush.txt": "FLUSHALL\n",
    "safe.sql": "/*\nDROP TABLE a;\n*/ -- ; drop table b\nINSERT INTO notes VALUES ('a;\nDROP TABLE c');\n"
    "COPY notes (a) FROM stdin;\ndrop table d\n\\.\nDELETE FROM a\nWHERE id = 1;\n",
}
ASKED = [
    "psql -f drop.sql", "psql --file=drop.sql app", "psql < drop.sql", "cat drop.sql | psql",
    "cat safe.sql drop.sql | psql", "cat db/*.sql | psql", "cd db && psql -f all.sql",
    "psql -f db/all.sql", "psql -c '\\i drop.sql'", "mysql app < drop.sql",
    "mysql -e 'source drop.sql'", "sqlite3 a.db < drop.sql", "sqlite3 a.db '.read drop.sql'",
    "sqlite3 -init drop.sql a.db", "duckdb a.db -f drop.sql", "sqlcmd -i drop.sql",
    "cqlsh -f drop.sql", "mongosh app drop.js", "redis-cli < flush.txt",
    "clickhouse-client --queries-file drop.sql", "npx prisma db execute --file drop.sql",
    "docker exec -i db psql -U app < drop.sql", "cat drop.sql | docker compose exec -T db mysql",
    "ssh db psql < drop.sql", "envsubst < drop.sql | psql",
]  # fmt: skip
PASSED = [
    "psql -f safe.sql",
    "psql -f missing.sql",
    "psql -f loop.sql",
    "cat drop.sql",
    "wc drop.sql | psql",
]


@pytest.fixture
def guarded(project):
    for name, text in FILES.items():
        project.write(name, text.encode())
    project.apply("use: destructive")
    return project


def test_statements_in_a_file_are_judged_like_those_in_the_line(guarded):
    assert [line for line in ASKED if guarded.bash(line).decision != "ask"] == []
    assert [line for line in PASSED if guarded.bash(line).decision] == []


def test_the_reason_names_the_file(guarded):
    assert (
        "psql -f db/all.sql → db/all.sql → db/part.sql" in guarded.bash("psql -f db/all.sql").reason
    )
