package porter

import (
	"fmt"
	"testing"

	"koi/game"
	"koi/internal/testkit/gametest"
	"koi/internal/tracker"
	"koi/robot"
	"koi/robot/plan"
)

func panelOf(t *testing.T, text string) (p plan.Panel) {
	t.Helper()
	if err := p.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return p
}

// surveyOf is what a camera makes of a real panel, whose unknown slots are out of its picture.
func surveyOf(real plan.Panel) *tracker.Survey {
	var s tracker.Survey
	for place := range robot.Place(robot.Places) {
		s[place].Holds = holding(real.At(place))
	}
	return &s
}

func TestReconcile(t *testing.T) {
	const (
		before = "4k3/8/8/3p4/4N3/8/8/4K3"
		want   = "4k3/8/8/3N4/8/8/8/4K3"
	)
	for name, c := range map[string]struct {
		believed, real string
		taken          game.Piece
		result, asked  string
	}{
		"nothing has changed":               {before, before, 0, before, "[]"},
		"a person made the move":            {before, want, 0, want, "[]"},
		"a person buried the victim":        {before, "4k3/8/8/8/4N3/8/8/4K3 s3:p", 0, "4k3/8/8/8/4N3/8/8/4K3 s3:p", "[]"},
		"a piece that should stay has gone": {before, "8/8/8/3p4/4N3/8/8/4K3", 0, before, "[Put a black king on e8.]"},
		"a stranger is on the board":        {before, "4k3/8/8/3p4/4N3/8/q7/4K3", 0, before, "[Take off whatever is on a2.]"},
		"a piece has strayed":               {before, "4k3/8/8/3p4/8/8/N7/4K3", 0, "4k3/8/8/3p4/8/8/N7/4K3", "[]"},
		"another piece may be on the wanted square": {
			before, "4k3/8/8/3K4/4N3/8/8/8", 0, "4k3/8/8/8/4N3/8/8/4K3", "[Take off whatever is on d5. Put a white king on e1.]",
		},
		"a stranger is on a slot":                 {before, before + " s3:r", 0, before + " s3:?", "[]"},
		"the last capture turns up on a slot":     {before, before + " s3:r", 'r', before + " s3:r", "[]"},
		"it could be on either of two":            {before, before + " s3:r s4:b", 'r', before + " s3:? s4:?", "[]"},
		"an older stranger is not taken for it":   {before + " s3:?", before + " s3:b", 'r', before + " s3:?", "[]"},
		"a buried piece has been taken":           {before + " s3:r s4:?", before, 0, before, "[]"},
		"slots out of the picture keep their due": {before + " s3:r s4:?", before + " s3:? s4:? s5:?", 0, before + " s3:r s4:?", "[]"},
		"only pawns are missing": {
			"rnbqkbnr/pppppp2/8/8/8/8/8/4K3 s3:?", "rnbqkbnr/pppppp2/8/8/8/8/8/4K3 s3:p s4:p", 0, "rnbqkbnr/pppppp2/8/8/8/8/8/4K3 s3:p s4:p", "[]",
		},
	} {
		l := ledger{memory: memory{Panel: panelOf(t, c.believed)}, taken: [3]game.Piece{game.Black: c.taken}}
		asked := l.reconcile(surveyOf(panelOf(t, c.real)), panelOf(t, want).Board(), nil)
		if l.Panel.String() != c.result || fmt.Sprint(asked) != c.asked {
			t.Errorf("%s: got %s and %v", name, l.Panel, asked)
		}
	}
}

func TestADroppedPieceIsNotTakenForTheOneThatBelongsThere(t *testing.T) {
	l := ledger{memory: memory{Panel: panelOf(t, "4k3/8/8/8/4N3/8/8/4K3"), Trip: trip{'N', 28, 6}}}
	l.interrupt()
	real := panelOf(t, "4k3/8/8/8/8/8/5N2/4K3")
	if l.reconcile(surveyOf(real), panelOf(t, "4k3/8/8/8/8/8/5P2/4K1N1").Board(), nil); l.Panel != real {
		t.Errorf("got %s", l.Panel)
	}
}

func TestAMisreadSquareCanBeOverruledUntilItChanges(t *testing.T) {
	l := ledger{memory: memory{Panel: panelOf(t, "4k3/8/8/8/8/8/8/4K3")}}
	objections := func(seen string) int {
		s := surveyOf(panelOf(t, seen))
		l.discount(s)
		return len(l.reconcile(s, l.Panel.Board(), nil))
	}
	const shadow = "4k3/8/8/8/8/8/p7/4K3"
	if objections(shadow) != 1 || !l.overrule() || objections(shadow) != 0 || l.overrule() || objections("4k3/8/8/8/8/8/P7/4K3") != 1 {
		t.Errorf("got %+v", l.disputes[8])
	}
}

func TestACaptureIsNotAssumedWhileAnEarlierOneIsStillToTurnUp(t *testing.T) {
	var l ledger
	for _, board := range []string{"4k3/8/8/8/8/8/pn6/4K3", "4k3/8/8/8/8/8/1n6/4K3", "4k3/8/8/8/8/8/8/4K3"} {
		l.confirm(panelOf(t, board).Board(), nil)
	}
	if l.readRing(surveyOf(l.Panel.With(robot.Slot(3), 'p'))); !l.Panel.At(robot.Slot(3)).Unknown {
		t.Errorf("got %s", l.Panel)
	}
}

func TestOnlySlotsInThePictureAreOffered(t *testing.T) {
	var l ledger
	l.readRing(surveyOf(panelOf(t, "8/8/8/8/8/8/8/8 s10:?")))
	if slot, _ := (plan.Planner{Geometry: robot.V2()}).SlotFor(l.inSight(), rightHands[game.White]); slot != robot.Slot(9) && slot != robot.Slot(11) {
		t.Errorf("got %s", slot)
	}
}

func TestABoardThatChangedWhileKoiWasOffPutsTheRingInDoubt(t *testing.T) {
	for moves, unknown := range map[string]bool{"": false, "e4": true} {
		l := ledger{memory: memory{Panel: plan.Panel{}.Showing(game.Start().Board()), Informed: true}}
		if l.confirm(gametest.Play(t, game.New(game.Start()), moves).Position().Board(), nil); l.Panel.At(robot.Slot(0)).Unknown != unknown {
			t.Errorf("after %q: %s", moves, l.Panel)
		}
	}
}

func TestAPersonsPromotedPawnMayStandIn(t *testing.T) {
	start := gametest.Position(t, "7k/P7/8/8/8/8/8/K7 w")
	g, p := gametest.Play(t, game.New(start), "a8=Q+"), &Porter{changed: func() {}, stopWandering: func() {}}
	if p.Confirmed(start.Board(), nil); p.StandIn(true) == nil {
		t.Error("it stood in before it promoted")
	}
	p.Confirmed(g.Position().Board(), g.Plies())
	if err := p.StandIn(true); err != nil || p.ledger.Panel.String() != "Q6k/8/8/8/8/8/8/K7 a8:P" {
		t.Errorf("got %s, %v", p.ledger.Panel, err)
	}
	p.ledger.carried(plan.Step{Carry: &robot.Carry{Piece: 'P', From: 56, To: robot.Slot(3)}})
	if err := p.StandIn(false); err != nil || p.ledger.Panel.String() != "7k/8/8/8/8/8/8/K7 s3:Q" {
		t.Errorf("once it is captured: %s, %v", p.ledger.Panel, err)
	}
}
