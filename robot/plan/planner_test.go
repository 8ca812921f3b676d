package plan

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"koi/game"
	"koi/robot"
)

func TestMoves(t *testing.T) {
	const (
		castles  = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R"
		takes    = "4k3/8/8/3p4/4P3/8/8/4K3"
		promotes = "3r3k/4P3/8/8/8/8/8/4K3"
	)
	for _, c := range []struct {
		name              string
		planner           Planner
		panel, rest, move string
		want              string
	}{
		{"a pawn, though another is buried", v2(), first + " s4:P", "w", "e4", "Pe2-e4"},
		{"a knight", v2(), first, "w", "Nf3", "Ng1-f3"},
		{"short castling", v2(), castles, "w", "O-O", "Rh1-f1 Ke1-g1"},
		{"long castling", v1(), castles, "b", "O-O-O", "ke8-c8 ra8-d8"},
		{"a capture", v2(), takes, "w", "exd5", "pd5-s3 Pe4-d5"},
		{"en passant", v2(), "4k3/8/8/3pP3/8/8/8/4K3", "w - d6", "exd6", "Pe5-d6 pd5-s27"},
		{"a capture with no graveyard", v1(), takes, "w", "exd5", "lift:p:d5 Pe4-d5"},
		{"en passant with no graveyard", v1(), "4k3/8/8/3pP3/8/8/8/4K3", "w - d6", "exd6", "Pe5-d6 lift:p:d5"},
		{"a full ring", v2(), takes + ringOf("n", 0), "w", "exd5", "lift:p:d5 Pe4-d5"},
		{"a ring with one known slot", v2(), takes + ringOf("?", 1), "w", "exd5", "pd5-s0 Pe4-d5"},
		{"a ring that is full or unknown", v2(), takes + " s0:? s1:?" + ringOf("n", 2), "w", "exd5", "clear:?:s0:s1 pd5-s1 Pe4-d5"},
		{"a queen to fetch", standingIn(), promotes + " s18:Q", "w", "e8=Q", "Pe7-s19 Qs18-e8"},
		{"a queen to fetch from a full ring", v2(), promotes + " s0:Q" + ringOf("n", 1), "w", "e8=Q", "Qs0-e8 Pe7-s0"},
		{"a knight, not the queen", v2(), promotes + " s18:Q s3:N", "w", "e8=N", "Ns3-e8 Pe7-s19"},
		{"a swap", v2(), promotes + " s18:q s3:?", "w", "e8=Q", "Pe7-e8 swap:Q:e8:s19"},
		{"a swap with no graveyard", v1(), promotes, "w", "exd8=Q", "lift:r:d8 Pe7-d8 swap:Q:d8"},
		{"a stand-in", standingIn(), promotes, "w", "exd8=Q", "rd8-s19 Qe7-d8"},
		{"a stand-in goes on", v2(), "6k1/8/8/8/8/8/8/Q3K2N a1:P s0:Q", "w", "Qb1", "Qa1-b1"},
		{"a stand-in is captured", v2(), "r5k1/8/8/8/8/8/8/Q3K3 a1:P", "b", "Rxa1", "Pa1-s0 ra8-a1"},
		{"a neighbour off centre is avoided", v2(), first + " g2:P@-30,0", "w", "Nf3", "Ng1-f3"},
		{"a neighbour that walls it in is centred", v1(), "4k3/8/8/8/8/8/PP6/NB2K3 b2:P@0,-20 a2:P@20,0", "w", "Nb3", "Pa2-a2 Na1-b3"},
		{"but only once", v1(), "4k3/8/8/8/8/8/PP6/NB2K3 b2:P@0,-20 a2:P@20,0!", "w", "Nb3", "centre:P:a2 Na1-b3"},
		{"two pieces that touch", v2(), first + " e2:P@-30,0 d2:P@30,0", "w", "e4", "move:P:e2:e4"},
		{"a piece beyond the travel", v1(), first + " a2:P@-30,0", "w", "a4", "move:P:a2:a4"},
	} {
		t.Run(c.name, func(t *testing.T) {
			panel := panelOf(c.panel)
			position := must(game.ParseFEN(panel.Board().String() + " " + c.rest))
			m := must(position.ParseMove(c.move))
			got := must(c.planner.Move(panel, position, m, robot.Point{}))
			if brief(got.Steps) != c.want {
				t.Errorf("got %s, want %s", brief(got.Steps), c.want)
			}
			follow(t, c.planner, panel, must(position.Play(m)).Board(), robot.Point{})
		})
	}
}

