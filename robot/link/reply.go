package link

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"koi/robot"
)

// anyNumber stands for one in an expected reply.
const anyNumber = "#"

var decimal = regexp.MustCompile(`^-?\d{1,5}(\.\d{1,3})?$`)

func isReply(line string) bool {
	return (line == "OK" || strings.HasPrefix(line, "OK ") || strings.HasPrefix(line, "ERR ")) && printable(line)
}

func printable(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' })
}

// fits compares a reply with the expected one, numbers by their value, and returns the numbers that were left open.
func fits(reply, want string) (open []float64, ok bool) {
	// Half of the last digit that a reply gives.
	const rounding = 0.051
	got, wanted := strings.Split(reply, " "), strings.Split(want, " ")
	if len(got) != len(wanted) {
		return nil, false
	}
	for i, w := range wanted {
		value, numeric := number(got[i])
		if w == anyNumber {
			open, ok = append(open, value), numeric
		} else if expected, is := number(w); is {
			ok = numeric && math.Abs(value-expected) < rounding
		} else {
			ok = got[i] == w
		}
		if !ok {
			return nil, false
		}
	}
	return open, true
}

func number(word string) (float64, bool) {
	if !decimal.MatchString(word) {
		return 0, false
	}
	value, err := strconv.ParseFloat(word, 64)
	return value, err == nil
}

// misfit is the error for a reply that does not fit its command.
func misfit(line, reply string) error {
	if isReply(reply) && strings.HasPrefix(reply, "ERR ") {
		return fmt.Errorf("%w: it answered %.60q to %q; check the settings and the cable, then park the carriage", ErrRefused, reply, line)
	}
	return fmt.Errorf("%w: it answered %.60q to %q; check the cable, then park the carriage", ErrGarbled, reply, line)
}

func point(xy []float64) robot.Point {
	return robot.Point{X: robot.Millimetres(xy[0]), Y: robot.Millimetres(xy[1])}
}
