CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- The newest row is in use.
CREATE TABLE calibrations (
    id      INTEGER PRIMARY KEY,
    corners TEXT NOT NULL, -- JSON: [x, y] at a1, h1, h8 and a8
    width   INTEGER NOT NULL, -- of the picture that the corners were set on
    height  INTEGER NOT NULL
) STRICT;

-- The newest row is the game on the board. Times are Unix milliseconds.
CREATE TABLE games (
    id           INTEGER PRIMARY KEY,
    started_at   INTEGER NOT NULL,
    engine_plays TEXT NOT NULL CHECK (engine_plays IN ('none', 'white', 'black')),
    reply        TEXT NOT NULL -- the engine's move that is yet to be made, in UCI, or ''
) STRICT;

CREATE TABLE segments (
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    segment INTEGER NOT NULL,
    fen     TEXT NOT NULL,
    PRIMARY KEY (game, segment)
) STRICT;

CREATE TABLE moves (
    game      INTEGER NOT NULL,
    segment   INTEGER NOT NULL,
    ply       INTEGER NOT NULL,
    uci       TEXT NOT NULL,
    played_at INTEGER NOT NULL,
    PRIMARY KEY (game, segment, ply),
    FOREIGN KEY (game, segment) REFERENCES segments ON DELETE CASCADE
) STRICT;
