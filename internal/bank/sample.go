package bank

import (
	"container/heap"
	"slices"
	"strings"
)

const (
	// bandWidth is the span of ratings in each of the bands that share the bank equally.
	bandWidth = 100
	// rareShare is the part of the bank that a rarer theme, or number of pieces, is raised to.
	rareShare = 0.005
	// mostThemes bounds the tally. Lichess has under a hundred.
	mostThemes = 1000
)

// sample keeps a fixed number of the puzzles that stream past. Each draws a lot from its ID, made smaller if the
// puzzle is of a rare kind; when the sample is full, the fullest band gives up its largest lot.
type sample struct {
	room    int
	bands   [highestRating/bandWidth + 1]band
	fullest int // the size of the fullest band
	// The tallies are of all the rows so far.
	rows    int
	themes  map[string]*int
	pieces  [33]int
	tallies []*int // those of the last draw
}

// kept is a puzzle in the sample.
type kept struct {
	line string
	lot  float64
}

// band is a heap with its largest lot first.
type band []kept

func (b band) Len() int           { return len(b) }
func (b band) Less(i, j int) bool { return b[i].lot > b[j].lot }
func (b band) Swap(i, j int)      { b[i], b[j] = b[j], b[i] }
func (b *band) Push(k any)        { *b = append(*b, k.(kept)) }
func (b *band) Pop() any {
	last := len(*b) - 1
	k := (*b)[last]
	(*b)[last], *b = kept{}, (*b)[:last]
	return k
}

func newSample(size int) *sample { return &sample{room: size, themes: map[string]*int{}} }

// hash is FNV-1a, stirred so that like IDs get unlike lots. It is fixed, so a file always gives the same bank.
func hash(id string) uint64 {
	const prime, golden = 1099511628211, 0x9e3779b97f4a7c15
	h := uint64(14695981039346656037)
	for i := range len(id) {
		h = (h ^ uint64(id[i])) * prime
	}
	h = (h ^ h>>32) * golden
	return (h ^ h>>29) * golden
}

// draw gives a puzzle's lot, and says whether that earns it a place.
func (s *sample) draw(r record) (lot float64, wanted bool) {
	s.tallies = append(s.tallies[:0], &s.pieces[min(countPieces(r.fen), len(s.pieces)-1)])
	for theme := range strings.SplitSeq(r.themes, " ") {
		n := s.themes[theme]
		if n == nil && len(s.themes) < mostThemes {
			n = new(int)
			s.themes[strings.Clone(theme)] = n
		}
		if n != nil {
			s.tallies = append(s.tallies, n)
		}
	}
	rarest := s.rows
	for _, n := range s.tallies {
		rarest = min(rarest, *n)
	}
	// The first of each kind draws 0.
	lot = float64(hash(r.id)>>11) * min(1, float64(rarest)/float64(max(s.rows, 1))/rareShare)
	b := s.bands[r.rating/bandWidth]
	return lot, s.room > 0 || len(b)+1 < s.fullest || len(b) > 0 && lot < b[0].lot
}

// tally counts the puzzle of the last draw, unless it proved to be bad.
func (s *sample) tally() {
	s.rows++
	for _, n := range s.tallies {
		*n++
	}
}

func countPieces(fen string) (n int) {
	placement, _, _ := strings.Cut(fen, " ")
	for i := range len(placement) {
		n += int(placement[i] >> 6 & 1) // set in letters, but not in digits or the slash
	}
	return n
}

// keep adds a puzzle that was wanted, and returns the line that it displaced, if any.
func (s *sample) keep(r record, lot float64) (displaced string) {
	into := &s.bands[r.rating/bandWidth]
	heap.Push(into, kept{r.line(), lot})
	s.fullest = max(s.fullest, len(*into))
	if s.room > 0 {
		s.room--
		return ""
	}
	var from *band
	for i := range s.bands {
		if b := &s.bands[i]; len(*b) == s.fullest && (from == nil || (*b)[0].lot > (*from)[0].lot) {
			from = b
		}
	}
	displaced, s.fullest = heap.Pop(from).(kept).line, 0
	for _, b := range &s.bands {
		s.fullest = max(s.fullest, len(b))
	}
	return displaced
}

// lines are in the order of their IDs.
func (s *sample) lines() (lines []string) {
	for _, b := range &s.bands {
		for _, k := range b {
			lines = append(lines, k.line)
		}
	}
	slices.Sort(lines)
	return lines
}
