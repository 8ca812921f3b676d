package eval

import (
	"math"
	"slices"
	"time"

	"koi/game"
	"koi/internal/sim"
)

// habit is one of the ways that people make a move. play reports false, having done nothing, if the move does not lend itself to it.
type habit struct {
	name   string
	weight int
	play   func(p *players, m game.Move) bool
}

var habits = []habit{
	{"plainly", 20, func(p *players, m game.Move) bool { p.play(m, sim.Way{}); return true }},
	{"slid", 6, func(p *players, m game.Move) bool { p.play(m, sim.Way{Slide: true}); return true }},
	{"put down off centre", 4, func(p *players, m game.Move) bool { p.play(m, sim.Way{Off: p.offset(0.15, 0.25)}); return true }},
	{"held on another square first", 10, (*players).hesitate},
	{"with the picture frozen on the way", 6, (*players).freeze},
	{"after hovering", 5, (*players).hover},
	{"after lifting a piece and putting it back", 6, (*players).putBack},
	{"after pushing a piece off centre and back", 3, (*players).push},
	{"victim first", 25, (*players).victimFirst},
	{"castling with a pause", 200, (*players).castleSlowly},
	{"with the reply at once", 6, (*players).hurry},
	{"beside a resting arm", 5, (*players).restArm},
	{"under a shadow", 4, (*players).shade},
	{"as the light changes", 4, (*players).relight},
	{"after the board is nudged", 1, (*players).nudge},
	{"after an illegal move", 2, (*players).blunder},
	{"then taken back", 2, (*players).takeBack},
}

// move plays the next move, and perhaps its reply, and names the way.
func (p *players) move() string {
	m, total := p.choose(), 0
	for _, h := range habits {
		total += h.weight
	}
	for {
		roll := p.dice.IntN(total)
		for _, h := range habits {
			if roll -= h.weight; roll < 0 {
				if h.play(p, m) {
					return h.name
				}
				break
			}
		}
	}
}

func (p *players) offset(least, most float64) [2]float64 {
	sin, cos := math.Sincos(p.between(0, 2*math.Pi))
	length := p.between(least, most)
	return [2]float64{length * cos, length * sin}
}

// hesitate holds the piece where it would be another legal move.
func (p *players) hesitate(m game.Move) bool {
	position := p.game.Position()
	other, ok := p.square(func(s game.Square) bool {
		return s != m.To && position.Board()[s] == 0 && slices.Contains(position.Moves(), game.Move{From: m.From, To: s})
	})
	if ok {
		p.play(m, sim.Way{Slide: p.dice.IntN(2) == 0, Via: []game.Square{other}, Dwell: p.seconds(0.3, 2.5)})
	}
	return ok
}

// freeze stands for a hand that is perfectly still, at any point of its way.
func (p *players) freeze(m game.Move) bool {
	p.begin(m, sim.Way{})
	p.wait(p.seconds(0, 1.5))
	for picture, end := p.shoot(), p.now+p.seconds(0.3, 2.3); p.now < end; {
		p.show(picture)
	}
	p.finish()
	return true
}

func (p *players) hover(m game.Move) bool {
	p.check(p.rig.Hover(game.Square(p.dice.IntN(64)), p.game.Position().Turn(), p.seconds(0.3, 2.5)))
	p.play(m, sim.Way{})
	return true
}

func (p *players) putBack(m game.Move) bool {
	position := p.game.Position()
	s, _ := p.square(func(s game.Square) bool { return position.Board()[s].Color() == position.Turn() })
	p.carry(s, s, sim.Way{Slide: p.dice.IntN(2) == 0, Via: []game.Square{s}, Dwell: p.seconds(0.1, 1.5)})
	p.wait(p.seconds(0, 0.6))
	p.play(m, sim.Way{})
	return true
}

func (p *players) push(m game.Move) bool {
	position := p.game.Position()
	s, _ := p.square(func(s game.Square) bool { return position.Board()[s].Color() == position.Turn() })
	p.mayFlag = true
	p.carry(s, s, sim.Way{Slide: true, Off: p.offset(0.25, 0.4)})
	p.wait(p.seconds(0.5, 3))
	p.carry(s, s, sim.Way{Slide: true})
	p.play(m, sim.Way{})
	return true
}

