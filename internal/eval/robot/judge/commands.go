package judge

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// firmware is what the Uno remembers.
type firmware struct {
	feed               float64
	repel              bool
	grip, settle, kick time.Duration
	path               []queued
	// a1 and pitch place the squares that commands name, whatever board is really there.
	a1    XY
	pitch float64
}

type queued struct {
	to       XY
	feed     float64
	carrying bool
}

func defaults() firmware {
	return firmware{feed: 40, grip: time.Second, settle: time.Second, kick: 20 * time.Millisecond, a1: XY{-415, 60}, pitch: 50}
}

const (
	beforeKick = 30 * time.Millisecond
	pulse      = 15 * time.Millisecond
	// The limits of koi's firmware.
	longestPath = 32
	coilLimit   = 45 * time.Second
)

// Send obeys a line of ChessBot-V1 r9, or of koi's firmware. Both are timed as r9 is.
func (g *Gantry) Send(line string) {
	g.line = line
	line, _, _ = strings.Cut(line, "*")
	verb, rest, _ := strings.Cut(line, " ")
	var squares []XY
	var numbers []float64
	for word := range strings.FieldsSeq(rest) {
		for len(word) >= 2 && word[0] >= 'a' && word[0] <= 'h' && word[1] >= '1' && word[1] <= '8' {
			squares = append(squares, XY{g.a1.X + g.pitch*float64(word[0]-'a'), g.a1.Y + g.pitch*float64(word[1]-'1')})
			word = word[2:]
		}
		if n, err := strconv.ParseFloat(word, 64); err == nil {
			numbers = append(numbers, n)
		} else if word != "" {
			g.fault("%q is no square or number", word)
		}
	}
	if f := (form{verb, len(squares), len(numbers)}); !g.move(f, squares, numbers) && !g.set(f, numbers) {
		g.fault("the firmware would refuse it")
	}
}

// form is a verb with its counts of squares and of numbers.
type form struct {
	verb             string
	squares, numbers int
}

func (g *Gantry) move(f form, s []XY, n []float64) bool {
	switch f {
	case form{"MOVE", 2, 0}:
		g.carry(s[0], s[1])
	case form{"KNIGHT", 2, 0}:
		g.knight(s[0], s[1])
	case form{"BURY", 1, 2}:
		g.bury(s[0], XY{n[0], n[1]})
	case form{"GOTO", 1, 0}:
		g.leg(s[0], g.feed)
	case form{"MM", 0, 2}:
		g.leg(XY{n[0], n[1]}, g.feed)
	case form{"HOME", 0, 0}:
		g.magnetOff()
		g.leg(XY{}, g.feed)
	case form{"MAG", 0, 1}:
		if n[0] == 0 {
			g.magnetOff()
		} else {
			g.magnetOn(n[0] == 2)
		}
	case form{"PULSE", 0, 0}:
		g.magnetOff()
		g.Wait(pulse)
	case form{"LEG", 0, 3}, form{"LEG", 0, 4}:
		g.path = append(g.path, queued{XY{n[0], n[1]}, n[2], len(n) == 4})
		return len(g.path) <= longestPath
	case form{"RUN", 0, 1}:
		return n[0] == float64(len(g.path)) && g.run()
	default:
		return false
	}
	return true
}

func (g *Gantry) set(f form, n []float64) bool {
	ms := func(n float64) time.Duration { return time.Duration(n) * time.Millisecond }
	switch f {
	case form{"SPEED", 0, 1}:
		g.feed = n[0]
		return n[0] >= 1 && n[0] <= 100
	case form{"POL", 0, 1}:
		g.repel = n[0] == 1
	case form{"DWELL", 0, 2}:
		g.grip, g.settle = ms(n[0]), ms(n[1])
	case form{"KICK", 0, 2}:
		g.kick = ms(n[1])
	case form{"BOARD", 0, 3}:
		g.a1, g.pitch = XY{n[0], n[1]}, n[2]
	case form{"GRID", 0, 1}, form{"LIMITS", 0, 4}:
	default:
		return false
	}
	return true
}

func (g *Gantry) pickUp() {
	g.magnetOn(g.repel)
	g.Wait(g.grip)
}

func (g *Gantry) setDown() {
	g.magnetOff()
	g.Wait(beforeKick + g.kick + g.settle)
}

func (g *Gantry) carry(from XY, legs ...XY) {
	g.magnetOff()
	g.leg(from, g.feed)
	g.pickUp()
	for _, to := range legs {
		g.leg(to, g.feed)
	}
	g.setDown()
}

// halfToward is half a square from one coordinate toward another. As in r9, it is downward if they are equal.
func (g *Gantry) halfToward(from, to float64) float64 {
	if to > from {
		return g.pitch / 2
	}
	return -g.pitch / 2
}

func (g *Gantry) knight(from, to XY) {
	short := XY{0, g.halfToward(from.Y, to.Y)}
	if math.Abs(to.X-from.X) < math.Abs(to.Y-from.Y) {
		short = XY{g.halfToward(from.X, to.X), 0}
	}
	g.carry(from, XY{from.X + short.X, from.Y + short.Y}, XY{to.X - short.X, to.Y - short.Y}, to)
}

func (g *Gantry) bury(from, slot XY) {
	if slot.Y < g.a1.Y || slot.Y > g.a1.Y+7*g.pitch {
		line, edge := from.X+g.halfToward(from.X, slot.X), slot.Y+g.halfToward(slot.Y, from.Y)
		g.carry(from, XY{line, from.Y}, XY{line, edge}, XY{slot.X, edge}, slot)
		return
	}
	line, edge := from.Y+g.halfToward(from.Y, slot.Y), slot.X+g.halfToward(slot.X, from.X)
	g.carry(from, XY{from.X, line}, XY{edge, line}, XY{edge, slot.Y}, slot)
}

func (g *Gantry) run() bool {
	path := g.path
	g.path = nil
	g.magnetOff()
	var gripped time.Duration
	for i, l := range path {
		if l.carrying && (i == 0 || !path[i-1].carrying) {
			gripped = g.Clock
			g.pickUp()
		}
		g.leg(l.to, l.feed)
		if l.carrying && g.Clock-gripped > coilLimit {
			return false
		}
		if l.carrying && (i == len(path)-1 || !path[i+1].carrying) {
			g.setDown()
		}
	}
	return true
}
