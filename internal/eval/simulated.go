// Package eval measures the tracker: on real footage, on harder cases derived from it, and on simulated play.
package eval

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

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
	// Held counts the simulated moves that were right, but came more than a second after the hand had gone.
	Held int
	// Faults describes each wrong or missed move.
	Faults []string
}

// Add sums two tallies.
func (t *Tally) Add(other Tally) {
	t.Plies, t.Right, t.Wrong, t.Flags = t.Plies+other.Plies, t.Right+other.Right, t.Wrong+other.Wrong, t.Flags+other.Flags
	t.Held, t.Faults = t.Held+other.Held, append(t.Faults, other.Faults...)
}

// lookOf is the rig of a seed: any board, at up to 40 degrees of tilt.
func lookOf(seed uint64, dice *rand.Rand) sim.Look {
	look := sim.RandomLook(seed)
	look.Width, look.Height = 480, 400 // small, since drawing is much of the cost
	look.TiltDegrees *= 4.0 / 3
	if dice.IntN(6) == 0 {
		look.BorderMM = 0
	}
	return look
}

// Simulate has clumsy players make random moves on the rig of a seed, and
// tracks them from the pixels. After a miss the owner puts the game right.
func Simulate(seed uint64, plies int, o tracker.Options) (Tally, error) {
	p := &players{dice: rand.New(rand.NewPCG(seed, 7)), game: game.New(game.Start()), light: 1}
	p.rig, p.skip = sim.New(lookOf(seed, p.dice), game.Start().Board(), seed), p.dice.IntN(2)
	var err error
	if p.follower, err = tracker.NewFollower(game.Start(), nil, o); err != nil {
		return Tally{}, err
	}
	defer p.follower.Close()
	p.wait(time.Second)

	var tally Tally
	for tally.Plies < plies && !p.game.Outcome().Over() && p.err == nil {
		p.follower.Flags, p.follower.Retracted, p.mayFlag, p.mayRetract, p.tidy = nil, nil, false, nil, func() {}
		before := len(movesOf(p.game))
		habit := p.move()
		left := p.now
		p.waitForKoi()
		held := p.now-left > time.Second
		got, want := movesOf(p.follower.Game), movesOf(p.game)
		p.tidy()

		turn, fault := Tally{Plies: len(want) - before}, ""
		retracted := slices.DeleteFunc(slices.Clone(p.follower.Retracted), func(m game.Move) bool { return slices.Contains(p.mayRetract, m) })
		switch right := slices.Equal(got, want); {
		case len(retracted) > 0 || len(got) < before || len(got) > len(want) || !slices.Equal(got, want[:len(got)]) && !slices.Equal(got[before:], p.mayRetract):
			turn.Wrong, fault = 1, fmt.Sprintf("WRONG: %v, retracted %v, for", got[min(before, len(got)):], retracted)
		case !right:
			turn.Flags, fault = 1, "missed"
		case len(p.follower.Flags) > 0 && !p.mayFlag:
			turn.Right, turn.Flags, fault = turn.Plies, 1, "flagged"
		default:
			turn.Right = turn.Plies
		}
		if held && turn.Right > 0 {
			turn.Held = 1
		}
		if fault != "" {
			turn.Faults = []string{fmt.Sprintf("seed %d, ply %d, frame %d, %s: %s %v%s", seed, len(want), p.frames, habit, fault, want[before:], lastFlag(p.follower.Flags))}
		}
		if tally.Add(turn); turn.Right == 0 {
			p.follower.Overrule(p.game)
			p.wait(2 * time.Second)
		}
	}
	return tally, p.err
}

func lastFlag(flags []tracker.Reading) string {
	if len(flags) == 0 {
		return ""
	}
	last := flags[len(flags)-1]
	return fmt.Sprintf(" (frame %d: %s %v)", last.Frame, last.Reason, last.Squares)
}

func movesOf(g game.Game) (moves []game.Move) {
	for _, ply := range g.Segments()[0].Plies {
		moves = append(moves, ply.Move)
	}
	return moves
}
