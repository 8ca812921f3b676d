package main

import (
	"context"
	"slices"
	"time"

	"koi/game"
	"koi/game/engine"
	"koi/game/internal/motif"
	"koi/game/internal/tactic"
)

// standard is how hard a puzzle is examined.
type standard struct {
	depth int
	// A move wins clearly from won centipawns up, and does not win up to level.
	won, level int
}

// Verifying asks for wider margins than checking, so that little of the deep search goes on borderline cases.
// At 100 centipawns Stockfish wins half of its games against itself.
var (
	screening = standard{depth: 4, won: 230, level: 110}
	verifying = standard{depth: 10, won: 270, level: 80}
	checking  = standard{depth: 14, won: 250, level: 100}
)

func (s standard) wins(score engine.Score) bool { return centipawns(score) >= s.won }

func (s standard) mayWin(score engine.Score) bool { return centipawns(score) > s.level }

// centipawns counts a mate as more than any material.
func centipawns(s engine.Score) int {
	const mate = 100_000
	if s.Mate != 0 {
		return mate * max(-1, min(s.Mate, 1))
	}
	return s.Centipawns
}

const (
	// mostMoves is as many as the solver is asked for. A longer line needs a deeper search than these.
	mostMoves = 4
	// plainGain, in pawns, is the least that anyone sees as a win: a rook for a minor piece.
	plainGain = 2
	// unhurried is never reached, so that depth alone ends a search and a run can be repeated.
	unhurried = 10 * time.Minute
)

// flaw is why a position is no puzzle.
type flaw string

func (f flaw) Error() string { return string(f) }

const (
	alreadyWon flaw = "it was won before the lead"
	notWon     flaw = "the best move does not win clearly"
	twoWins    flaw = "a second move may win"
	noChoice   flaw = "the first move is forced"
	otherMove  flaw = "another move is best"
	unclear    flaw = "the line does not end in a plain gain"
	recapture  flaw = "it only takes back"
)

type analyst struct{ *engine.Engine }

// lines sees only the position, as the solver does, and not the game that led to it.
func (a analyst) lines(p *game.Position, depth, count int, among ...game.Move) ([]engine.Line, error) {
	return a.Analyse(context.Background(), game.New(p), engine.Search{Time: unhurried, Depth: depth, Lines: count, Among: among})
}

// only returns the one winning line from p. Moves that mate at once count as one, since any of them solves.
func (a analyst) only(p *game.Position, s standard) (engine.Line, error) {
	if game.New(p).Outcome().Over() {
		return engine.Line{}, notWon
	}
	var lines []engine.Line
	var err error
	if mates := motif.Mates(p); len(mates) == 0 {
		lines, err = a.lines(p, s.depth, 2)
	} else {
		if rest := slices.DeleteFunc(p.Moves(), func(m game.Move) bool { return slices.Contains(mates, m) }); len(rest) > 0 {
			lines, err = a.lines(p, s.depth, 1, rest...)
		}
		lines = slices.Insert(lines, 0, engine.Line{Score: engine.Score{Mate: 1}, Moves: mates[:1]})
	}
	switch {
	case err != nil:
		return engine.Line{}, err
	case !s.wins(lines[0].Score):
		return engine.Line{}, notWon
	case len(lines) > 1 && s.mayWin(lines[1].Score):
		return engine.Line{}, twoWins
	}
	return lines[0], nil
}

// openBefore fails if the solver was winning whatever the lead.
func (a analyst) openBefore(t tactic.Tactic, s standard) error {
	lines, err := a.lines(t.Positions[0], s.depth, 1)
	if err == nil && -centipawns(lines[0].Score) >= s.won {
		return alreadyWon
	}
	return err
}

// solve follows the only winning line from the lead, against the best defence, to mate or a plain gain.
func (a analyst) solve(t tactic.Tactic, s standard) (tactic.Tactic, error) {
	if len(t.End().Moves()) == 1 {
		return t, noChoice
	}
	for range mostMoves {
		line, err := a.only(t.End(), s)
		if err != nil {
			return t, err
		}
		solved := t.Then(line.Moves[0])
		switch {
		case motif.Mated(solved.End()):
			return solved, nil
		case line.Score.Mate == 0 && gained(t, line.Moves):
			if _, took := t.Positions[0].Victim(t.Moves[0]); took && len(t.Moves) == 1 {
				return t, recapture
			}
			return solved, nil
		case len(line.Moves) < 2:
			return t, unclear
		}
		t = solved.Then(line.Moves[1])
	}
	return t, unclear
}

// gained reports that the line's first move takes or promotes, and that after each of the next two replies the solver
// is ahead, and plainly better off than before the lead.
func gained(t tactic.Tactic, line []game.Move) bool {
	if _, takes := t.End().Victim(line[0]); !takes && line[0].Promotion == 0 {
		return false
	}
	solver, on := t.End().Turn(), t.Then(line...)
	least := max(motif.Balance(t.Positions[0], solver)+plainGain, 1)
	for _, plies := range []int{2, 4} {
		if motif.Balance(on.Positions[min(len(t.Moves)+plies, len(on.Moves))], solver) < least {
			return false
		}
	}
	return true
}

// confirm fails unless each of the solver's moves is the only one that wins.
func (a analyst) confirm(t tactic.Tactic, s standard) error {
	for i := 1; i < len(t.Moves); i += 2 {
		line, err := a.only(t.Positions[i], s)
		if err != nil {
			return err
		}
		if line.Moves[0] != t.Moves[i] && !motif.Mated(t.Positions[i+1]) {
			return otherMove
		}
	}
	return a.openBefore(t, s)
}
