package main

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"koi/game"
	"koi/internal/eval/robot/judge"
	"koi/robot"
	"koi/robot/plan"
)

const (
	// mostPlies lets a random game thin the board out and promote. It would otherwise drag on with a few pieces.
	mostPlies = 160
	// puzzlesARig are set up one after another.
	puzzlesARig = 10
)

// kind is a sort of rig.
type kind struct {
	name     string
	geometry robot.Geometry
	// untidy has pieces off centre, strangers on unknown slots, and a person who plays White and may keep what they capture.
	untidy bool
}

func kinds() []kind {
	v1 := robot.Geometry{Pitch: 28.75, Middle: robot.Point{X: -115, Y: 115}, Min: robot.Point{X: -230}, Max: robot.Point{Y: 230}}
	// tight reaches the slots' centres and no further.
	tight := robot.Geometry{Pitch: 37.3, Middle: robot.Point{X: 167.85, Y: -167.85}, Min: robot.Point{Y: -335.7}, Max: robot.Point{X: 335.7}, Graveyard: true}
	return []kind{{"V2", robot.V2(), false}, {"V2, untidy", robot.V2(), true}, {"tight", tight, false}, {"tight, untidy", tight, true}, {"V1", v1, false}}
}

// trial is a rig of some kind with its own dice.
type trial struct {
	*rig
	kind
	dice *rand.Rand
}

// tallies are kept by the kind of rig and of job.
type tallies map[string]*tally

func (ts tallies) of(k kind, job string) *tally {
	name := k.name + ": " + job
	if ts[name] == nil {
		ts[name] = &tally{}
	}
	return ts[name]
}

func (ts tallies) String() (text string) {
	for _, name := range slices.Sorted(maps.Keys(ts)) {
		text += fmt.Sprintf("%-26s %s\n", name, ts[name])
	}
	return text
}

func newTrial(seed int) (*trial, error) {
	all := kinds()
	t := &trial{kind: all[seed%len(all)], dice: rand.New(rand.NewPCG(uint64(seed), 0))}
	p := plan.Planner{Geometry: t.geometry, Tuning: robot.Proven(), StandIn: t.oneIn(2)}
	p.Geometry.Seating, p.Tuning.Repel = seatings[seed/len(all)%len(seatings)], t.oneIn(2)
	banner := stockBanner
	if t.oneIn(4) {
		banner = ownBanner
	}
	var err error
	if t.rig, err = newRig(p, banner); err != nil {
		return nil, err
	}
	if t.untidy {
		for _, n := range t.dice.Perm(robot.Slots)[:t.dice.IntN(robot.Slots/2)] {
			t.gantry.Put(int(robot.Slot(n)), judge.Stranger)
			t.panel = t.panel.WithUnknown(robot.Slot(n))
		}
		for place := range robot.Place(robot.Places) {
			t.jostle(place)
		}
	}
	return t, nil
}

func (t *trial) oneIn(n int) bool { return t.dice.IntN(n) == 0 }

// playGame plays at random, takes a move back now and then, and resets the board.
func playGame(seed int, ts tallies) error {
	t, err := newTrial(seed)
	if err != nil {
		return err
	}
	position := game.Start()
	for range mostPlies {
		moves := position.Moves()
		if len(moves) == 0 {
			break
		}
		if position, err = t.ply(position, t.choose(position, moves), ts); err != nil {
			return err
		}
	}
	t.tally = ts.of(t.kind, "resets")
	return t.arrange(game.Start().Board())
}

// choose is a random move, but leans to castling and en passant, which chance alone would seldom try.
func (t *trial) choose(position *game.Position, moves []game.Move) game.Move {
	for _, m := range moves {
		_, castles := position.CastlingRook(m)
		if victim, captures := position.Victim(m); (castles || captures && victim != m.To) && t.oneIn(2) {
			return m
		}
	}
	return moves[t.dice.IntN(len(moves))]
}

