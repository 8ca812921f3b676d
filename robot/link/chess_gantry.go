package link

import (
	"fmt"

	"koi/robot"
)

const (
	// gantryFeed is no faster than chess_gantry travels or seeks a switch, in mm/s. It cannot be set.
	gantryFeed = 40
	// gantryDuty is full power, for a 5 V coil on a 7.5 V rail.
	gantryDuty = 170
)

func gantryLeg(g robot.Geometry, from, to robot.Point) Step {
	return Step{Line: fmt.Sprintf("GOTO %.3f %.3f", to.X/g.Pitch, to.Y/g.Pitch), want: "OK", takes: robot.LegTime(from, to, gantryFeed)}
}

func gantryCoil(percent int) Step {
	return Step{Line: fmt.Sprint("MAG ", gantryDuty*percent/100), want: "OK"}
}

func gantryCarry(s Setup, from, piece robot.Point, legs []leg) []Step {
	power := 100
	steps := []Step{gantryLeg(s.Geometry, from, piece), gantryCoil(power).then(ms(s.Tuning.GripMS))}
	for _, l := range legs {
		if l.power != power {
			steps, power = append(steps, gantryCoil(l.power)), l.power
		}
		steps, piece = append(steps, gantryLeg(s.Geometry, piece, l.to)), l.to
	}
	return append(steps, gantryCoil(0).then(unkickedSettle(s.Tuning)))
}
