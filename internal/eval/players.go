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

// tick is the simulator's step.
const tick = time.Second / 30

// players move the pieces of a simulated rig in front of a follower.
type players struct {
	dice     *rand.Rand
	rig      *sim.Rig
	follower *tracker.Follower
	// game is what has really been played.
	game game.Game
	// mayFlag and mayRetract are set when the players do something that deserves a flag, or take a move back.
	mayFlag    bool
	mayRetract []game.Move
	// tidy, if set, is done once koi has the move.
	tidy func()
	// nudged is how far the board has been pushed, in files, ranks and degrees.
	nudged [3]float64

	// skip is how many of the simulator's frames the camera leaves out after each.
	skip int
	// light scales the picture's brightness, and warmth shifts its white balance.
	light, warmth float64
	lit           *image.YCbCr
	frames        int
	now           time.Duration
	err           error
}

func (p *players) check(err error) { p.err = cmp.Or(p.err, err) }

func (p *players) between(low, high float64) float64 { return low + (high-low)*p.dice.Float64() }

func (p *players) seconds(low, high float64) time.Duration {
	return time.Duration(p.between(low, high) * float64(time.Second))
}

// choose picks a legal move, favouring castling, en passant and promotion.
func (p *players) choose() game.Move {
	position := p.game.Position()
	moves := slices.DeleteFunc(position.Moves(), func(m game.Move) bool { return m.Promotion != 0 && m.Promotion != game.Queen })
	p.dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves[max(0, slices.IndexFunc(moves, func(m game.Move) bool { return !simple(position, m) }))]
}

// simple reports that a move is one piece going to a square, perhaps with a capture there.
func simple(position *game.Position, m game.Move) bool {
	_, castles := position.CastlingRook(m)
	victim, captures := position.Victim(m)
	return !castles && m.Promotion == 0 && (!captures || victim == m.To)
}

// square picks one that passes a test, if any does.
func (p *players) square(suits func(game.Square) bool) (game.Square, bool) {
	for _, s := range p.dice.Perm(64) {
		if suits(game.Square(s)) {
			return game.Square(s), true
		}
	}
	return 0, false
}

// begin gives the hand a move to play.
func (p *players) begin(m game.Move, way sim.Way) {
	p.check(p.rig.MoveBy(m.From, m.To, m.Promotion, way))
	p.record(m)
}

func (p *players) record(m game.Move) {
	var err error
	p.game, err = p.game.Play(m)
	p.check(err)
}

// finish shows the hand at work until it has gone.
func (p *players) finish() {
	for busy := true; busy && p.err == nil; _, busy, _ = p.rig.State() {
		p.show(p.shoot())
	}
}

func (p *players) play(m game.Move, way sim.Way) {
	p.begin(m, way)
	p.finish()
}

func (p *players) carry(from, to game.Square, way sim.Way) {
	p.check(p.rig.Carry(from, to, way))
	p.finish()
}

func (p *players) wait(d time.Duration) {
	for end := p.now + d; p.now < end; {
		p.show(p.shoot())
	}
}

// patience is how long players wait for a move to appear: longer than koi holds any.
const patience = 10 * time.Second

// waitForKoi waits until koi's game shows what the board does, or patience runs out.
func (p *players) waitForKoi() {
	for end := p.now + patience; p.now < end && p.follower.Game.Position().Board() != p.game.Position().Board(); {
		p.show(p.shoot())
	}
}

func (p *players) shoot() *image.YCbCr {
	p.rig.Skip(p.skip)
	picture := p.rig.Step().Image
	if p.light != 1 {
		p.lit = relit(p.lit, picture, p.light, p.warmth)
		return p.lit
	}
	return picture
}

func (p *players) show(picture *image.YCbCr) {
	p.check(p.follower.Step(stream.Frame{Image: picture, Index: p.frames, Time: p.now}))
	p.frames, p.now = p.frames+1, p.now+time.Duration(1+p.skip)*tick
}
