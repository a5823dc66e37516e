-- One row, by which a database that has been lost or put back is known.
CREATE TABLE custody (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    -- How often a bot has started on it. The lock file has the same number, or a higher one if an
    -- older file has taken the database's place.
    starts INTEGER NOT NULL,
    -- Whether the latest game that the bot deleted was the last one left.
    emptied INTEGER NOT NULL
) STRICT;

INSERT INTO custody VALUES (1, 0, 0);

-- The games that were open in a restored copy, and have yet to be given fresh luck.
CREATE TABLE restored (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE
) STRICT;

-- The reduced copy of each image that lies under a map. A file's text has its image's name.
CREATE TABLE images (
    name TEXT PRIMARY KEY,
    -- Both are null for an image from a terminal, and the author once they are forgotten.
    server INTEGER,
    author INTEGER,
    -- Null while an upload names it. After that, when next to see whether a game still needs it.
    due INTEGER,
    -- The original's size in pixels.
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    file BLOB NOT NULL
) STRICT;

CREATE INDEX images_by_server ON images (server, author);
CREATE INDEX images_by_due ON images (due) WHERE due IS NOT NULL;

-- What is said of each uploaded scenario to someone who is choosing a game. One that was uploaded
-- under format 1 gets its row when a lobby is next opened for it.
CREATE TABLE summaries (
    server INTEGER NOT NULL,
    genre INTEGER NOT NULL,
    id TEXT NOT NULL,
    summary BLOB NOT NULL,
    PRIMARY KEY (server, genre, id),
    FOREIGN KEY (server, genre, id) REFERENCES uploads ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Whether a game is a map campaign, which /campaign must find among all of a server's.
ALTER TABLE games ADD COLUMN is_map INTEGER NOT NULL DEFAULT 0;

CREATE INDEX maps_by_server ON games (server) WHERE is_map;
