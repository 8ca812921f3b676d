package plan

import (
	"math"
	"slices"

	"koi/game"
	"koi/robot"
)

// ring, as an end of a task, is whichever slot suits best.
const ring robot.Place = -1

// task is a carry that has to be made some time.
type task struct {
	from, to robot.Place
	// piece is what is carried, and role what it is on arrival.
	piece, role game.Piece
}

// work is all that lies between the panel and the layout.
type work struct {
	tasks []task
	// swaps and puts are squares whose pieces a person must bring. A pawn is on each of the first, or on its way.
	swaps, puts places
	// recast are squares whose pawns need only change their role.
	recast places
}

// stock sorts the places that matter by piece.
type stock [len(allPieces)]struct {
	// needs are the squares that lack the piece, and loose those that have it and should not.
	needs, loose places
	buried       int
	// wanted counts it in the layout, and acted the pawns that go on in its role.
	wanted, acted int
}

const pawnsInASet = 8

// inASet is how many of a piece a chess set has, for those that a pawn can become.
func inASet(piece game.Piece) int {
	if piece.Kind() == game.Queen {
		return 1
	}
	return 2
}

// survey decides which piece goes where. Pieces that stand right stay. The rest of the board is used first,
// then the graveyard, then a pawn in another's role, and last a person.
func (j *job) survey() *work {
	var w work
	var s stock
	for _, square := range j.count(&s, &w) {
		j.castStandIn(&s, square)
	}
	for i := range s {
		j.supply(&s, &w, game.Piece(allPieces[i]))
	}
	for i := range s {
		for _, square := range s[i].needs {
			j.improvise(&s, &w, square)
		}
	}
	for i := range s {
		for _, square := range s[i].loose {
			piece := j.panel.cells[square].piece
			w.tasks = append(w.tasks, task{square, ring, piece, piece})
		}
	}
	return &w
}

// count fills the stock, but for the stand-ins that have to move, which it returns.
func (j *job) count(s *stock, w *work) (standIns places) {
	var actors [game.Black + 1]int
	for place := range robot.Place(robot.Places) {
		c := j.panel.cells[place]
		if !isSlot(place) && j.want[place] != 0 {
			s[index(j.want[place])].wanted++
		}
		if isSlot(place) && c.piece != 0 && j.graveyard {
			s[index(c.piece)].buried++
		}
		if c.standsIn() {
			actors[c.piece.Color()]++
		}
	}
	for square := range firstSlot {
		c, want := j.panel.cells[square], j.want[square]
		// A layout that leaves no pawn to have been promoted, such as the first, has no stand-ins.
		if c.standsIn() && (want == c.piece || s[index(c.piece)].wanted+actors[c.piece.Color()] > pawnsInASet) {
			if c.role = c.piece; want == c.piece {
				w.recast = append(w.recast, square)
			}
		}
		switch {
		case c.role == want && c.standsIn():
			s[index(want)].acted++
		case c.role == want:
		case c.standsIn():
			standIns = append(standIns, square)
		case c.piece != 0:
			s[index(c.piece)].loose = append(s[index(c.piece)].loose, square)
		}
		if c.role != want && want != 0 {
			s[index(want)].needs = append(s[index(want)].needs, square)
		}
	}
	return standIns
}

// castStandIn keeps a stand-in that has to move in its role, if the board needs that and it is not missed as a pawn.
func (j *job) castStandIn(s *stock, square robot.Place) {
	c := j.panel.cells[square]
	role, pawn := &s[index(c.role)], &s[index(c.piece)]
	lacking := len(role.needs) - len(role.loose)
	missed := len(pawn.needs) > len(pawn.loose)+pawn.buried
	if lacking <= 0 || missed && role.buried >= lacking {
		pawn.loose = append(pawn.loose, square)
		return
	}
	role.loose = append(role.loose, square)
	role.acted++
}

// supply meets the needs for one piece from the board and then the graveyard, and leaves in the stock what is over.
func (j *job) supply(s *stock, w *work, piece game.Piece) {
	of, first := &s[index(piece)], len(w.tasks)
	for len(of.needs) > 0 && len(of.loose) > 0 {
		from, to := nearestPair(of.loose, of.needs)
		of.loose, of.needs = of.loose.without(from), of.needs.without(to)
		w.tasks = append(w.tasks, task{from, to, j.panel.cells[from].piece, piece})
	}
	uncross(w.tasks[first:])
	for ; len(of.needs) > 0 && of.buried > 0; of.buried-- {
		w.tasks = append(w.tasks, task{ring, of.needs[0], piece, piece})
		of.needs = of.needs[1:]
	}
}

func nearestPair(froms, tos places) (from, to robot.Place) {
	least := math.Inf(1)
	for _, f := range froms {
		if t, _ := tos.nearest(centres[f]); apart(f, t) < least {
			from, to, least = f, t, apart(f, t)
		}
	}
	return from, to
}

// uncross trades the targets of like pieces while that shortens their ways.
func uncross(tasks []task) {
	for again := true; again; {
		again = false
		for i := range tasks {
			for k := range i {
				if a, b := &tasks[i], &tasks[k]; apart(a.from, b.to)+apart(b.from, a.to) < apart(a.from, a.to)+apart(b.from, b.to) {
					a.to, b.to, again = b.to, a.to, true
				}
			}
		}
	}
}

// improvise deals with a square whose piece is nowhere on the panel.
func (j *job) improvise(s *stock, w *work, square robot.Place) {
	role := j.want[square]
	pawn := pawnFor(role)
	if pawn == 0 {
		w.puts = append(w.puts, square)
		return
	}
	of, pawns := &s[index(role)], &s[index(pawn)]
	from, spare := pawns.loose.nearest(centres[square])
	promoting := slices.IndexFunc(pawns.loose, func(p robot.Place) bool { return promotes(pawn, p, square) })
	if promoting >= 0 && !slices.Contains(pawns.loose, square) {
		from = pawns.loose[promoting]
	}
	// A piece of the set that a person has is asked for: a pawn stands in only for one that no set has.
	acts := j.standIn && s.mayPromote(pawn) && (promoting >= 0 || of.wanted-of.acted > inASet(role))
	switch {
	case acts && spare && from == square:
		w.recast = append(w.recast, square)
	case acts && spare:
		w.tasks = append(w.tasks, task{from, square, pawn, role})
	case acts && pawns.buried > 0:
		w.tasks = append(w.tasks, task{ring, square, pawn, role})
		pawns.buried--
	case promoting >= 0:
		if w.swaps = append(w.swaps, square); from != square {
			w.tasks = append(w.tasks, task{from, square, pawn, pawn})
		}
	default:
		w.puts = append(w.puts, square)
		return
	}
	if spare {
		pawns.loose = pawns.loose.without(from)
	}
	if acts {
		of.acted++
	}
}

// mayPromote reports whether the layout leaves one more of a side's pawns free to stand in.
func (s *stock) mayPromote(pawn game.Piece) bool {
	used := s[index(pawn)].wanted
	for i := range s {
		if pawnFor(game.Piece(allPieces[i])) == pawn {
			used += s[i].acted
		}
	}
	return used < pawnsInASet
}

// promotes reports whether a pawn is one move from promoting on a square, or has just arrived.
func promotes(pawn game.Piece, from, to robot.Place) bool {
	last, before := 7.0, 6.0
	if pawn.Color() == game.Black {
		last, before = 0, 1
	}
	a, b := centres[from], centres[to]
	return b.Rank == last && (from == to || a.Rank == before && math.Abs(a.File-b.File) <= 1)
}
