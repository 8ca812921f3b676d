package eval

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"
	"time"

	"koi/game"
	"koi/internal/sim"
	"koi/internal/tracker"
	"koi/stream"
)

const (
	// second is in frames.
	second = 30
	// patience is how long players wait for a move to appear: longer than koi holds any.
	patience = 5 * second
)

// players move the pieces of a simulated rig in front of a follower.
type players struct {
	dice     *rand.Rand
	rig      *sim.Rig
	follower *tracker.Follower
	// light scales the picture's brightness.
	light  float64
	lit    *image.YCbCr
	frames int
	err    error
}

// choose picks a legal move, favouring the rare kinds.
func (p *players) choose(position *game.Position) game.Move {
	moves := slices.DeleteFunc(position.Moves(), func(m game.Move) bool { return m.Promotion != 0 && m.Promotion != game.Queen })
	p.dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	for _, m := range moves {
		_, castles := position.CastlingRook(m)
		if victim, _ := position.Victim(m); castles || victim != m.To || m.Promotion != 0 {
			return m
		}
	}
	return moves[0]
}

// play makes a move in one of the ways that people do, and names the way.
func (p *players) play(position *game.Position, m game.Move) string {
	board := position.Board()
	rook, castles := position.CastlingRook(m)
	victim, captures := position.Victim(m)
	habit, pause := "plainly", 0
	switch roll := p.dice.IntN(10); {
	case castles && roll < 5:
		habit = "rook first"
		p.carry(rook, 0)
		p.wait(p.dice.IntN(second))
	// With its victim gone, the rig would take a pawn's capture on that rank for en passant.
	case captures && roll < 4 && (board[m.From].Kind() != game.Pawn || m.To.Rank()%3 != 2):
		habit = "victim first"
		board[victim] = 0
		p.rig.Arrange(board)
		p.wait(p.dice.IntN(second))
	case roll < 3:
		habit, pause = "with the hand at rest on the way", second/3+p.dice.IntN(2*second)
	case roll == 3:
		habit = "after lifting the piece and putting it back"
		board[m.From] = 0
		p.rig.Arrange(board)
		p.wait(second / 2)
		p.rig.Arrange(position.Board())
		p.wait(second / 3)
	case roll == 4:
		habit = "as the light changes"
		p.light = 0.65 + 0.55*p.dice.Float64()
	}
	p.carry(m, pause)
	return habit
}

// carry has the hand make a move, and freezes it once on the way for a number of frames.
func (p *players) carry(m game.Move, pause int) {
	p.err = cmp.Or(p.err, p.rig.Move(m.From, m.To, m.Promotion))
	pauseAt := p.dice.IntN(3 * second / 2)
	for i, busy := 0, true; busy; i++ {
		frame := p.rig.Step()
		if p.show(frame); i == pauseAt {
			for range pause {
				p.show(frame)
			}
		}
		_, busy, _ = p.rig.State()
	}
}

func (p *players) wait(frames int) {
	for range frames {
		p.show(p.rig.Step())
	}
}

func (p *players) show(frame stream.Frame) {
	if p.light != 1 {
		p.lit = relit(p.lit, frame.Image, p.light, 0)
		frame.Image = p.lit
	}
	frame.Index, frame.Time = p.frames, time.Duration(p.frames)*time.Second/second
	p.frames++
	p.err = cmp.Or(p.err, p.follower.Step(frame))
}
