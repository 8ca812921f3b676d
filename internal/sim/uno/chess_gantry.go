package uno

import (
	"fmt"
	"strings"
)

// chessGantry hears a stop in mid-move only if it is the first unread byte, at rest only as a line, and never while it homes.
type chessGantry struct {
	*chip
	inbox
	homed bool
	x, y  float64
}

func (g *chessGantry) banner() string { return "READY" }

func (g *chessGantry) receive(b byte) { g.keep(b, g.uno.state.Busy) }

func (g *chessGantry) serve() bool {
	line, whole := g.line()
	if line = strings.ReplaceAll(line, "\r", ""); whole && line != "" {
		g.answer(line, func() string { return g.obey(line) })
	}
	return whole
}

func (g *chessGantry) obey(line string) string {
	const longest = 31
	full := g.uno.build.fullDuty
	switch verb, arg, spaced := strings.Cut(line, " "); {
	case len(line) > longest:
		return "ERR LINE TOO LONG"
	case line == "PING":
		return "OK PONG"
	case line == "STATUS":
		return fmt.Sprintf("OK %.2f %.2f %d", g.x, g.y, map[bool]int{true: 1}[g.homed])
	case verb == "GOTO" && spaced:
		return g.goTo(arg)
	case verb == "MAG" && spaced:
		g.coil(max(int(leadingNumber(arg)), 0))
		return "OK"
	case line == "!":
		g.coil(0)
		return "ERR ABORT"
	case line == "HOME":
		g.coil(0)
		g.homed, g.x, g.y = g.home(never), 0, 0
	case line == "PULSE":
		g.coil(-full)
		g.sleep(ms(10), never)
		g.coil(full)
		g.sleep(ms(100), never)
	case line == "TOPPLE":
		g.coil(-full)
		g.sleep(ms(25), never)
	case line != "OFF":
		return "ERR UNKNOWN COMMAND " + line
	}
	g.coil(0)
	return "OK"
}

func (g *chessGantry) goTo(arg string) string {
	const stepsPerSquare, feed, least, most = 50 * 20, 75, -0.6, 7.6
	to, ok := pairIn(arg)
	x, y := float64(to.X), float64(to.Y)
	switch {
	case !g.homed:
		return "ERR NOT HOMED"
	case !ok:
		return "ERR GOTO NEEDS X AND Y"
	case min(x, y) < least || max(x, y) > most:
		return "ERR OUT OF RANGE"
	}
	target := [2]int{int(float32(stepsPerSquare * (x - y))), int(float32(stepsPerSquare * (x + y)))}
	stopFirst := func() bool { return len(g.unread) > 0 && g.unread[0] == '!' }
	if !g.turn(sub(target, g.count), feed, 0, stopFirst) {
		g.unread, g.homed = g.unread[min(1, len(g.unread)):], false
		g.coil(0)
		return "ERR ABORT"
	}
	g.x, g.y = x, y
	return "OK"
}
