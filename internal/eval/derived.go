package eval

import (
	"fmt"
	"image"
	"strings"
	"time"

	"koi/game"
	"koi/internal/tracker"
	"koi/stream"
)

// shot is one picture of a derived case: that of the position after a ply, perhaps altered.
type shot struct {
	ply   int
	alter func(*image.YCbCr) *image.YCbCr
}

// Case is a harder recording made from a game's stills.
type Case struct {
	Name string
	// shots lays out the recording of a game whose last ply is given.
	shots func(f Footage, last int) []shot
	// Unreadable means that no explanation is right, so only flags are.
	Unreadable bool
	// wrongSide gives the first move to the other side.
	wrongSide bool
}

// Cases are all the derived cases.
var Cases = []Case{
	{Name: "every second picture dropped", shots: func(_ Footage, last int) []shot { return every(2, last) }},
	{Name: "repeated under other light", shots: func(_ Footage, last int) (shots []shot) {
		for _, s := range every(1, last) {
			gain, warmth := []float64{0.55, 1.2, 0.8}[s.ply%3], float64(s.ply%2*2-1)
			shots = append(shots, s, shot{s.ply, func(p *image.YCbCr) *image.YCbCr { return relit(nil, p, gain, warmth) }})
		}
		return shots
	}},
	{Name: "steps backward", shots: func(_ Footage, last int) (shots []shot) {
		for _, s := range every(1, last) {
			if shots = append(shots, s); s.ply%6 == 5 {
				shots = append(shots, shot{ply: s.ply - 1}, shot{ply: s.ply - 2}, shot{ply: s.ply - 1}, s)
			}
		}
		return shots
	}},
	{Name: "shifted and turned in mid-game", shots: func(f Footage, last int) []shot {
		shots := every(1, last)
		for i := range shots {
			nudges := float64(3 * i / (last + 1))
			shots[i].alter = func(p *image.YCbCr) *image.YCbCr { return nudged(p, f.corners, 0.3*nudges, 6*nudges) }
		}
		return shots
	}},
	{Name: "four pictures dropped", Unreadable: true, shots: func(_ Footage, last int) []shot { return every(5, last) }},
	{Name: "the wrong side moving", Unreadable: true, wrongSide: true, shots: func(_ Footage, last int) []shot { return every(1, last) }},
}

func every(step, last int) (shots []shot) {
	for ply := 0; ply <= last; ply += step {
		shots = append(shots, shot{ply: ply})
	}
	return shots
}

// Derive runs each of Cases on a game. A video gives empty tallies.
func (f Footage) Derive(o tracker.Options) ([]Tally, error) {
	stills, err := f.stills()
	tallies := make([]Tally, len(Cases))
	for i := 0; i < len(Cases) && err == nil && len(stills) > 0; i++ {
		tallies[i], err = Cases[i].run(f, stills, o)
	}
	return tallies, err
}

// run counts each picture after the first as a ply, and as right if the game then is what the picture shows.
func (c Case) run(f Footage, stills []stream.Frame, o tracker.Options) (tally Tally, err error) {
	follower, err := tracker.NewFollower(f.games[0].Position(), nil, o)
	if err != nil {
		return tally, err
	}
	defer follower.Close()
	var now time.Duration
	show := func(s shot) error {
		frame := stills[s.ply]
		if now += time.Second; s.alter != nil {
			frame.Image = s.alter(frame.Image)
		}
		frame.Time = now
		return follower.Step(frame)
	}
	shots := c.shots(f, len(stills)-1)
	if err := show(shots[0]); err != nil {
		return tally, err
	}
	for i, s := range shots[1:] {
		if c.Unreadable {
			// Each gap is tried afresh, from the picture before it.
			from, ok := c.startOfGap(f.games[shots[i].ply])
			if !ok {
				continue
			}
			follower.Overrule(from)
			if err := show(shots[i]); err != nil {
				return tally, err
			}
		}
		before := follower.Game
		if err := show(s); err != nil {
			return tally, err
		}
		tally.Plies++
		switch right, wrong := f.judge(follower.Game); {
		case c.Unreadable && (follower.Game == before || !c.wrongSide && wrong == 0), !c.Unreadable && wrong == 0 && right == s.ply:
			tally.Right++
		case follower.Game == before, !c.Unreadable && wrong == 0: // or it has only true moves, but not all of them
			tally.Flags++
		default:
			tally.Wrong++
			alike := follower.Game.Position().Board() == f.games[s.ply].Position().Board()
			tally.Faults = append(tally.Faults, fmt.Sprintf("%s, %s, ply %d: WRONG (the pieces stand just the same: %t)", f.Name, c.Name, s.ply, alike))
			follower.Overrule(f.games[s.ply]) // so that one wrong move counts once
			if err := show(s); err != nil {
				return tally, err
			}
		}
	}
	if tally.Flags > 0 {
		tally.Faults = append(tally.Faults, fmt.Sprintf("%s, %s: %d of %d pictures not followed", f.Name, c.Name, tally.Flags, tally.Plies))
	}
	return tally, nil
}

func (c Case) startOfGap(g game.Game) (game.Game, bool) {
	if !c.wrongSide {
		return g, true
	}
	p := g.Position()
	other, err := game.ParseFEN(strings.Join([]string{p.Board().String(), p.Turn().Other().String()[:1]}, " "))
	return game.New(other), err == nil // a side in check cannot pass
}
