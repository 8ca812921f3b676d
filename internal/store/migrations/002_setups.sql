-- The setting 'setup' is the id of the one in use.
CREATE TABLE setups (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL UNIQUE,
    camera      TEXT NOT NULL DEFAULT '', -- a source, or '' if none was chosen
    sensitivity TEXT NOT NULL DEFAULT 'normal',
    stage       TEXT NOT NULL DEFAULT 'camera', -- of the first start's guide
    calibration TEXT NOT NULL DEFAULT 'null' -- JSON: the corners at a1, h1, h8 and a8, and the size of their picture
) STRICT;

INSERT INTO setups (id, name) VALUES (1, 'My board');
INSERT INTO settings VALUES ('setup', '1');
UPDATE setups SET stage = 'done',
    calibration = json_object('corners', json(c.corners), 'size', json_object('X', c.width, 'Y', c.height))
    FROM (SELECT * FROM calibrations ORDER BY id DESC LIMIT 1) AS c;
DROP TABLE calibrations;

-- What one confirmed position taught, oldest number first. It holds no picture.
CREATE TABLE lessons (
    setup   INTEGER NOT NULL REFERENCES setups ON DELETE CASCADE,
    model   TEXT NOT NULL, -- the classifier whose features the traits are
    number  INTEGER NOT NULL,
    board   TEXT NOT NULL, -- a FEN's first field
    doubted INTEGER NOT NULL, -- a bit for each square that was hidden, or later corrected
    traits  BLOB NOT NULL,
    PRIMARY KEY (setup, model, number)
) STRICT;

-- Who won a game that the players ended: 'white', 'black', 'none' for a draw, or '' if they did not end it.
ALTER TABLE games ADD COLUMN ended TEXT NOT NULL DEFAULT '';
