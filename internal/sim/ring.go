package sim

import "koi/robot"

var zero = curve{{0, 4.3}, {2.6, 4.3}, {2.6, -4.3}, {-2.6, -4.3}, {-2.6, 4.3}, {0, 4.3}}.rounded()

// slotInkAt is how much ink, from 0 to 1, the graveyard puts at a point: a circle round each slot's number.
//
//go:norace
func slotInkAt(p vec) float32 {
	const radiusMM, digitMM = 20, 7
	if out := max(abs(p.x), abs(p.y)); out > halfBoardMM+pitchMM || min(abs(p.x), abs(p.y)) >= halfBoardMM {
		return 0
	}
	file, rank := floor(p.x/pitchMM)+4, floor(p.y/pitchMM)+4
	number := 31 - rank
	switch {
	case rank < 0:
		number = file
	case file > 7:
		number = 8 + rank
	case rank > 7:
		number = 23 - file
	}
	p = p.sub(pointOf(robot.Slot(number).Spot()))
	nearest := abs(hypot(p.x, p.y) - radiusMM)
	if abs(p.x) < digitMM+1 && abs(p.y) < digitMM {
		switch {
		case number < 10:
			nearest = fromDigit(number, p.x, p.y)
		case p.x < 0:
			nearest = fromDigit(number/10, p.x+digitMM/2.0, p.y)
		default:
			nearest = fromDigit(number%10, p.x-digitMM/2.0, p.y)
		}
	}
	return 1 - ramp(0.1, 0.95, nearest)
}

// fromDigit is the distance from a digit's strokes.
func fromDigit(digit int, x, y float32) float32 {
	strokes := []curve{zero}
	if digit == 9 {
		digit, x, y = 6, -x, -y
	}
	if digit > 0 {
		strokes = rankNumbers[digit-1]
	}
	nearest := float32(farthest)
	for _, stroke := range strokes {
		distance, _ := stroke.measure(x, y)
		nearest = min(nearest, distance)
	}
	return nearest
}
