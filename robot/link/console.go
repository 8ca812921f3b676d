package link

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"koi/robot"
)

const (
	// coilTrial is long enough to feel which way the magnet pulls.
	coilTrial = 2 * time.Second
	// The longest lines that fit chess_gantry's buffer, and koi's with a checksum.
	mostGantryLine, mostLine = 31, 58
)

var questions = []string{"PING", "POS", "STATUS", "STATE", "STEPS", "POL", "DWELL", "GRID", "KICK", "LIMITS", "BOARD"}

// Asks reports whether a line is a question, which changes nothing on any firmware.
func Asks(line string) bool { return slices.Contains(questions, strings.ToUpper(line)) }

// Console sends a line that a person typed and returns the reply, which may be an ERR. Then it switches
// off, after a moment, a coil that was switched on, and asks for the position. Settings last until the next motion of another call.
func (l *Link) Console(ctx context.Context, s Setup, line string) (string, error) {
	words := strings.Fields(line)
	if err := l.Firmware().typable(line, words); err != nil {
		return "", err
	}
	if Asks(line) {
		return l.typed(context.WithoutCancel(ctx), Step{Line: line})
	}
	if l.setup != s {
		if err := l.tune(s); err != nil {
			return "", err
		}
	}
	verb := strings.ToUpper(words[0])
	l.moved, l.tuned = true, Setup{}
	reply, err := l.typed(ctx, Step{Line: line, takes: l.longest(verb)})
	if err == nil {
		err = l.tidy(ctx, verb, words[1:], reply)
	}
	return reply, l.cutShort(ctx, err)
}

func (f Firmware) typable(line string, words []string) error {
	most := mostLine
	if f.dialect == chessGantry {
		most = mostGantryLine
	}
	switch {
	case len(words) == 0 || len(line) > most:
		return fmt.Errorf("%w: a line has from 1 to %d characters", ErrUnfit, most)
	case !printable(line) || strings.ContainsAny(line, "!~*"):
		return fmt.Errorf("%w: a line is plain ASCII, without !, ~ or *", ErrUnfit)
	case f.dialect == stock && strings.EqualFold(words[0], "KNIGHT") && len(words) > 1 && len(words[1]) >= 4 && words[1][1] == words[1][3]:
		return fmt.Errorf("%w: along a rank, this firmware's KNIGHT runs over the pieces between", ErrUnfit)
	}
	return nil
}

func (l *Link) typed(ctx context.Context, s Step) (string, error) {
	reply, err := l.exchange(ctx, s)
	if err == nil && !isReply(reply) {
		return "", l.fail(misfit(s.Line, reply))
	}
	return reply, err
}

// longest is the most that a verb could take, with the longest pauses.
func (l *Link) longest(verb string) time.Duration {
	const pauses = 5 * time.Second
	g := l.setup.Geometry
	across := robot.LegTime(g.Min, g.Max, min(l.feed, gantryFeed))
	switch verb {
	case "GOTO", "MM", "JOG", "HOME":
		return across + pauses
	case "MOVE", "KNIGHT", "BURY":
		return 2*across + pauses
	case "RUN":
		return mostLegs * across
	}
	return 0
}

func (l *Link) tidy(ctx context.Context, verb string, args []string, reply string) error {
	f := l.Firmware()
	if feed, ok := fits(reply, "OK SPEED #"); ok {
		l.feed = max(int(feed[0]), 1)
	}
	if verb == "MAG" && strings.HasPrefix(reply, "OK") && !slices.Equal(args, []string{"0"}) {
		off := echoed("MAG 0")
		if f.dialect == chessGantry {
			off = gantryCoil(0)
		}
		if err := l.pause(ctx, coilTrial); err != nil {
			return err
		}
		if _, err := l.ask(off); err != nil {
			return err
		}
	}
	switch {
	case f.dialect == own:
		if _, err := l.ask(Step{Line: "STATE", want: "OK STATE ready"}); err != nil {
			return err
		}
	case f.dialect == chessGantry && (reply == "ERR ABORT" || verb == "OFF" && reply == "OK"):
		return l.fail(fmt.Errorf("%w, and must home again", ErrStopped))
	}
	return l.locate()
}
