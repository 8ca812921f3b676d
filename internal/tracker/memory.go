package tracker

import (
	"slices"

	"koi/game"
	"koi/vision"
)

// lessonsKept is longer than most games; an older look at a square is seldom still in use.
const lessonsKept = 128

// Lesson is what a picture taught, once the game was confirmed against it.
type Lesson struct {
	// Number grows with each lesson of a set-up.
	Number int64
	Board  game.Board
	// Doubted has a bit for each square that was hidden, or that the owner has corrected since.
	Doubted uint64
	Traits  []byte
}

// confirmation is a picture and the layout that it is known to show.
type confirmation struct {
	view  *vision.View
	board game.Board
	// stale squares were hidden, so the view has them from an earlier picture.
	stale vision.Squares
}

// memory is what has been learnt of the board.
type memory struct {
	// lessons is replaced and never changed, so it may be shared.
	lessons    []Lesson
	lastNumber int64
	// revised means that lessons has changed since it was last handed on to be stored.
	revised bool
	head    vision.Head
	// reference is the latest picture of the last confirmed layout; its view is nil before the first.
	reference confirmation
	// before has the reference as it was confirmed, and the one that came before it, if any did.
	before []*vision.View
	// vouched squares read otherwise than the reference's layout says, which the owner has overruled.
	vouched vision.Squares
	// homes has each square as it looked when its piece was put there.
	homes *vision.View
}

// shows reports whether the reference is a picture of this layout.
func (m *memory) shows(board game.Board) bool {
	return m.reference.view != nil && m.reference.board == board
}

// earlier lists views of the table round the board, the reference first. Any of them may have had a hand in it.
func (m *memory) earlier() []*vision.View {
	return append([]*vision.View{m.reference.view}, m.before...)
}

// recall starts over from stored lessons.
func (m *memory) recall(lessons []Lesson) {
	*m = memory{lastNumber: m.lastNumber}
	for _, l := range lessons {
		m.lastNumber = max(m.lastNumber, l.Number)
	}
	m.refit(lessons)
	m.revised = false
}

func (m *memory) learn(c confirmation) {
	// Whatever has been played on since, or has come to read right, no longer rests on the owner's word.
	if m.vouched != 0 {
		m.vouched &= m.misread(c) &^ differing(m.reference.board, c.board)
	}
	m.refer(c)
	m.teach(m.lessons, c)
}

func (m *memory) teach(before []Lesson, c confirmation) {
	m.lastNumber++
	m.refit(append(slices.Clip(before), Lesson{m.lastNumber, c.board, uint64(c.stale | m.vouched), c.view.Traits()}))
}

// refresh takes squares of the reference from a later view of its layout, so that the light may drift.
// The first such view also finishes a lesson that was learnt with a hand in the way.
func (m *memory) refresh(view *vision.View, squares vision.Squares) {
	c := &m.reference
	c.view = view.Patched(^(squares | c.stale), c.view)
	if n := len(m.lessons); c.stale != 0 && n > 0 && m.lessons[n-1].Board == c.board {
		c.stale = 0
		m.teach(m.lessons[:n-1], *c)
	}
}

// trust takes the owner's word for a picture. That is no lesson, since a wrong word would be
// learnt for good, but a head that knows nothing else leans on it until the first move.
func (m *memory) trust(c confirmation) {
	m.homes = nil
	if m.refer(c); len(m.lessons) == 0 {
		m.head = vision.Learn([]vision.Lesson{{Traits: c.view.Traits(), Layout: layoutOf(c.board)}})
	}
	m.vouched = m.misread(c)
}

func (m *memory) misread(c confirmation) (squares vision.Squares) {
	for s, fit := range m.head.Read(c.view) {
		if fit[c.board[s].Color()] < sureFit {
			squares |= 1 << s
		}
	}
	return squares
}

func (m *memory) refer(c confirmation) {
	var stayed vision.Squares
	for s, piece := range c.board {
		if m.homes != nil && piece != 0 && piece == m.reference.board[s] {
			stayed |= 1 << s
		}
	}
	if m.before = []*vision.View{c.view}; m.reference.view != nil {
		m.before = append(m.before, m.reference.view)
	}
	m.reference, m.homes = c, c.view.Patched(stayed, m.homes)
}

// forget drops what was last learnt, as far as it was learnt from this layout.
func (m *memory) forget(board game.Board) {
	n := len(m.lessons)
	for n > 0 && m.lessons[n-1].Board == board {
		n--
	}
	if n < len(m.lessons) {
		m.refit(m.lessons[:n])
	}
}

// doubt stops each of these squares from teaching, as far back as it was taken to be as in was.
func (m *memory) doubt(squares vision.Squares, was game.Board) {
	lessons := slices.Clone(m.lessons)
	for i := len(lessons) - 1; i >= 0; i-- {
		squares &^= differing(lessons[i].Board, was)
		lessons[i].Doubted |= uint64(squares)
	}
	m.refit(lessons)
}

func (m *memory) refit(lessons []Lesson) {
	m.lessons, m.revised = lessons[max(0, len(lessons)-lessonsKept):], true
	taught := make([]vision.Lesson, len(m.lessons))
	for i, l := range m.lessons {
		taught[i] = vision.Lesson{Traits: l.Traits, Layout: layoutOf(l.Board), Doubted: vision.Squares(l.Doubted)}
	}
	m.head = vision.Learn(taught)
}

// differing lists the squares on which a camera can tell two layouts apart.
func differing(a, b game.Board) (squares vision.Squares) {
	for s := range a {
		if a[s].Color() != b[s].Color() {
			squares |= 1 << s
		}
	}
	return squares
}

// layoutOf relies on vision's contents and game's colours being numbered alike.
func layoutOf(board game.Board) (layout vision.Layout) {
	for s, piece := range board {
		layout[s] = vision.Content(piece.Color())
	}
	return layout
}
