package tracker

import (
	"slices"

	"koi/game"
	"koi/vision"
)

// lessonsKept is longer than most games; an older look at a square is seldom still in use.
const lessonsKept = 128

// lesson is a picture that the game was confirmed against.
type lesson struct {
	view  *vision.View
	board game.Board
}

// memory is what has been learnt of the board.
type memory struct {
	lessons []lesson
	head    vision.Head
	// reference is the latest picture of the last confirmed layout; its view is nil before the first.
	reference lesson
}

// shows reports whether the reference is a picture of this layout.
func (m *memory) shows(board game.Board) bool {
	return m.reference.view != nil && m.reference.board == board
}

func (m *memory) learn(l lesson) {
	m.reference = l
	m.lessons = append(m.lessons, l)
	m.lessons = slices.Delete(m.lessons, 0, max(0, len(m.lessons)-lessonsKept))
	m.refit()
}

// trust takes the owner's word for a picture. It teaches only a head that knows
// nothing yet, since a wrong word would otherwise be learnt as well.
func (m *memory) trust(l lesson) {
	if m.reference = l; len(m.lessons) == 0 {
		m.learn(l)
	}
}

// forget drops what was last learnt, as far as it was learnt from this layout.
func (m *memory) forget(board game.Board) {
	for n := len(m.lessons); n > 0 && m.lessons[n-1].board == board; n-- {
		m.lessons = slices.Delete(m.lessons, n-1, n)
	}
	m.refit()
}

func (m *memory) refit() {
	lessons := make([]vision.Lesson, len(m.lessons))
	for i, l := range m.lessons {
		lessons[i] = vision.Lesson{View: l.view, Layout: layoutOf(l.board)}
	}
	m.head = vision.Learn(lessons)
}

// layoutOf relies on vision's contents and game's colours being numbered alike.
func layoutOf(board game.Board) (layout vision.Layout) {
	for s, piece := range board {
		layout[s] = vision.Content(piece.Color())
	}
	return layout
}
