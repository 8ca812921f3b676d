// Package coach grades moves and explains them in plain words. It is given the engine's analysis and never calls an engine.
package coach

import (
	"math"

	"koi/game/engine"
)

// Grade is how a move compares with the best one.
type Grade string

// The grades, best first.
const (
	Best       Grade = "best"
	Good       Grade = "good"
	Inaccuracy Grade = "inaccuracy"
	Mistake    Grade = "mistake"
	Blunder    Grade = "blunder"
)

// These are Lichess's figures, so that a player gets the same grades here as there.
const (
	// winSlope fits the share of games won to the score in centipawns.
	winSlope = 0.00368208
	// A move that loses so many points of WinChance earns the grade.
	inaccuracyDrop, mistakeDrop, blunderDrop = 5, 10, 15
	// Beyond these centipawns the game was decided, and then all but over, so a mate matters less.
	decided, allButOver = 700, 999
)

// WinChance is from 0 to 100, for the side whose score it is.
func WinChance(s engine.Score) float64 {
	switch {
	case s.Mate > 0:
		return 100
	case s.Mate < 0:
		return 0
	}
	return 100 / (1 + math.Exp(-winSlope*float64(s.Centipawns)))
}

// Compare grades a move by its score and the best move's. Both are from the mover's side, as two lines of one
// analysis give them. The move is Best only if it scores no worse.
func Compare(best, played engine.Score) Grade {
	switch {
	case rank(played) >= rank(best):
		return Best
	case best.Mate > 0 && played.Mate < 0:
		return Blunder
	case best.Mate > 0 && played.Mate == 0:
		return mateFault(played.Centipawns)
	case best.Mate == 0 && played.Mate < 0:
		return mateFault(-best.Centipawns)
	}
	switch drop := WinChance(best) - WinChance(played); {
	case drop >= blunderDrop:
		return Blunder
	case drop >= mistakeDrop:
		return Mistake
	case drop >= inaccuracyDrop:
		return Inaccuracy
	}
	return Good
}

// rank puts scores in order, with the quickest mate on top.
func rank(s engine.Score) int {
	const beyondCentipawns = 1 << 30
	switch {
	case s.Mate > 0:
		return beyondCentipawns - s.Mate
	case s.Mate < 0:
		return -beyondCentipawns - s.Mate
	}
	return s.Centipawns
}

// mateFault grades losing or allowing a forced mate, by the lead that the stronger side has without it.
func mateFault(lead int) Grade {
	switch {
	case lead > allButOver:
		return Inaccuracy
	case lead > decided:
		return Mistake
	}
	return Blunder
}

// forMover turns the score of the position after a move into the score of that move. With no line, the move drew.
func forMover(after *engine.Line) engine.Score {
	switch {
	case after == nil:
		return engine.Score{}
	case after.Score.Mate < 0:
		return engine.Score{Mate: 1 - after.Score.Mate} // the move itself is one of the mate's
	}
	return engine.Score{Centipawns: -after.Score.Centipawns, Mate: -after.Score.Mate}
}