func (p *players) victimFirst(m game.Move) bool {
	victim, captures := p.game.Position().Victim(m)
	if !captures || m.Promotion != 0 {
		return false
	}
	p.check(p.rig.TakeOff(victim))
	p.finish()
	p.wait(p.seconds(0, 1))
	p.record(m)
	p.carry(m.From, m.To, sim.Way{})
	return true
}

func (p *players) castleSlowly(king game.Move) bool {
	rook, castles := p.game.Position().CastlingRook(king)
	if !castles {
		return false
	}
	first, second := king, rook
	if p.dice.IntN(2) == 0 {
		first, second = rook, king
	}
	p.carry(first.From, first.To, sim.Way{})
	p.wait(p.seconds(0, 1))
	p.record(king)
	p.carry(second.From, second.To, sim.Way{})
	return true
}

func (p *players) hurry(m game.Move) bool {
	p.rig.Hurry(true)
	if p.begin(m, sim.Way{}); !p.game.Outcome().Over() {
		p.begin(p.choose(), sim.Way{})
	}
	p.finish()
	p.rig.Hurry(false)
	return true
}

// restArm lays an arm over the board's edge, three squares or more from the move, until koi has the move.
func (p *players) restArm(m game.Move) bool {
	apart := func(a, b game.Square) int {
		return max(a.File()-b.File(), b.File()-a.File(), a.Rank()-b.Rank(), b.Rank()-a.Rank())
	}
	s, ok := p.square(func(s game.Square) bool {
		return min(s.File(), s.Rank(), 7-s.File(), 7-s.Rank()) == 1 && min(apart(s, m.From), apart(s, m.To)) > 3
	})
	if !ok || !simple(p.game.Position(), m) {
		return false
	}
	p.check(p.rig.RestArm(s))
	p.wait(p.seconds(1, 2))
	p.play(m, sim.Way{})
	p.tidy = func() {
		p.rig.LiftArm()
		p.wait(time.Second)
	}
	return true
}

func (p *players) shade(m game.Move) bool {
	p.check(p.rig.Shade(game.Square(p.dice.IntN(64)), p.between(0.15, 0.45)))
	p.wait(p.seconds(0, 2))
	p.play(m, sim.Way{})
	p.tidy = func() {
		p.rig.Unshade()
		p.wait(p.seconds(0, 2))
	}
	return true
}

func (p *players) relight(m game.Move) bool {
	if p.light == 1 {
		p.light, p.warmth = p.between(0.65, 1.2), p.between(-1, 1)
	} else {
		p.light = 1
	}
	p.wait(p.seconds(0, 1))
	p.play(m, sim.Way{})
	return true
}

// nudge pushes the board, and back again next time, so that it stays in the picture.
func (p *players) nudge(m game.Move) bool {
	if p.nudged == ([3]float64{}) {
		by := p.offset(0.1, 0.5)
		p.nudged = [3]float64{by[0], by[1], p.between(-5, 5)}
		p.rig.Shift(by, p.nudged[2])
	} else {
		p.rig.Shift([2]float64{-p.nudged[0], -p.nudged[1]}, -p.nudged[2])
		p.nudged = [3]float64{}
	}
	p.wait(p.seconds(0.3, 1))
	p.play(m, sim.Way{})
	return true
}

// blunder leaves the piece where no move, or takeback, could have put it, and then puts it back.
func (p *players) blunder(m game.Move) bool {
	position := p.game.Position()
	last, _ := p.game.Last()
	wrong, _ := p.square(func(s game.Square) bool {
		return position.Board()[s] == 0 && !slices.ContainsFunc(position.Moves(), func(legal game.Move) bool { return legal.From == m.From && legal.To == s })
	})
	if last.Move.To == m.From {
		return false
	}
	p.mayFlag = true
	p.carry(m.From, wrong, sim.Way{})
	p.wait(p.seconds(0.5, 5))
	p.carry(wrong, m.From, sim.Way{})
	p.play(m, sim.Way{})
	return true
}

// takeBack makes a move, takes it back on the board, and makes another.
func (p *players) takeBack(m game.Move) bool {
	before := p.game
	if _, captures := before.Position().Victim(m); captures || !simple(before.Position(), m) {
		return false
	}
	p.play(m, sim.Way{})
	p.waitForKoi()
	p.game, p.mayRetract = before, []game.Move{m}
	p.carry(m.To, m.From, sim.Way{})
	p.waitForKoi()
	p.play(p.choose(), sim.Way{})
	return true
}
