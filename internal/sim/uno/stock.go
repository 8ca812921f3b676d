package uno

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"koi/robot"
)

// arduinoBuffer is what the Arduino core keeps of the bytes that a busy sketch has not read.
const arduinoBuffer = 63

// inbox is that buffer.
type inbox struct{ unread []byte }

func (in *inbox) keep(b byte, busy bool) {
	if !busy || len(in.unread) < arduinoBuffer {
		in.unread = append(in.unread, b)
	}
}

func (in *inbox) line() (string, bool) {
	line, rest, whole := bytes.Cut(in.unread, []byte("\n"))
	if whole {
		in.unread = rest
	}
	return string(line), whole
}

// stock is ChessBot-V1. Nothing interrupts a command, and it parses as loosely as Arduino's String does.
type stock struct {
	*chip
	inbox
	revision                              int
	at                                    robot.Point
	feed                                  float64
	repel, grip, settle, grid, duty, kick int
}

func newStock(c *chip) *stock {
	s := &stock{chip: c, feed: 40, grip: 150, settle: 1200, grid: 100}
	if s.revision, _ = strconv.Atoi(string(c.uno.options.Model[1:])); s.revision >= 9 {
		s.grip, s.settle, s.duty, s.kick = 1000, 1000, 110, 20
	}
	return s
}

func (s *stock) banner() string { return fmt.Sprint("READY ChessBot-V1 r", s.revision) }

func (s *stock) receive(b byte) { s.keep(b, s.uno.state.Busy) }

func (s *stock) serve() bool {
	line, whole := s.line()
	if line = strings.TrimSpace(line); whole && line != "" {
		verb, arg, _ := strings.Cut(line, " ")
		s.answer(line, func() string { return s.obey(strings.ToUpper(verb), strings.TrimSpace(arg)) })
	}
	return whole
}

func (s *stock) obey(verb, arg string) string {
	switch verb {
	case "PING":
		return "OK PONG"
	case "POS":
		return "OK POS " + s.position()
	case "MOVE", "KNIGHT", "BURY":
		return s.carryCommand(verb, arg)
	case "GOTO":
		square, ok := spotIn(arg, 0)
		if !ok {
			return "ERR bad square"
		}
		return reached(s.travel(robot.V2().At(square)), "OK GOTO "+arg)
	case "MM", "JOG":
		return s.travelCommand(verb, arg)
	case "HOME":
		s.coil(0)
		return reached(s.travel(robot.Point{}), "OK HOME")
	case "MAG":
		mode := int(leadingNumber(arg))
		if mode < 0 || mode > 2 {
			return "ERR mag 0|1|2"
		}
		s.coil([]int{0, 255, -255}[mode])
		return fmt.Sprint("OK MAG ", mode)
	case "PULSE":
		s.pulse(-255, 15)
		return "OK PULSE"
	}
	return s.setting(verb, arg)
}

func (s *stock) setting(verb, arg string) string {
	value := leadingNumber(arg)
	switch {
	case verb == "SPEED":
		if value < 1 || value > 100 {
			return "ERR speed 1-100"
		}
		s.feed = value
		return fmt.Sprintf("OK SPEED %.1f", s.feed)
	case verb == "POL":
		if arg == "0" || arg == "1" {
			s.repel = int(value)
		} else if arg != "" {
			return "ERR pol 0|1"
		}
		return fmt.Sprint("OK POL ", s.repel)
	case verb == "GRID" && s.revision >= 8:
		if value >= 1 && value <= 100 || arg == "0" {
			s.grid = int(value)
		} else if arg != "" {
			return "ERR grid 0-100"
		}
		return fmt.Sprint("OK GRID ", s.grid)
	case verb == "DWELL":
		return setPair(verb, arg, &s.grip, &s.settle, 2000, 2000, "<grip_ms> <settle_ms>", "dwell 0-2000")
	case verb == "KICK" && s.revision >= 9:
		return setPair(verb, arg, &s.duty, &s.kick, 255, 200, "<duty> <ms>", "kick 0-255 0-200")
	}
	return "ERR unknown " + verb
}

func setPair(verb, arg string, first, second *int, mostFirst, mostSecond robot.Millimetres, usage, limits string) string {
	if p, ok := pairIn(arg); arg != "" && !ok {
		return "ERR usage " + verb + " " + usage
	} else if p.X < 0 || p.X > mostFirst || p.Y < 0 || p.Y > mostSecond {
		return "ERR " + limits
	} else if ok {
		*first, *second = int(p.X), int(p.Y)
	}
	return fmt.Sprint("OK ", verb, " ", *first, " ", *second)
}

func (s *stock) travelCommand(verb, arg string) string {
	to, ok := pairIn(arg)
	switch {
	case !ok && verb == "MM":
		return "ERR usage MM <x> <y>"
	case !ok:
		return "ERR usage JOG <dx> <dy>"
	case verb == "JOG":
		to = robot.Point{X: s.at.X + to.X, Y: s.at.Y + to.Y}
	}
	ok = s.travel(to)
	return reached(ok, "OK "+verb+" "+s.position())
}

func (s *stock) position() string { return fmt.Sprintf("%.1f %.1f", s.at.X, s.at.Y) }

func reached(ok bool, reply string) string {
	if !ok {
		return "ERR out of range"
	}
	return reply
}

// travel rounds the leg and not its end, so errors add up as they do on the rig.
func (s *stock) travel(to robot.Point) bool {
	if !robot.V2().Reaches(to) {
		return false
	}
	by, ramps := s.uno.build.steps(robot.Point{X: to.X - s.at.X, Y: to.Y - s.at.Y}), time.Duration(0)
	if s.revision == 8 {
		ramps = rampTime(math.Abs(float64(to.X-s.at.X))+math.Abs(float64(to.Y-s.at.Y)), s.feed)
	}
	if s.at = to; by != [2]int{} {
		s.turn(by, s.feed, ramps, never)
		s.sleep(ms(60), never)
	}
	return true
}

// rampTime is what r8's ramps add to a leg.
func rampTime(length, feed float64) time.Duration {
	const acceleration = 150
	start := min(8, feed)
	peak := min(feed, math.Sqrt(start*start+acceleration*length))
	ramped := (peak*peak - start*start) / acceleration
	return time.Duration((2*(peak-start)/acceleration - ramped/feed) * float64(time.Second))
}

func (s *stock) pulse(duty, length int) {
	s.coil(duty)
	s.sleep(ms(length), never)
	s.coil(0)
}

var numberFirst = regexp.MustCompile(`^[-+]?\d*\.?\d*`)

// leadingNumber is 0 for anything else.
func leadingNumber(s string) float64 {
	value, _ := strconv.ParseFloat(numberFirst.FindString(strings.TrimSpace(s)), 64)
	return value
}

func pairIn(arg string) (robot.Point, bool) {
	x, y, ok := strings.Cut(strings.TrimSpace(arg), " ")
	return robot.Point{X: robot.Millimetres(leadingNumber(x)), Y: robot.Millimetres(leadingNumber(y))}, ok
}

func spotIn(arg string, at int) (robot.Spot, bool) {
	if len(arg) < at+2 || arg[at]-'a' > 7 || arg[at+1]-'1' > 7 {
		return robot.Spot{}, false
	}
	return robot.Spot{File: float64(arg[at] - 'a'), Rank: float64(arg[at+1] - '1')}, true
}
