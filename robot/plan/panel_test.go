package plan

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"koi/game"
	"koi/robot"
)

func TestAPanelFollowsWhatPeopleDo(t *testing.T) {
	const before = "3r2k1/4P3/8/8/8/8/8/Q2RK3"
	position := must(game.ParseFEN(before))
	panel := panelOf(before + " a1:P@20,0 e1:K@0,30 s1:Q s2:n")
	played := func(move string) Panel { return panel.Played(position, must(position.ParseMove(move))) }
	for _, c := range []struct {
		got  Panel
		want string
	}{
		{played("Qb1"), "3r2k1/4P3/8/8/8/8/8/1Q1RK3 b1:P e1:K@0,30 s1:Q s2:n"},
		{played("Rxd8").With(robot.Slot(20), 'r'), "3R2k1/4P3/8/8/8/8/8/Q3K3 a1:P@20,0 e1:K@0,30 s1:Q s2:n s20:r"},
		{played("e8=Q"), "3rQ1k1/8/8/8/8/8/8/Q2RK3 a1:P@20,0 e1:K@0,30 s1:? s2:n"},
		{played("e8=R").WithStandIn(60), "3rR1k1/8/8/8/8/8/8/Q2RK3 a1:P@20,0 e1:K@0,30 e8:P s1:Q s2:n"},
		{panel.Showing(must(game.ParseBoard("n7/8/8/8/8/8/8/Q6K"))), "n7/8/8/8/8/8/8/Q6K a1:P@20,0 s1:Q s2:?"},
		{panel.WithoutStandIns(), "3r2k1/4P3/8/8/8/8/8/P2RK3 a1:P@20,0 e1:K@0,30 s1:Q s2:n"},
		{panel.Seen(place("a1"), robot.Spot{File: 0.06, Rank: -0.08}).Seen(place("e1"), robot.Spot{File: math.Inf(1)}), before + " a1:P e1:K@50,0 s1:Q s2:n"},
	} {
		if c.got.String() != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
	if got := panel.At(place("a1")); got != (Occupant{Piece: 'P', Role: 'Q', Spot: robot.Spot{File: 0.2}}) {
		t.Errorf("a1 has %+v", got)
	}
}

func TestNonsenseLeavesAPanelAsItWas(t *testing.T) {
	panel := panelOf(first)
	for i, got := range []Panel{
		panel.With(-1, 'Q'), panel.With(96, 'Q'), panel.With(0, 'x'), panel.WithUnknown(0), panel.WithStandIn(4), panel.WithStandIn(-1),
		panel.Seen(30, robot.Spot{}), panel.Seen(0, robot.Spot{File: math.NaN()}), panel.Played(game.Start(), game.Move{From: 1, To: 2}),
		panel.After(Step{}), panel.After(Step{Carry: &robot.Carry{From: 30, To: 0}}), panel.After(ask(Put, 'Q')), panel.After(ask(Centre, 'Q', 100)),
	} {
		if got != panel {
			t.Errorf("case %d: %s", i, got)
		}
	}
}

func TestRequestsAreSentences(t *testing.T) {
	e8 := place("e8")
	for want, step := range map[string]Step{
		"Lift the black rook off e8, and keep it off the panel.":             ask(Lift, 'r', e8),
		"Put a white queen on e8.":                                           ask(Put, 'Q', e8),
		"Swap the pawn on e8 for a white queen.":                             ask(Swap, 'Q', e8),
		"Swap the pawn on e8 for a white queen, and put the pawn on slot 3.": ask(Swap, 'Q', e8, robot.Slot(3)),
		"Centre the black king on e8.":                                       ask(Centre, 'k', e8),
		"Move the black king from e8 to a1 by hand.":                         ask(ByHand, 'k', e8, 0),
		"Take off whatever is on slots 1, 2 and 5.":                          ask(Clear, 0, robot.Slot(1), robot.Slot(2), robot.Slot(5)),
		"The robot carries the black king from e8 to slot 0.":                {Carry: &robot.Carry{Piece: 'k', From: e8, To: robot.Slot(0)}},
	} {
		if step.String() != want {
			t.Errorf("got %q, want %q", step, want)
		}
	}
}

func TestAnyPanelSurvivesItsText(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 7))
	for range 100 {
		panel, _ := jumble(r)
		nudged := robot.Place(r.IntN(robot.Places))
		panel = panel.After(Step{Carry: &robot.Carry{From: nudged, To: nudged}})
		if got := panelOf(string(must(panel.MarshalText()))); got != panel {
			t.Fatalf("%s came back as %s", panel, got)
		}
	}
}

func TestAFaultyTextIsRefusedAndLosesNothing(t *testing.T) {
	texts := []string{"", "8/8", first + strings.Repeat(" ", longestText)}
	for word := range strings.SplitSeq("s32:q|s1:x|s01:q|e4:P|e1:P|d1:p|d1:?|e2:P@51,0|e2:P@5,5|s1:?!|s1:q s1:q|e2", "|") {
		texts = append(texts, first+" "+word)
	}
	for _, text := range texts {
		panel := panelOf(bare + " s0:q")
		if err := panel.UnmarshalText([]byte(text)); err == nil || panel != panelOf(bare+" s0:q") {
			t.Errorf("%.80q gave %s, %v", text, panel, err)
		}
	}
}

func FuzzUnmarshalText(f *testing.F) {
	f.Add(first + " d1:P e2:P@20,-5! s3:q s4:?@0,30")
	f.Fuzz(func(t *testing.T, text string) {
		var panel Panel
		if panel.UnmarshalText([]byte(text)) == nil && panelOf(panel.String()) != panel {
			t.Errorf("%q does not survive being written as %q", text, panel)
		}
	})
}