func TestLayouts(t *testing.T) {
	for _, c := range []struct {
		name                string
		planner             Planner
		panel, layout, want string
	}{
		{"nothing to do", v2(), first + " e2:P@30,30", first, ""},
		{"a capture taken back", v2(), "8/8/8/3P4/8/8/8/8 s0:p s20:p", "8/8/8/3p4/4P3/8/8/8", "Pd5-e4 ps20-d5"},
		{"its victim was kept", standingIn(), "8/8/8/3P4/8/8/8/8 s0:p s1:?", "8/8/8/3q4/4P3/8/8/8", "Pd5-e4 put:q:d5"},
		{"a promotion taken back", v2(), "4Q3/8/8/8/8/8/8/8 s0:P", "8/4P3/8/8/8/8/8/8", "Ps0-e7 Qe8-s19"},
		{"a stand-in taken back", v2(), "4Q3/8/8/8/8/8/8/8 e8:P s0:P", "8/4P3/8/8/8/8/8/8", "Pe8-e7"},
		{"a stand-in's capture taken back", standingIn(), "8/8/8/8/8/8/8/r6Q s0:P", "r7/8/8/8/8/8/8/Q6Q", "ra1-a8 Qs0-a1"},
		{"a stand-in is reset", standingIn(), "rnbqkbnr/pppppppp/8/8/8/8/PPP1PPPP/RNBQKBNR d1:P s3:Q", first, "Pd1-d2 Qs3-d1"},
		{"a stand-in is home already", v2(), "8/8/8/8/8/8/Q7/8 a2:P", "8/8/8/8/8/8/P7/8", ""},
		{"a cycle", v1(), "8/8/8/8/8/8/8/6KQ", "8/8/8/8/8/8/8/6QK", "Qh1-h2 Kg1-h1 Qh2-g1"},
		{"a person comes last", v1(), "8/8/8/8/8/8/8/4rbKn", "8/8/8/8/8/8/8/Q6K", "nh1-h2 Kg1-h1 lift:n:h2 lift:b:f1 lift:r:e1 put:Q:a1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := brief(follow(t, c.planner, panelOf(c.panel), must(game.ParseBoard(c.layout)), robot.Point{}).Steps); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestACycleWithNoRoomAnywhereIsLeftToAPerson(t *testing.T) {
	rest := strings.Repeat("pppppppp/", 7)
	got := follow(t, v1(), panelOf(rest+"ppppppKQ"), must(game.ParseBoard(rest+"ppppppQK")), robot.Point{})
	if want := "lift:Q:h1 Kg1-h1 put:Q:g1"; brief(got.Steps) != want {
		t.Errorf("got %s, want %s", brief(got.Steps), want)
	}
}

func TestAPieceIsPickedUpWhereItStands(t *testing.T) {
	panel := panelOf(first).Seen(place("e2"), robot.Spot{File: 4.2, Rank: 1.3})
	got := must(v2().Move(panel, game.Start(), must(game.Start().ParseMove("e4")), robot.Point{X: -205, Y: 25}))
	path := got.Steps[0].Carry.Path
	if len(path) != 2 || path[0] != (robot.Spot{File: 4.2, Rank: 1.3}) || got.Carriage != (robot.Point{X: -215, Y: 210}) {
		t.Errorf("got %v, ending at %v", path, got.Carriage)
	}
	// 100 mm empty, 95 mm carried, two legs and the pauses.
	if want := (2500 + 2375 + 120 + 2050) * time.Millisecond; got.Time.Round(time.Millisecond) != want {
		t.Errorf("it takes %v, want %v", got.Time, want)
	}
}

// tryEverything is the least time over every order of the tasks and every slot.
func tryEverything(p Planner, j job, tasks []task, steps []Step, carriage robot.Point) time.Duration {
	if len(tasks) == 0 {
		return p.finish(steps, j.panel, carriage).Time
	}
	least := time.Hour
	for i, t := range tasks {
		slots := j.panel.freeSlots()
		if t.from == ring {
			slots = j.holding(t.piece)
		}
		for _, way := range t.using(slots) {
			if j.panel.cells[way.to].taken() {
				continue
			}
			if step, cost := j.carry(way); cost < never {
				next := j
				next.do(step)
				least = min(least, tryEverything(p, next, append(tasks[:i:i], tasks[i+1:]...), append(steps, step), carriage))
			}
		}
	}
	return least
}

func TestNoOtherSlotOrOrderIsQuicker(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	position := must(game.ParseFEN("r3k2r/1P1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/P1PBBPP1/R3K2R w KQkq c6"))
	for _, move := range []string{"dxc6", "dxe6", "Nxg6", "Qxf6", "Qxh3", "Bxa6", "O-O", "O-O-O", "b8=Q", "bxa8=Q"} {
		for range 4 {
			p, panel := v2(), Panel{}.Showing(position.Board())
			p.Tuning.TravelFeed = 40 + 60*r.IntN(2)
			for i, slot := range r.Perm(robot.Slots)[:20] {
				panel = panel.With(robot.Slot(slot), game.Piece("Qn"[min(i/2, 1)]))
			}
			m, carriage := must(position.ParseMove(move)), p.Geometry.At(centres[r.IntN(robot.Places)])
			j := p.newJob(panel, must(position.Play(m)).Board(), carriage)
			got, want := must(p.Move(panel, position, m, carriage)), tryEverything(p, *j, j.survey().tasks, nil, carriage)
			if (got.Time - want).Abs() > time.Microsecond {
				t.Errorf("%s on %s takes %v, want %v", move, panel, got.Time, want)
			}
		}
	}
}

// jumble is any panel at all, with more of some pieces than a set has, and a layout drawn from the same few kinds.
func jumble(r *rand.Rand) (panel Panel, want game.Board) {
	kinds, crowd, astray := allPieces[:1+r.IntN(len(allPieces))], r.Float64()*r.Float64(), r.Float64()*float64(r.IntN(2))
	pick := func() game.Piece { return game.Piece(kinds[r.IntN(len(kinds))]) }
	ringCrowd := r.Float64() * 1.2
	for p := range robot.Place(robot.Places) {
		if isSlot(p) && r.Float64() < ringCrowd || !isSlot(p) && r.Float64() < crowd {
			panel = panel.With(p, pick())
		}
		if r.IntN(12) == 0 {
			panel = panel.WithUnknown(p).WithStandIn(game.Square(p))
		}
		if r.Float64() < astray {
			panel = panel.Seen(p, nearby(r, p, 0.5))
		}
		if !isSlot(p) && r.Float64() < crowd {
			want[p] = pick()
		}
	}
	return panel, want
}

func nearby(r *rand.Rand, p robot.Place, most float64) robot.Spot {
	return robot.Spot{File: centres[p].File + most*(2*r.Float64()-1), Rank: centres[p].Rank + most*(2*r.Float64()-1)}
}

func anyPlanner(r *rand.Rand) Planner {
	p := []Planner{v2(), v2(), v1()}[r.IntN(3)]
	p.StandIn, p.Stock, p.Geometry.Seating = r.IntN(2) == 0, r.IntN(2) == 0, []string{"h1", "h8", "a8", "a1"}[r.IntN(4)]
	return p
}

// FuzzAnyPanelReachesAnyLayout has a camera that finds every piece somewhere new after each step, even one just centred.
func FuzzAnyPanelReachesAnyLayout(f *testing.F) {
	for seed := range uint64(12) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 5))
		p, carriage := anyPlanner(r), robot.Point{}
		panel, want := jumble(r)
		follow(t, p, panel, want, carriage)
		for range mostSteps {
			plan := must(p.Arrange(panel, want, carriage))
			if len(plan.Steps) == 0 {
				return
			}
			step := plan.Steps[0]
			for place := range robot.Place(robot.Places) {
				panel = panel.Seen(place, nearby(r, place, 0.1))
			}
			if panel = panel.After(step); step.Carry != nil {
				panel, carriage = panel.Seen(step.Carry.To, nearby(r, step.Carry.To, 0.4)), p.Geometry.At(centres[step.Carry.To])
			}
		}
		t.Fatalf("it never reaches %s from %s", want, panel)
	})
}

