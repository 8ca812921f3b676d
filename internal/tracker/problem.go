package tracker

import (
	"fmt"
	"image"
	"strings"
	"time"

	"koi/game"
	"koi/stream"
	"koi/vision"
)

// Problem is something that the owner could put right. Reading goes on in spite of it.
type Problem struct {
	Kind    ProblemKind
	Text    string
	Squares vision.Squares
}

// ProblemKind is what sort of thing is wrong.
type ProblemKind string

// The kinds of problem.
const (
	Dark      ProblemKind = "dark"
	Glare     ProblemKind = "glare"
	Flicker   ProblemKind = "flicker"
	CutOff    ProblemKind = "cut_off"
	Restless  ProblemKind = "restless"
	OffCentre ProblemKind = "off_centre"
)

// problemDelay is how long a fault must last to be named, and be gone to be cleared: longer than an arm passes in.
const problemDelay = 2 * time.Second

// steady follows a set of squares, each of which must keep its new state for problemDelay.
type steady struct {
	squares vision.Squares
	agreed  [64]time.Duration
	started bool
}

func (s *steady) step(now vision.Squares, at time.Duration) {
	for i := range s.agreed {
		if !s.started || now.Has(i) == s.squares.Has(i) {
			s.agreed[i] = at
		} else if at-s.agreed[i] >= problemDelay {
			s.squares ^= 1 << i
			s.agreed[i] = at
		}
	}
	s.started = true
}

// watch keeps an eye on the quality of the picture.
type watch struct {
	pulse                                 vision.Pulse
	dark, glare, flicker, lost, offCentre steady
	darkNow                               bool
	glareNow, cutOff                      vision.Squares
	presence                              presence
	nextCheck                             time.Duration
}

func allIf(condition bool) vision.Squares {
	if condition {
		return ^vision.Squares(0)
	}
	return 0
}

// step takes each frame's glance, which is of the whole picture while there are no corners.
func (w *watch) step(f stream.Frame, glance *vision.Glance, g *grid) {
	corners := g.corners
	w.presence.step(glance, corners != nil, f.Time)
	flickers := w.pulse.Flickers(glance, f.Time)
	if f.Time < w.nextCheck {
		return
	}
	w.nextCheck = f.Time + lookAgain
	w.darkNow = glance.Dark()
	w.dark.step(allIf(w.darkNow), f.Time)
	w.flicker.step(allIf(flickers), f.Time)
	w.lost.step(allIf(corners == nil || g.lost), f.Time)
	if corners != nil {
		w.glareNow = glance.Glare()
		w.glare.step(w.glareNow, f.Time)
		w.cutOff = corners.Outside(f.Image.Rect.Size())
	}
}

// remark is what is wrong with the latest picture, as sentences to follow another. A still has no time to wait for a Problem.
func (t *Tracker) remark() (text string) {
	switch w := &t.watch; {
	case w.darkNow:
		return " The picture is too dark."
	case t.grid.lost:
		return " No whole board is in the picture."
	case w.cutOff != 0:
		text = " The board is cut off at " + named(w.cutOff) + "."
	}
	if t.watch.glareNow != 0 {
		text += " Glare whites out " + named(t.watch.glareNow) + "."
	}
	return text
}

// wholePicture stands in for the corners until the board is found.
func wholePicture(size image.Point) vision.Corners {
	x, y := float64(size.X), float64(size.Y)
	return vision.Corners{{0, y}, {x, y}, {x, 0}, {0, 0}}
}

// Problems lists what is wrong now.
func (t *Tracker) Problems() (problems []Problem) {
	add := func(kind ProblemKind, present bool, squares vision.Squares, text string) {
		if present {
			problems = append(problems, Problem{kind, strings.ReplaceAll(text, "@", named(squares)), squares})
		}
	}
	w, restless := &t.watch, t.gate.restless
	add(Dark, w.dark.squares != 0, 0, "The picture is too dark. Add light, or point a lamp at the ceiling above the board.")
	add(Glare, w.glare.squares != 0, w.glare.squares, "Glare whites out @. Move or dim the lamp, or tilt the camera a little.")
	add(Flicker, w.flicker.squares != 0, 0, "The light flickers. Turn a dimmed lamp fully up or use another, or set the camera's anti-flicker to your mains frequency.")
	add(CutOff, w.lost.squares != 0 && (t.grid.corners == nil || t.grid.lost) && w.dark.squares == 0, 0, "koi finds no whole board in the picture. Move the board or the camera until all 64 squares are in view, or place the corners yourself.")
	add(CutOff, w.cutOff != 0 && !t.grid.lost, w.cutOff, "The board is cut off at @. Move the camera back until all 64 squares are in view.")
	add(Restless, restless != 0 && t.grid.corners != nil && w.flicker.squares == 0, restless, "Something keeps moving on @, so koi cannot read there. Take it away, or ignore it if it is only a reflection or a shadow.")
	board := t.memory.reference.board
	if nudged := listOf(w.offCentre.squares & differing(board, game.Board{})); len(nudged) == 1 {
		add(OffCentre, true, setOf(nudged), fmt.Sprintf("Please centre the %s on @.", board[nudged[0]]))
	} else {
		add(OffCentre, nudged != nil, setOf(nudged), "Please centre the pieces on @.")
	}
	return problems
}

// named lists squares in words.
func named(set vision.Squares) string {
	const most = 4
	squares := listOf(set)
	if len(squares) > most {
		return fmt.Sprintf("%d squares", len(squares))
	}
	list := strings.ReplaceAll(strings.Trim(fmt.Sprint(squares), "[]"), " ", ", ")
	if i := strings.LastIndex(list, ", "); i >= 0 {
		return list[:i] + " and" + list[i+1:]
	}
	return list
}
