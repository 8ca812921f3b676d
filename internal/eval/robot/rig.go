package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"koi/game"
	"koi/internal/eval/robot/judge"
	"koi/robot"
	"koi/robot/link"
	"koi/robot/plan"
)

const (
	stockBanner = "READY ChessBot-V1 r9"
	ownBanner   = "READY ChessBot-V1 r9 koi 1 A"
)

// rig joins the planner to the judge. All that passes from one to the other is the link's commands, and a person's hands.
type rig struct {
	planner  plan.Planner
	firmware link.Firmware
	panel    plan.Panel
	carriage robot.Point
	gantry   *judge.Gantry
	tally    *tally
}

// tally counts what has been done.
type tally struct {
	plans, carries, centrings, commands int
	// interrupted counts the plans in which the robot must wait for a person.
	interrupted int
	requests    map[plan.RequestKind]int
	// time runs from each plan's first command to its last set-down.
	time time.Duration
}

func (t tally) String() string {
	return fmt.Sprintf("%d plans of %.1f s on average, %d carries (%d to centre), %d commands, %d wait for a person, requests: %s",
		t.plans, t.time.Seconds()/float64(max(t.plans, 1)), t.carries, t.centrings, t.commands, t.interrupted, strings.TrimPrefix(fmt.Sprint(t.requests), "map"))
}

func newGantry(g robot.Geometry, t robot.Tuning) *judge.Gantry {
	xy := func(p robot.Point) judge.XY { return judge.XY{X: float64(p.X), Y: float64(p.Y)} }
	gantry := judge.New(judge.Rig{
		Pitch: float64(g.Pitch), Middle: xy(g.Middle), Min: xy(g.Min), Max: xy(g.Max), Turns: slices.Index(seatings, g.Seating),
		Grip: time.Duration(t.GripMS) * time.Millisecond, Settle: time.Duration(t.SettleMS) * time.Millisecond, Repel: t.Repel,
	})
	for square, piece := range game.Start().Board() {
		if piece != 0 {
			gantry.Put(square, byte(piece))
		}
	}
	return gantry
}

// seatings are in clockwise order.
var seatings = []string{"h1", "h8", "a8", "a1"}

// newRig is parked, with the pieces set up for a game.
func newRig(p plan.Planner, banner string) (*rig, error) {
	firmware, err := link.Identify(banner)
	if err != nil {
		return nil, err
	}
	p.Stock = firmware.StopsByReset
	r := &rig{planner: p, firmware: firmware, panel: plan.Panel{}.Showing(game.Start().Board()), gantry: newGantry(p.Geometry, p.Tuning), tally: &tally{}}
	r.send(firmware.Tune(r.setup()))
	return r, nil
}

func (r *rig) setup() link.Setup {
	return link.Setup{Geometry: r.planner.Geometry, Tuning: r.planner.Tuning}
}

func (r *rig) send(steps []link.Step) {
	for _, s := range steps {
		r.gantry.Send(s.Line)
		r.gantry.Wait(s.Pause)
	}
	r.tally.commands += len(steps)
}

func (r *rig) move(position *game.Position, m game.Move) error {
	p, err := r.planner.Move(r.panel, position, m, r.carriage)
	if err != nil {
		return err
	}
	after, err := position.Play(m)
	if err != nil {
		return err
	}
	return r.follow(p, after.Board())
}

func (r *rig) arrange(want game.Board) error {
	p, err := r.planner.Arrange(r.panel, want, r.carriage)
	if err != nil {
		return err
	}
	return r.follow(p, want)
}

