-- The setting 'panel' is JSON: where the robot believes each piece to stand, and the carry that it has begun.
ALTER TABLE games ADD COLUMN script TEXT NOT NULL DEFAULT ''; -- the moves to replay, in UCI, with spaces between
