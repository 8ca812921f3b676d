package uno

import (
	"math"

	"koi/robot"
)

// build is the mechanics. The first motor turns by X + ySign * Y, and the second by X - ySign * Y.
type build struct {
	stepsPerMM, ySign, fullDuty int
	switches                    bool
}

var (
	buildA = build{stepsPerMM: 10, ySign: 1, fullDuty: 255}
	buildB = build{stepsPerMM: 20, ySign: -1, fullDuty: 170, switches: true}
)

func (b build) mix(x, y int) [2]int { return [2]int{x + b.ySign*y, x - b.ySign*y} }

func (b build) steps(p robot.Point) [2]int {
	whole := func(v robot.Millimetres) int { return int(math.Round(float64(v) * float64(b.stepsPerMM))) }
	return b.mix(whole(p.X), whole(p.Y))
}

func (b build) point(steps [2]int) robot.Point {
	perMM := robot.Millimetres(2 * b.stepsPerMM)
	return robot.Point{X: robot.Millimetres(steps[0]+steps[1]) / perMM, Y: robot.Millimetres((steps[0]-steps[1])*b.ySign) / perMM}
}

func add(a, b [2]int) [2]int { return [2]int{a[0] + b[0], a[1] + b[1]} }

func sub(a, b [2]int) [2]int { return [2]int{a[0] - b[0], a[1] - b[1]} }

func abs(n int) int { return max(n, -n) }
