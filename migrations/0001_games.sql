-- Blobs named record, story, errand, settings and kit are MessagePack with field names, compressed
-- with LZ4. docs/storage.md describes them.

-- Each game's own copy of its scenario. Games that use the same text share a row.
CREATE TABLE scenarios (
    hash BLOB PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    realm INTEGER NOT NULL,
    server INTEGER,
    scenario BLOB NOT NULL REFERENCES scenarios,
    opened INTEGER NOT NULL,
    -- When it ended, or null.
    ended INTEGER,
    -- When it next needs attention, by a clock that stops while the bot is down, or null.
    wake INTEGER,
    version INTEGER NOT NULL,
    record BLOB NOT NULL
) STRICT;

CREATE INDEX games_by_wake ON games (realm, wake) WHERE wake IS NOT NULL;
CREATE INDEX games_by_server ON games (server, opened);
CREATE INDEX games_by_scenario ON games (scenario);

CREATE TRIGGER games_change_in_turn BEFORE UPDATE OF record ON games
WHEN NEW.version != OLD.version + 1
BEGIN
    SELECT RAISE(ABORT, 'another program has changed this game');
END;

-- A row for each step. The id is the game's id times 2^24 plus the step's number, and a game's
-- last row holds its snapshot. The id is not the primary key, so that new rows go at the table's
-- end, where many games' steps share a page.
CREATE TABLE history (
    id INTEGER NOT NULL UNIQUE,
    state BLOB NOT NULL,
    story BLOB NOT NULL
) STRICT;

-- Who has a part in each game that has not ended.
CREATE TABLE members (
    user INTEGER NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (user, game)
) STRICT, WITHOUT ROWID;

CREATE INDEX members_by_game ON members (game);

-- Campaigns take their ids from the same stock as games.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    opened INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    -- The game whose result it is waiting for, or null.
    battle INTEGER REFERENCES games,
    -- Its players and results.
    ledger BLOB NOT NULL,
    -- Its own copy of its file and of each battle's scenario.
    papers BLOB NOT NULL
) STRICT;

CREATE INDEX campaigns_by_server ON campaigns (server, finished, opened);
CREATE INDEX campaigns_by_battle ON campaigns (battle) WHERE battle IS NOT NULL;

-- Where a game's messages are.
CREATE TABLE places (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    lobby INTEGER,
    thread INTEGER,
    table_message INTEGER,
    -- Whether the opener has been told that posts are being refused.
    warned INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX places_by_thread ON places (thread) WHERE thread IS NOT NULL;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    -- A user's id, or for a game's channel the bitwise complement of its id, or a channel's id
    -- with the sign bit set.
    lane INTEGER NOT NULL,
    -- Null for dice and cards that belong to no game.
    game INTEGER,
    -- Clients can see a nonce, so it must not count the posts that went before.
    nonce TEXT NOT NULL DEFAULT (hex(randomblob(12))),
    errand BLOB NOT NULL
) STRICT;

CREATE INDEX outbox_by_lane ON outbox (lane);

-- The ids of buttons that are too long to travel in one.
CREATE TABLE controls (
    hash TEXT PRIMARY KEY,
    id TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    dm_channel INTEGER,
    settings BLOB
) STRICT;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings BLOB NOT NULL
) STRICT;

-- The servers that the bot has been removed from, and when, by the clock of games.wake.
CREATE TABLE departures (
    server INTEGER PRIMARY KEY,
    since INTEGER NOT NULL
) STRICT;

-- Each channel's deck, and its latest rolls' interactions.
CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    -- The server that it is in or, for a DM, the user that it is with.
    server INTEGER,
    user INTEGER,
    kit BLOB NOT NULL
) STRICT;

-- One row: when the bot was last known to be up, and how long it has been down in all.
CREATE TABLE uptime (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    pulse INTEGER NOT NULL,
    down INTEGER NOT NULL
) STRICT;

-- The files that a server's members have uploaded. A game copies its scenario, so these can change.
CREATE TABLE uploads (
    server INTEGER NOT NULL,
    -- 0 for a scenario.
    genre INTEGER NOT NULL,
    id TEXT NOT NULL,
    title TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    author INTEGER NOT NULL,
    author_name TEXT NOT NULL,
    -- Whether others may export it.
    shared INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (server, genre, id)
) STRICT;

CREATE TABLE warbands (
    user INTEGER NOT NULL,
    id TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (user, id)
) STRICT;
