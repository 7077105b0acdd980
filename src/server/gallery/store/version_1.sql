-- Whatever has a short link. Times are Unix seconds.
CREATE TABLE entries (
    -- Rises with each entry, and is never used again.
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    -- replay, level or pack
    kind TEXT NOT NULL,
    -- A public key.
    owner TEXT NOT NULL,
    -- Only a published pack has one.
    uid TEXT UNIQUE,
    -- unlisted, waiting, listed or hidden
    listing TEXT NOT NULL,
    -- While it is listed: higher for what was listed later.
    position INTEGER UNIQUE,
    plays INTEGER NOT NULL DEFAULT 0,
    created INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    -- The number and the digest of its newest file.
    version INTEGER NOT NULL,
    digest TEXT NOT NULL,
    -- Whose tables a game of it goes in: `s/ID` or `daily/DATE`.
    subject TEXT NOT NULL,
    -- For a replay in the table of another entry, with which it is hidden and removed.
    parent INTEGER REFERENCES entries ON DELETE CASCADE,
    -- JSON: its name, its author and so on.
    about TEXT NOT NULL
) STRICT;
CREATE INDEX entries_by_owner ON entries (owner, seq);
CREATE INDEX entries_by_digest ON entries (digest);
CREATE INDEX entries_by_parent ON entries (parent) WHERE parent IS NOT NULL;
CREATE INDEX entries_by_plays ON entries (plays, position) WHERE position IS NOT NULL;

-- Every version of each entry. None is ever changed.
CREATE TABLE files (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    version INTEGER NOT NULL,
    created INTEGER NOT NULL,
    -- The `version` and `revision` in a pack's manifest.
    own_version TEXT,
    revision INTEGER NOT NULL,
    -- A replay's RON or a pack's zip, through zlib.
    bytes BLOB NOT NULL,
    PRIMARY KEY (entry, version)
) STRICT;

CREATE TABLE pictures (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    png BLOB NOT NULL
) STRICT;

-- The rules that an entry has or once had, each with the last version that holds them and its place there.
CREATE TABLE levels (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    rules TEXT NOT NULL,
    version INTEGER NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (entry, rules)
) STRICT, WITHOUT ROWID;

-- One for each subject, rules and choice of options. That of a daily board has no entry.
CREATE TABLE score_tables (
    seq INTEGER PRIMARY KEY,
    subject TEXT NOT NULL,
    id TEXT NOT NULL,
    entry INTEGER REFERENCES entries ON DELETE CASCADE,
    rules TEXT NOT NULL,
    -- JSON: the names of the level and the choices, and what it ranks by.
    about TEXT NOT NULL,
    UNIQUE (subject, id)
) STRICT;
CREATE INDEX score_tables_by_entry ON score_tables (entry);

CREATE TABLE scores (
    -- Its replay.
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    score_table INTEGER NOT NULL REFERENCES score_tables ON DELETE CASCADE,
    assisted INTEGER NOT NULL,
    -- These three give its rank, and lower is better in each. `figure` is what the table ranks by.
    unwon INTEGER NOT NULL,
    figure INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    name TEXT NOT NULL,
    status TEXT NOT NULL,
    score INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    -- A digest of the seed and the actions.
    game TEXT NOT NULL,
    -- JSON: a list of pairs, for the owner of the subject alone.
    mistakes TEXT NOT NULL
) STRICT;
CREATE INDEX scores_by_rank ON scores (score_table, assisted, unwon, figure, time_ms, entry);
CREATE INDEX scores_by_game ON scores (game);

CREATE TABLE reports (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    reporter TEXT NOT NULL,
    reason TEXT NOT NULL,
    created INTEGER NOT NULL,
    PRIMARY KEY (entry, reporter)
) STRICT, WITHOUT ROWID;

-- The terms of each listed entry. Its rowid is minus the entry's position, so the newest is found first.
CREATE VIRTUAL TABLE search USING fts5 (terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
CREATE TRIGGER forget_terms_of_removed AFTER DELETE ON entries WHEN old.position IS NOT NULL BEGIN
    DELETE FROM search WHERE rowid = -old.position;
END;
CREATE TRIGGER forget_terms_of_unlisted AFTER UPDATE OF position ON entries WHEN old.position IS NOT NULL BEGIN
    DELETE FROM search WHERE rowid = -old.position;
END;
