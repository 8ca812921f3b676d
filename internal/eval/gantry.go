package eval

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"time"

	"koi/game"
	"koi/internal/sim"
	"koi/internal/tracker"
	"koi/robot"
	"koi/stream"
)

// gantryLook is the demo's panel under the light of a seed. An odd seed has other colours, pieces and camera too.
func gantryLook(seed uint64, dice *rand.Rand) sim.Look {
	between := func(low, high float64) float64 { return low + (high-low)*dice.Float64() }
	look, demo := sim.RandomLook(seed), sim.RobotLook()
	look.Width, look.Height, look.Graveyard, look.BorderMM = 640, 480, true, demo.BorderMM
	if seed%2 == 0 {
		demo.Width, demo.Height, demo.Skin, demo.Sleeve = look.Width, look.Height, look.Skin, look.Sleeve
		demo.LampBearingDegrees, demo.LampElevationDegrees, demo.LampShare = look.LampBearingDegrees, look.LampElevationDegrees, look.LampShare
		demo.Warmth, demo.Brightness, demo.NoiseLevels = look.Warmth, look.Brightness, look.NoiseLevels
		return demo
	}
	rings := []color.RGBA{look.LightSquare, look.DarkSquare, look.Border, {240, 240, 236, 255}, {40, 40, 44, 255}, {150, 150, 150, 255}}
	look.Border, look.PieceScale = rings[dice.IntN(len(rings))], between(0.45, 0.68)
	look.TiltDegrees, look.TurnDegrees = between(0, 12), 90*float64(dice.IntN(4))+between(-3, 3)
	look.DistanceMM, look.Fill = between(630, 1200), between(0.95, 1.2) // past 1.15, slots leave the picture
	return look
}

// gantry is a tracker in front of a simulated robot. It plays the table's part.
type gantry struct {
	*tracker.Tracker
	RobotTally
	seed uint64
	rig  *sim.Rig
	dice *rand.Rand
	// light scales the picture's brightness.
	light float64
	relit *image.YCbCr
	frame stream.Frame
	err   error
}

func newGantry(seed uint64, o tracker.Options) (*gantry, error) {
	t, err := tracker.New(o)
	if err != nil {
		return nil, err
	}
	g := &gantry{Tracker: t, seed: seed, dice: rand.New(rand.NewPCG(seed, 8)), light: 1}
	g.rig = sim.New(gantryLook(seed, g.dice), game.Start().Board(), seed)
	return g, nil
}

// usualSkip leaves ten frames a second, since drawing is most of the cost.
const usualSkip = 2

func (g *gantry) step(skip int) *tracker.Reading {
	g.rig.Skip(skip)
	if g.frame = g.rig.Step(); g.light != 1 {
		g.relit = relit(g.relit, g.frame.Image, g.light, g.light-1)
		g.frame.Image = g.relit
	}
	r, err := g.Step(g.frame)
	g.do(err)
	return r
}

func (g *gantry) do(err error) { g.err = errors.Join(g.err, err) }

// finishHand lets the hand do its work unseen.
func (g *gantry) finishHand() {
	for busy := true; busy; _, busy, _ = g.rig.State() {
		g.rig.Skip(framesPerSecond)
	}
	g.rig.Skip(framesPerSecond)
}

const framesPerSecond = 30

// survey tries for as long as Live.Survey does.
func (g *gantry) survey(believed tracker.Belief) (s tracker.Survey, err error) {
	g.step(usualSkip)
	for end := g.frame.Time + time.Second; ; g.step(usualSkip) {
		if s, err = g.Survey(g.frame, believed); err == nil || g.frame.Time >= end {
			return s, err
		}
	}
}

// truth is what the panel holds.
func (g *gantry) truth() tracker.Belief {
	b := tracker.Belief{Graveyard: true}
	for p, piece := range g.rig.Panel() {
		b.Places[p] = tracker.HoldingOf(piece.Color())
	}
	return b
}

// pick is a random place, from first on, that has a piece or has none.
func (g *gantry) pick(first robot.Place, occupied bool) robot.Place {
	for panel := g.rig.Panel(); ; {
		if p := first + robot.Place(g.dice.IntN(robot.Places-int(first))); panel[p] != 0 == occupied {
			return p
		}
	}
}

// route keeps to the gridlines, and ends a little off centre.
func (g *gantry) route(from, to robot.Place) []robot.Spot {
	const mostOff = 0.1
	start, _ := g.rig.Base(from)
	a, b := from.Spot(), to.Spot()
	inward := func(v float64) float64 { return v + math.Copysign(0.5, 3.5-v) }
	off := func() float64 { return mostOff * (2*g.dice.Float64() - 1) }
	return []robot.Spot{
		start, {File: inward(a.File), Rank: inward(a.Rank)}, {File: inward(b.File), Rank: inward(a.Rank)},
		{File: inward(b.File), Rank: inward(b.Rank)}, {File: b.File + off(), Rank: b.Rank + off()},
	}
}

// along lists the carriage's spots on a path, a stride apart.
func along(path []robot.Spot, stride float64) []robot.Spot {
	spots := path[:1:1]
	for i, to := range path[1:] {
		from := path[i]
		steps := math.Ceil(apart(from, to) / stride)
		for n := 1.0; n <= steps; n++ {
			spots = append(spots, robot.Spot{File: from.File + (to.File-from.File)*n/steps, Rank: from.Rank + (to.Rank-from.Rank)*n/steps})
		}
	}
	return spots
}

func apart(a, b robot.Spot) float64 { return math.Hypot(a.File-b.File, a.Rank-b.Rank) }

// carry is guarded, in strides of half a square. One carry in four has a shadow come, and one in four a change of light.
func (g *gantry) carry(path []robot.Spot) {
	guard, spots, trouble := tracker.NewGuard(path), along(path, 0.5), g.dice.IntN(4)
	var alarm error
	for i, at := range spots {
		g.rig.Magnet(at, true)
		switch {
		case i == 1 && trouble == 0:
			g.do(g.rig.Shade(game.Square(g.dice.IntN(64)), 0.15+0.25*g.dice.Float64()))
		case i == 1 && trouble == 1:
			g.light = 0.65 + 0.45*g.dice.Float64()
		}
		if g.step(usualSkip); alarm == nil {
			alarm = guard.Step(g.Tracker, g.frame)
		}
	}
	g.rig.Magnet(path[len(path)-1], false)
	g.rig.Unshade()
	g.rig.Skip(framesPerSecond)
	g.score(&g.Carries, alarm == nil, "the guard cried %v (trouble %d)", alarm, trouble)
}

// shove is a carry that the camera does not see.
func (g *gantry) shove(path []robot.Spot) {
	g.rig.Magnet(path[0], true)
	g.rig.Magnet(path[len(path)-1], false)
}
