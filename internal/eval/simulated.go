// Package eval measures the tracker: on real footage, on harder cases derived from it, and on simulated play.
package eval

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"koi/game"
	"koi/internal/sim"
	"koi/internal/tracker"
)

// Tally counts how a run went.
type Tally struct {
	// Plies were played, and Right of them were recorded unaided.
	Plies, Right int
	// Wrong counts committed moves that were not played, even if they were retracted later.
	Wrong int
	// Flags counts the times that the tracker asked for help.
	Flags int
	// Faults describes each wrong or missed move.
	Faults []string
}

// Add sums two tallies.
func (t *Tally) Add(other Tally) {
	t.Plies, t.Right, t.Wrong, t.Flags = t.Plies+other.Plies, t.Right+other.Right, t.Wrong+other.Wrong, t.Flags+other.Flags
	t.Faults = append(t.Faults, other.Faults...)
}

// Simulate has clumsy players make random moves on the rig of a seed, and
// tracks them from the pixels. After a miss the owner puts the game right.
func Simulate(seed uint64, plies int) (Tally, error) {
	look := sim.RandomLook(seed)
	look.Width, look.Height = 480, 400 // small, since drawing is most of the cost
	p := &players{dice: rand.New(rand.NewPCG(seed, 7)), rig: sim.New(look, game.Start().Board(), seed), light: 1}
	var err error
	if p.follower, err = tracker.NewFollower(game.Start(), nil, tracker.Options{}); err != nil {
		return Tally{}, err
	}
	defer p.follower.Close()
	p.wait(second / 2)

	var tally Tally
	for g := game.New(game.Start()); tally.Plies < plies && !g.Outcome().Over() && p.err == nil; {
		m, before := p.choose(g.Position()), g
		g, _ = g.Play(m)
		habit := p.play(before.Position(), m)
		for frames := 0; frames < patience && p.follower.Game.Position().Board() == before.Position().Board(); frames++ {
			p.wait(1)
		}
		tally.Plies++
		got := movesOf(p.follower.Game)
		if slices.Equal(got, movesOf(g)) && len(p.follower.Retracted) == 0 {
			tally.Right++
			continue
		}
		fault := "missed"
		if slices.Equal(got, movesOf(before)) && len(p.follower.Retracted) == 0 {
			tally.Flags++
		} else {
			tally.Wrong++
			fault = fmt.Sprintf("WRONG: %v, retracted %v, for", got[max(len(got)-2, 0):], p.follower.Retracted)
		}
		tally.Faults = append(tally.Faults, fmt.Sprintf("seed %d, ply %d, frame %d, %s: %s %s", seed, tally.Plies, p.frames, habit, fault, m))
		p.follower.Retracted = nil
		p.follower.Overrule(g)
		p.wait(second)
	}
	return tally, p.err
}

func movesOf(g game.Game) (moves []game.Move) {
	for _, ply := range g.Segments()[0].Plies {
		moves = append(moves, ply.Move)
	}
	return moves
}
