BEGIN TRANSACTION;
CREATE TABLE comments (
    id INTEGER PRIMARY KEY, revision TEXT NOT NULL REFERENCES revisions ON DELETE CASCADE,
    body TEXT NOT NULL, first INTEGER, last INTEGER);
INSERT INTO "comments" VALUES(1,'c62fec05e08f073ad82ca318a2f5744e','Which zone?',3,3);
CREATE TABLE revisions (
    id TEXT PRIMARY KEY, series TEXT NOT NULL REFERENCES series ON DELETE CASCADE,
    number INTEGER NOT NULL, submitted TEXT NOT NULL, content TEXT NOT NULL, status TEXT NOT NULL,
    created REAL NOT NULL, UNIQUE (series, number));
INSERT INTO "revisions" VALUES('c62fec05e08f073ad82ca318a2f5744e','b8aec278d1b1e36ff8f5ea106f87e755',1,'# Dates

Parse them.
','# Dates

Parse them.
','pending',1.79822761025300741199e+09);
CREATE TABLE series (
    id TEXT PRIMARY KEY, key TEXT UNIQUE NOT NULL, token TEXT UNIQUE NOT NULL);
INSERT INTO "series" VALUES('b8aec278d1b1e36ff8f5ea106f87e755','key','7d0fd450aba35766a004240c1de77335');
COMMIT;
PRAGMA user_version = 1;
