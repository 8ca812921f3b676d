package porter

import (
	"slices"

	"koi/game"
	"koi/internal/gantry"
	"koi/robot"
	"koi/robot/plan"
)

// Progress is how the task is going.
type Progress struct {
	// Finished is the task, once the porter has done it or given it up. Carried is whether it moved a piece for it.
	Finished *Task
	Carried  bool
	// Problem is why it gave up, and Obstacle what keeps it from starting.
	Problem, Obstacle string
	// Carry is under way, and Left counts the carries to go, that one included.
	Carry *robot.Carry
	Left  int
	// Requests are what a person must do before it can go on.
	Requests []plan.Step
	// Drift warns that pieces keep landing to one side.
	Drift string
}

// Status is the robot at one moment.
type Status struct {
	// Gantry has no Replaced.
	Gantry gantry.Status
	Progress
	Panel plan.Panel
	// Informed is false until a board has been confirmed, since the camera cannot tell one piece from another.
	Informed bool
	// Slots are where each side, by colour, should put a piece that it captures: nil for off the panel.
	Slots [3]*robot.Place
	// MayStandIn and MaySwap are whether StandIn would change anything, with true and with false.
	MayStandIn, MaySwap bool
}

// rightHands are the squares nearest to where each side would put a piece down.
var rightHands = map[game.Color]game.Square{game.White: 23, game.Black: 40} // h3 and a6

// Status never blocks.
func (p *Porter) Status() Status {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := Status{Gantry: *p.gantry.Status(), Progress: p.progress, Panel: p.ledger.Panel, Informed: p.ledger.Informed}
	s.Gantry.Replaced = nil
	pawn, promoted := p.ledger.standsIn()
	s.MaySwap = promoted && pawn && s.Carry == nil
	s.MayStandIn = promoted && !pawn && s.Carry == nil || slices.ContainsFunc(s.Requests, swaps)
	for side, square := range rightHands {
		if slot, ok := s.Gantry.Planner().SlotFor(p.ledger.inSight(), square); ok {
			s.Slots[side] = &slot
		}
	}
	return s
}

func swaps(s plan.Step) bool { return s.Request.Kind == plan.Swap }

// Describe names a place so that it can be found on a ring with no numbers.
func Describe(place robot.Place) string {
	if _, ok := place.Square(); ok {
		return place.String()
	}
	spot := place.Spot()
	onBoard := func(v float64) int { return min(max(int(v), 0), 7) }
	side := "beside"
	if spot.Rank < 0 || spot.Rank > 7 {
		side = "behind"
	}
	return place.String() + ", " + side + " " + game.Square(onBoard(spot.Rank)*8+onBoard(spot.File)).String()
}
