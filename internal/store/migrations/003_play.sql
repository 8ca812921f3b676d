-- The setting 'profile' is the id of the one in use, and 'preferences' is JSON.
CREATE TABLE profiles (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE
) STRICT;

INSERT INTO profiles VALUES (1, 'Player');
INSERT INTO settings VALUES ('profile', '1');

-- The token of each role that has a link.
CREATE TABLE links (
    role  TEXT PRIMARY KEY,
    token TEXT NOT NULL
) STRICT;

INSERT INTO links SELECT 'owner', value FROM settings WHERE name = 'owner_token';
DELETE FROM settings WHERE name = 'owner_token';

-- away is the side whose moves are chosen off the board. ended may now be 'time': the side to move ran out.
ALTER TABLE games RENAME COLUMN engine_plays TO away;
ALTER TABLE games ADD COLUMN mode TEXT NOT NULL DEFAULT 'people';
ALTER TABLE games ADD COLUMN engine TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN level INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN white TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN white_profile INTEGER REFERENCES profiles ON DELETE SET NULL;
ALTER TABLE games ADD COLUMN black TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN black_profile INTEGER REFERENCES profiles ON DELETE SET NULL;
ALTER TABLE games ADD COLUMN initial_ms INTEGER NOT NULL DEFAULT 0; -- 0 for no clock
ALTER TABLE games ADD COLUMN increment_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN used_ms INTEGER NOT NULL DEFAULT 0; -- over the present move
ALTER TABLE games ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN score TEXT NOT NULL DEFAULT '*'; -- so that a list need not replay its games
UPDATE games SET mode = 'engine', engine = 'stockfish', level = 20 WHERE away != 'none';

ALTER TABLE moves ADD COLUMN spent_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE moves ADD COLUMN grade TEXT NOT NULL DEFAULT '';

-- A profile's go at a puzzle, whose position starts the game. The newest with a result holds the profile's standing.
CREATE TABLE attempts (
    id            INTEGER PRIMARY KEY,
    game          INTEGER UNIQUE REFERENCES games ON DELETE SET NULL,
    profile       INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    at            INTEGER NOT NULL,
    puzzle        TEXT NOT NULL,
    puzzle_rating INTEGER NOT NULL,
    lead          TEXT NOT NULL, -- UCI
    solution      TEXT NOT NULL, -- UCI, with spaces between
    themes        TEXT NOT NULL, -- with spaces between
    rated         INTEGER NOT NULL,
    begun         INTEGER NOT NULL,
    hinted        INTEGER NOT NULL,
    shown         INTEGER NOT NULL,
    result        TEXT NOT NULL, -- 'solved', 'hinted', 'failed', 'skipped', or '' while it is open
    change        INTEGER NOT NULL,
    rating        REAL NOT NULL,
    deviation     REAL NOT NULL,
    volatility    REAL NOT NULL,
    streak        INTEGER NOT NULL,
    best_streak   INTEGER NOT NULL
) STRICT;

CREATE INDEX attempts_by_profile ON attempts (profile);