func (t *trial) ply(position *game.Position, m game.Move, ts tallies) (*game.Position, error) {
	after, err := position.Play(m)
	if err != nil {
		return nil, err
	}
	if t.untidy && position.Turn() == game.White {
		t.byHand(position, m)
		err = t.verdict(after.Board())
	} else {
		t.tally = ts.of(t.kind, "moves")
		err = t.move(position, m)
	}
	if err != nil || !t.oneIn(25) {
		return after, err
	}
	t.tally = ts.of(t.kind, "takebacks")
	return position, t.arrange(position.Board())
}

// byHand is a person's move.
func (t *trial) byHand(position *game.Position, m game.Move) {
	g := t.gantry
	t.panel = t.panel.Played(position, m)
	if square, ok := position.Victim(m); ok {
		victim := g.Take(int(square))
		if slot, ok := t.planner.SlotFor(t.panel, square); ok && !t.oneIn(4) {
			g.Put(int(slot), victim)
			t.panel = t.panel.With(slot, game.Piece(victim))
			t.jostle(slot)
		}
	}
	if rook, ok := position.CastlingRook(m); ok {
		g.Put(int(rook.To), g.Take(int(rook.From)))
	}
	piece := g.Take(int(m.From))
	switch {
	case m.Promotion != 0 && t.planner.StandIn:
		t.panel = t.panel.WithStandIn(m.To)
	case m.Promotion != 0:
		piece = byte(m.Promotion.Of(position.Turn()))
	}
	g.Put(int(m.To), piece)
	t.jostle(robot.Place(m.To))
	for n := range robot.Slots {
		if slot := robot.Slot(n); t.panel.At(slot).Unknown && g.On(int(slot)) >= 0 {
			g.Pieces[g.On(int(slot))].Letter = judge.Stranger
		}
	}
}

// jostle leaves every other piece from 0.12 to 0.4 of a square off centre on each axis, where a true camera sees it.
func (t *trial) jostle(place robot.Place) {
	i := t.gantry.On(int(place))
	if i < 0 || t.oneIn(2) {
		return
	}
	off := func() float64 { return float64((12+t.dice.IntN(29))*(1-2*t.dice.IntN(2))) / 100 }
	file, rank := judge.Cell(int(place))
	file, rank = file+off(), rank+off()
	t.gantry.Pieces[i].At = t.gantry.At(file, rank)
	t.panel = t.panel.Seen(place, robot.Spot{File: file, Rank: rank})
}

// setUp arranges puzzles one after another.
func setUp(seed int, layouts []game.Board, ts tallies) error {
	t, err := newTrial(seed)
	if err != nil {
		return err
	}
	t.tally = ts.of(t.kind, "puzzles")
	for _, layout := range layouts {
		for range 6 {
			if t.untidy {
				t.jostle(robot.Place(t.dice.IntN(robot.Places)))
			}
		}
		t.panel = t.panel.WithoutStandIns()
		if err := t.arrange(layout); err != nil {
			return err
		}
	}
	return nil
}

// trials plays games and sets up puzzles, and stops at the first fault.
func trials(games int, puzzles []game.Board) (tallies, error) {
	ts := tallies{}
	for seed := range games {
		if err := playGame(seed, ts); err != nil {
			return ts, fmt.Errorf("game %d: %w", seed, err)
		}
	}
	for seed, layouts := range slices.Collect(slices.Chunk(puzzles, puzzlesARig)) {
		if err := setUp(seed, layouts, ts); err != nil {
			return ts, fmt.Errorf("puzzles from %d: %w", seed*puzzlesARig, err)
		}
	}
	return ts, nil
}

// readPuzzles takes layouts evenly from a file of Lichess's puzzles.
func readPuzzles(path string, count int) ([]game.Board, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return nil, err
	}
	if len(rows) <= count || len(rows[0]) < 2 {
		return nil, fmt.Errorf("%s does not hold %d puzzles", path, count)
	}
	layouts := make([]game.Board, max(count, 0))
	for i := range layouts {
		placement, _, _ := strings.Cut(rows[1+i*(len(rows)-1)/count][1], " ")
		if layouts[i], err = game.ParseBoard(placement); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return layouts, nil
}
