package plan

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"koi/game"
	"koi/robot"
)

const (
	first = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
	bare  = "8/8/8/8/8/8/8/8"
)

func v2() Planner { return Planner{Geometry: robot.V2(), Tuning: robot.Proven()} }

// v1 has no graveyard, and no travel beyond the outer squares' centres.
func v1() Planner {
	p := v2()
	p.Geometry = robot.Geometry{Pitch: 28.75, Middle: robot.Point{X: -100.625, Y: 100.625}, Min: robot.Point{X: -201.25}, Max: robot.Point{Y: 201.25}, Seating: "h1"}
	return p
}

func standingIn() Planner {
	p := v2()
	p.StandIn = true
	return p
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func panelOf(text string) (p Panel) {
	if err := p.UnmarshalText([]byte(text)); err != nil {
		panic(err)
	}
	return p
}

func place(name string) robot.Place {
	if n, err := strconv.Atoi(name[1:]); name[0] == 's' && err == nil {
		return robot.Slot(n)
	}
	return robot.Place(must(game.ParseSquare(name)))
}

// ringOf fills the slots from one number on.
func ringOf(what string, from int) (words string) {
	for n := from; n < robot.Slots; n++ {
		words += fmt.Sprintf(" s%d:%s", n, what)
	}
	return words
}

// brief writes steps as "Pe2-e4 lift:p:d5".
func brief(steps []Step) string {
	var words []string
	for _, s := range steps {
		if c := s.Carry; c != nil {
			words = append(words, fmt.Sprintf("%c%s-%s", c.Piece, c.From, c.To))
			continue
		}
		word := fmt.Sprintf("%s:%c", s.Request.Kind, max(s.Request.Piece, '?'))
		for _, p := range s.Request.Places {
			word += ":" + p.String()
		}
		words = append(words, word)
	}
	return strings.ReplaceAll(strings.Join(words, " "), "slot ", "s")
}

// follow plans afresh after every step, and checks that this is as good as the first plan.
func follow(t *testing.T, p Planner, panel Panel, want game.Board, carriage robot.Point) Plan {
	t.Helper()
	whole, err := p.Arrange(panel, want, carriage)
	if err != nil || whole.Panel.Board() != want {
		t.Fatalf("from %s to %s: it ends at %s, %v", panel, want, whole.Panel, err)
	}
	start, left := panel, whole
	for len(left.Steps) > 0 {
		done := p.finish(left.Steps[:1], panel.After(left.Steps[0]), carriage)
		rest := must(p.Arrange(done.Panel, want, done.Carriage))
		if len(rest.Steps) != len(left.Steps)-1 || (done.Time+rest.Time-left.Time).Milliseconds() > 0 {
			t.Fatalf("from %s to %s:\n%s became\n%s", start, want, brief(left.Steps), brief(rest.Steps))
		}
		panel, carriage, left = done.Panel, done.Carriage, rest
	}
	return whole
}