// follow has a plan carried out and judged.
func (r *rig) follow(p plan.Plan, want game.Board) error {
	began := r.gantry.Clock
	for _, step := range p.Steps {
		if step.Request != nil {
			if r.needless(*step.Request) {
				return fmt.Errorf("from %s to %s, the robot could have saved a person from this: %s", r.panel, want, step)
			}
			r.oblige(*step.Request)
			continue
		}
		commands, err := r.firmware.Carry(r.setup(), r.carriage, *step.Carry)
		if err != nil {
			return err
		}
		r.send(commands)
		r.carriage = r.planner.Geometry.At(step.Carry.To.Spot())
		if r.tally.carries++; step.Carry.From == step.Carry.To {
			r.tally.centrings++
		}
	}
	r.tally.plans++
	if asked := slices.IndexFunc(p.Steps, func(s plan.Step) bool { return s.Request != nil }); asked >= 0 &&
		slices.ContainsFunc(p.Steps[asked:], func(s plan.Step) bool { return s.Carry != nil }) {
		r.tally.interrupted++
	}
	r.tally.time += max(r.gantry.SetDown-began, 0)
	before := r.panel
	r.panel = p.Panel
	if err := r.verdict(want); err != nil {
		return fmt.Errorf("from %s to %s by %v: %w", before, want, p.Steps, err)
	}
	return nil
}

// needless reports whether a person is asked for a piece that is in the graveyard, or to take one off while there is room there.
func (r *rig) needless(q plan.Request) bool {
	found, _ := r.gantry.Places() // the verdict reports a stray piece
	ring := found[robot.Slot(0):]
	has := func(letter byte) bool {
		return r.planner.Geometry.Graveyard && slices.ContainsFunc(ring, func(p judge.Piece) bool { return p.Letter == letter })
	}
	return q.Kind == plan.Lift && has(0) || (q.Kind == plan.Put || q.Kind == plan.Swap) && has(byte(q.Piece))
}

// oblige is a person doing as they are asked.
func (r *rig) oblige(q plan.Request) {
	if r.tally.requests == nil {
		r.tally.requests = map[plan.RequestKind]int{}
	}
	r.tally.requests[q.Kind]++
	g, first, last := r.gantry, int(q.Places[0]), int(q.Places[len(q.Places)-1])
	switch q.Kind {
	case plan.Lift, plan.Clear:
		for _, place := range q.Places {
			g.Take(int(place))
		}
	case plan.Centre, plan.ByHand:
		g.Put(last, g.Take(first))
	case plan.Swap:
		if pawn := g.Take(first); last != first {
			g.Put(last, pawn)
		}
		g.Put(first, byte(q.Piece))
	case plan.Put:
		g.Put(first, byte(q.Piece))
	}
}

// verdict is nil if nothing went wrong, the pieces show the layout, and the planner knows truly where each one is.
func (r *rig) verdict(want game.Board) error {
	g := r.gantry
	if len(g.Faults) > 0 {
		return errors.New(strings.Join(g.Faults, "; "))
	}
	if !g.Resting() {
		return errors.New("the last piece is still held, or has not settled")
	}
	found, err := g.Places()
	if err != nil {
		return err
	}
	for place, piece := range found {
		believed := r.panel.At(robot.Place(place))
		if believed.Unknown {
			believed.Piece = judge.Stranger
		}
		if piece.Letter != byte(believed.Piece) {
			return fmt.Errorf("%s holds %q, and the panel says %q", robot.Place(place), piece.Letter, byte(believed.Piece))
		}
		if piece.Letter == 0 && (place >= len(want) || want[place] == 0) {
			continue
		}
		if at := g.At(believed.Spot.File, believed.Spot.Rank); piece.Letter != 0 && math.Hypot(at.X-piece.At.X, at.Y-piece.At.Y) > oneStepMM {
			return fmt.Errorf("%s's piece is at %v, and the panel says %v", robot.Place(place), piece.At, at)
		}
		if place < len(want) && (believed.Role != want[place] || !r.shows(game.Piece(piece.Letter), want[place], want)) {
			return fmt.Errorf("%s holds %q, and should hold %q", robot.Place(place), piece.Letter, byte(want[place]))
		}
	}
	return nil
}

const oneStepMM = 0.1

// shows reports whether a piece will do for a role. A pawn may stand in only if that is allowed, and never at the start of a game.
func (r *rig) shows(piece, role game.Piece, layout game.Board) bool {
	return piece == role ||
		r.planner.StandIn && piece == game.Pawn.Of(role.Color()) && role.Kind() != game.King && layout != game.Start().Board()
}
