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
