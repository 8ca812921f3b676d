package eval

import (
	"slices"
	"time"

	"koi/game"
	"koi/internal/tracker"
	"koi/robot"
)

// prompt is how soon after the last piece is down, or the hand has gone, a reading counts as right.
const prompt = time.Second

// await accepts the first reading with a verdict, if it comes within a time of the hand's going and leaves the game as wanted.
func (g *gantry) await(verdict tracker.Verdict, want game.Game, within time.Duration) bool {
	board := want.Position().Board()
	for waited := time.Duration(0); waited < within; {
		r := g.step(usualSkip)
		if r != nil && r.Verdict == verdict && r.Leaves().Position().Board() == board {
			g.Accept(r.ID, board)
			return true
		} else if r != nil && r.Verdict == tracker.Moved {
			g.fault("WRONG: %v, back %d", r.Moves, r.Back)
			break
		}
		if _, busy, _ := g.rig.State(); !busy {
			waited += (usualSkip + 1) * time.Second / framesPerSecond
		}
	}
	g.finishHand()
	g.Overrule(board)
	g.Expect(tracker.Expectation{Kind: tracker.AnyMove, Game: want})
	for range framesPerSecond / 3 {
		g.step(usualSkip)
	}
	return false
}

func (g *gantry) reach(want game.Game, within time.Duration) bool {
	g.Expect(tracker.Expectation{Kind: tracker.ReachLayout, Game: want})
	return g.await(tracker.Matches, want, within)
}

// play has the hand play White and the robot Black. Both like to capture and castle.
func (g *gantry) play(plies int) {
	now := game.New(game.Start())
	for ply := 0; ply < plies && !now.Outcome().Over(); ply++ {
		m := g.choose(now.Position())
		next, _ := now.Play(m) // it is legal
		if ply%2 == 0 {
			g.Expect(tracker.Expectation{Kind: tracker.AnyMove, Game: now})
			g.step(usualSkip)
			g.do(g.rig.MoveBurying(m.From, m.To, 0, g.pick(robot.Slot(0), false)))
			g.score(&g.People, g.await(tracker.Moved, next, prompt), "the hand's %s was not read in time", m)
			g.finishHand()
		} else {
			g.Expect(tracker.Expectation{})
			g.clearSurvey(g.truth())
			g.reply(now.Position(), m)
			g.Expect(tracker.Expectation{Kind: tracker.ThisMove, Game: now, Move: m})
			g.score(&g.Replies, g.await(tracker.Moved, next, prompt), "the robot's %s was not read in time", m)
		}
		now = next
	}
	g.Expect(tracker.Expectation{})
	g.reset()
	g.clearSurvey(g.truth())
	g.score(&g.Resets, g.reach(game.New(game.Start()), prompt), "the reset was not read in time")
}

// reset takes each piece that is out of place to the ring, and then home.
func (g *gantry) reset() {
	start := game.Start().Board()
	carry := func(from, to robot.Place) {
		g.shove(g.route(from, to))
		g.step(usualSkip)
	}
	for s, want := range start {
		if piece := g.rig.Panel()[s]; piece != 0 && piece != want {
			carry(robot.Place(s), g.pick(robot.Slot(0), false))
		}
	}
	for s, want := range start {
		panel := g.rig.Panel()
		if slot := slices.Index(panel[64:], want); panel[s] != want && slot >= 0 {
			carry(robot.Slot(slot), robot.Place(s))
		}
	}
	g.rig.Arrange(start) // for a pawn that was promoted
}

func castles(p *game.Position, m game.Move) bool {
	return p.Board()[m.From].Kind() == game.King && (m.To-m.From == 2 || m.From-m.To == 2)
}

func (g *gantry) choose(p *game.Position) game.Move {
	moves := slices.DeleteFunc(p.Moves(), func(m game.Move) bool { return m.Promotion != 0 && len(p.Moves()) > 4 })
	liked := slices.DeleteFunc(slices.Clone(moves), func(m game.Move) bool {
		_, captures := p.Victim(m)
		return !captures && !castles(p, m)
	})
	if len(liked) > 0 && g.dice.IntN(4) > 0 {
		moves = liked
	}
	return moves[g.dice.IntN(len(moves))]
}

// reply makes a move by the magnet, with a survey after each carry.
func (g *gantry) reply(p *game.Position, m game.Move) {
	carry := func(from game.Square, to robot.Place) {
		g.carry(g.route(robot.Place(from), to))
		g.clearSurvey(g.truth())
	}
	if victim, captures := p.Victim(m); captures {
		carry(victim, g.pick(robot.Slot(0), false))
	}
	if carry(m.From, robot.Place(m.To)); castles(p, m) {
		corner := m.From + 3
		if m.To < m.From {
			corner = m.From - 4
		}
		carry(corner, robot.Place((m.From+m.To)/2))
	}
}
