package plan

import (
	"math"

	"koi/robot"
	"koi/robot/plan/internal/route"
)

const (
	// mostDetour, in squares, takes longer than centring what is in the way. It also keeps any carry within the coil's time limit.
	mostDetour = 6
	// unwoven, in legs, is charged on stock firmware for a path that it has no command for. Its longest command has four.
	unwoven = 4
)

// never is the cost of what cannot be done.
var never = math.Inf(1)

// carry routes a task whose ends are both known. The cost is that of going to the piece and carrying it,
// less what is the same for every carry, or never if the robot cannot do it as things stand.
func (j *job) carry(t task) (step Step, cost float64) {
	from, to := j.panel.spot(t.from), centres[t.to]
	if !j.travel.Holds(from) {
		return Step{}, never
	}
	field := j.field(&j.panel, t.from)
	var path []robot.Spot
	var legs, length float64
	if j.stock {
		if path = field.Weave(from, to); path == nil {
			legs = unwoven
		}
	}
	if path == nil {
		path = field.Find(from, to)
	}
	for i := 1; i < len(path); i++ {
		legs, length = legs+1, length+route.Length(path[i-1], path[i])
	}
	if path == nil || length > route.Length(from, to)+mostDetour {
		return Step{}, never
	}
	step.Carry = &robot.Carry{Piece: t.role, From: t.from, To: t.to, Path: path}
	return step, j.approach(j.carriage, t.from) + length + legs*j.legCost
}

// field is what stands in the way of the piece on a place.
func (j *job) field(panel *Panel, carried robot.Place) (f route.Field) {
	f.Room, f.LegCost = j.room, j.legCost
	for place := range robot.Place(robot.Places) {
		if panel.cells[place].taken() && place != carried {
			f.Add(centres[place], panel.spot(place))
		}
	}
	return f
}
