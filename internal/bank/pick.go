package bank

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"koi/game"
	"koi/game/puzzle"
)

const (
	// windowStep is how far either side of a player's rating a puzzle is a fair match, and how fast that widens.
	windowStep = 100
	// fewestRepeats is the least that the window holds once all have been seen, so that the repeats vary.
	fewestRepeats = 20
)

// Query says what puzzle is wanted. A zero field sets no limit.
type Query struct {
	// Side is the solver's. Puzzles for the other colour are mirrored, never left out.
	Side game.Color
	// Around is the player's rating, and is used when neither bound is set.
	Around               int
	MinRating, MaxRating int
	Theme                string
	MostPieces           int
	// Near asks for the fewest changes from this board, among the puzzles that fit the rest.
	Near *game.Board
	// Seen are IDs to avoid. One comes again, at random, only when all that fit have been seen.
	Seen map[string]bool
}

// pick is a pure function of the query and of choose, which gives a number below n.
func (s *shelf) pick(q Query, choose func(n int) int) (puzzle.Puzzle, error) {
	if !s.rated {
		q.Around, q.MinRating, q.MaxRating = 0, 0, 0
	}
	pool, err := s.fitting(q)
	if err != nil {
		return puzzle.Puzzle{}, err
	}
	fewest := 1
	if fresh := s.those(pool, func(e *entry) bool { return !q.Seen[e.id] }); len(fresh) > 0 {
		pool = fresh
	} else {
		fewest, q.Near = fewestRepeats, nil // the nearest would be the one just solved, for ever
	}
	if q.Around != 0 && q.MinRating == 0 && q.MaxRating == 0 {
		pool = s.around(pool, q.Around, fewest)
	}
	if q.Near != nil {
		pool = s.nearest(pool, q.Near, q.Side)
	}
	index := int(pool[choose(len(pool))])
	p, err := s.puzzle(index)
	if err != nil {
		return puzzle.Puzzle{}, fmt.Errorf("puzzle %q is damaged (%w): get the puzzles again", p.ID, err)
	}
	if s.entries[index].solver == q.Side.Other() {
		p = p.Mirrored()
	}
	return p, nil
}

func (s *shelf) those(pool []int32, fits func(*entry) bool) []int32 {
	return slices.DeleteFunc(slices.Clone(pool), func(i int32) bool { return !fits(&s.entries[i]) })
}

func (s *shelf) span(pool []int32, of func(*entry) int) (least, most int) {
	least = math.MaxInt
	for _, i := range pool {
		n := of(&s.entries[i])
		least, most = min(least, n), max(most, n)
	}
	return least, most
}

// fitting applies the hard limits one by one, so that an error can name the one that leaves nothing.
func (s *shelf) fitting(q Query) ([]int32, error) {
	pool, what := s.byTheme[q.Theme], "no puzzle"
	if q.Theme != "" {
		what += fmt.Sprintf(" with the theme %s", quoted(q.Theme))
	}
	if len(pool) == 0 {
		return nil, errors.New("there is " + what + ": choose another theme")
	}
	if q.MostPieces > 0 {
		few := s.those(pool, func(e *entry) bool { return int(e.pieces) <= q.MostPieces })
		if len(few) == 0 {
			least, _ := s.span(pool, func(e *entry) int { return int(e.pieces) })
			return nil, fmt.Errorf("%s has %d pieces or fewer: allow at least %d", what, q.MostPieces, least)
		}
		pool, what = few, fmt.Sprintf("%s of up to %d pieces", what, q.MostPieces)
	}
	if q.MaxRating != 0 && q.MinRating > q.MaxRating {
		return nil, fmt.Errorf("the lowest rating, %d, is above the highest, %d: swap them", q.MinRating, q.MaxRating)
	}
	rated := s.those(pool, func(e *entry) bool {
		return int(e.rating) >= q.MinRating && (q.MaxRating == 0 || int(e.rating) <= q.MaxRating)
	})
	if len(rated) == 0 {
		wanted := fmt.Sprintf("from %d to %d", q.MinRating, q.MaxRating)
		if q.MaxRating == 0 {
			wanted = fmt.Sprintf("of %d or more", q.MinRating)
		}
		least, most := s.span(pool, func(e *entry) int { return int(e.rating) })
		return nil, fmt.Errorf("%s has a rating %s: widen the range, as they run from %d to %d", what, wanted, least, most)
	}
	return rated, nil
}

// around is the narrowest window about a rating that holds fewest puzzles, or else the whole pool.
func (s *shelf) around(pool []int32, rating, fewest int) []int32 {
	rating = min(max(rating, 0), highestRating)
	var held [highestRating/windowStep + 1]int
	steps := func(e *entry) int {
		gap := max(int(e.rating)-rating, rating-int(e.rating))
		return min((gap-1)/windowStep, len(held)-1)
	}
	for _, i := range pool {
		held[steps(&s.entries[i])]++
	}
	for width, n := range held {
		if fewest -= n; fewest <= 0 {
			return s.those(pool, func(e *entry) bool { return steps(e) <= width })
		}
	}
	return pool
}

func (s *shelf) nearest(pool []int32, board *game.Board, side game.Color) (best []int32) {
	straight := layoutOf(board)
	mirrored := straight.mirrored() // as good as mirroring each puzzle
	least := math.MaxInt
	for _, i := range pool {
		e, from := &s.entries[i], &straight
		if e.solver == side.Other() {
			from = &mirrored
		}
		if n := from.changes(&e.layout); n < least {
			least, best = n, append(best[:0], i)
		} else if n == least {
			best = append(best, i)
		}
	}
	return best
}