func TestWhatCannotBePlannedIsRefused(t *testing.T) {
	panel, e4 := panelOf(first), must(game.Start().ParseMove("e4"))
	failure := func(_ Plan, err error) error { return err }
	for want, err := range map[string]error{
		"legal":          failure(v2().Move(panel, game.Start(), game.Move{From: 0, To: 63}, robot.Point{})),
		"arrange them":   failure(v2().Move(Panel{}, game.Start(), e4, robot.Point{})),
		"seating":        failure(Planner{Tuning: robot.Proven()}.Move(panel, game.Start(), e4, robot.Point{})),
		"the feed":       failure(Planner{Geometry: robot.V2()}.Move(panel, game.Start(), e4, robot.Point{})),
		"park it":        failure(v2().Move(panel, game.Start(), e4, robot.Point{X: robot.Millimetres(math.NaN())})),
		"is not a piece": failure(v2().Arrange(panel, game.Board{'x'}, robot.Point{})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAPersonIsToldTheNearestSlotKnownToBeEmpty(t *testing.T) {
	g4 := game.Square(place("g4"))
	if slot, ok := v2().SlotFor(panelOf(bare+" s10:? s11:q"), g4); !ok || slot != robot.Slot(12) {
		t.Errorf("got %s, %v", slot, ok)
	}
	if _, ok := v2().SlotFor(panelOf(bare+ringOf("?", 0)), g4); ok {
		t.Error("an unknown slot was offered")
	}
	if _, ok := v1().SlotFor(Panel{}, g4); ok {
		t.Error("a slot was offered with no graveyard")
	}
}

func TestWhereTheCarriageWaits(t *testing.T) {
	position := must(game.ParseFEN("r3k3/7p/8/8/8/8/R7/4K3 b q"))
	likely := func(move string, weight float64) Likely {
		return Likely{position, must(position.ParseMove(move)), weight}
	}
	for _, c := range []struct {
		planner Planner
		likely  []Likely
		want    robot.Spot
	}{
		{v2(), nil, robot.Spot{File: 3.5, Rank: 3.5}},
		{v2(), []Likely{{}, likely("h5", math.NaN()), {position, game.Move{From: -1}, 1}}, robot.Spot{File: 3.5, Rank: 3.5}},
		{v2(), []Likely{likely("Rxa2", 1)}, place("a2").Spot()},
		{v1(), []Likely{likely("Rxa2", 1)}, place("a8").Spot()},
		{v2(), []Likely{likely("Rxa2", 4), likely("h5", 3), likely("Kd8", 2)}, place("e7").Spot()},
		{v2(), []Likely{likely("O-O-O", 2), likely("Rb8", 1)}, place("a8").Spot()},
	} {
		if got := c.planner.Geometry.Over(c.planner.Wait(c.likely)); got != c.want {
			t.Errorf("%v: it waits at %v, want %v", c.likely, got, c.want)
		}
	}
}

func BenchmarkPlan(b *testing.B) {
	const middle = "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1"
	position, tidy := must(game.ParseFEN(middle)), panelOf(middle)
	r, untidy := rand.New(rand.NewPCG(1, 1)), tidy
	for p := range firstSlot {
		untidy = untidy.Seen(p, nearby(r, p, 0.3))
	}
	captured := must(position.Play(must(position.ParseMove("Nxe5")))).Board()
	for _, c := range []struct {
		name  string
		panel Panel
		want  game.Board
	}{
		{"capture", tidy, captured}, {"capture, all off centre", untidy, captured},
		{"reset", tidy, game.Start().Board()}, {"reset, all off centre", untidy, game.Start().Board()},
		{"ending", panelOf(first), must(game.ParseBoard("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8"))},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				must(v2().Arrange(c.panel, c.want, robot.Point{}))
			}
		})
	}
}
