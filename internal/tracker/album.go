package tracker

import (
	"cmp"
	"image"
	"slices"

	"koi/game"
	"koi/stream"
	"koi/vision"
)

const (
	// mostShots covers a mistake and the few minutes that it takes to notice and correct it.
	mostShots = 24
	// albumBytes bounds the memory of large pictures, of which there are then fewer.
	albumBytes = 48 << 20
)

// Shot is a settled picture, with what is needed to read it again.
type Shot struct {
	Frame   stream.Frame
	Reading Reading
	// Vouched means that the owner said that it shows the expected position.
	Vouched bool
	// Lessons are what had been learnt before it.
	Lessons []Lesson
}

// album holds the recent settled pictures, in memory only, one for each thing that happened.
type album struct {
	shots []Shot
	// settled has each square as it last was at rest, since in quick play no single frame is settled all over.
	settled stream.Frame
}

// see takes in a frame that was looked at.
func (a *album) see(f stream.Frame, corners vision.Corners, hidden vision.Squares) {
	if hidden == 0 || a.settled.Image == nil || a.settled.Image.Rect != f.Image.Rect {
		a.settled = kept(f, a.settled)
	} else {
		corners.Paste(a.settled.Image, f.Image, ^hidden)
	}
}

// add keeps the settled picture as a shot's, unless the shot says nothing new.
func (a *album) add(s Shot) {
	n := len(a.shots)
	if n > 0 && !s.Vouched && s.repeats(&a.shots[n-1]) {
		return
	}
	fit := min(mostShots, max(2, albumBytes/(2*len(a.settled.Image.Y))))
	s.Frame = kept(a.settled, stream.Frame{})
	a.shots = append(slices.Clone(a.shots), s) // a new slice, since the old may have been handed out
	if n >= fit {
		// The oldest goes, unless no other could open a replay.
		oldest := 0
		if !slices.ContainsFunc(a.shots[1:], func(s Shot) bool { return s.opens() }) {
			oldest = 1
		}
		a.shots = slices.Delete(a.shots, oldest, oldest+1)
	}
}

func (s *Shot) repeats(last *Shot) bool {
	now, before := &s.Reading, &last.Reading
	if now.Verdict == Matches && !now.Awaited {
		return now.Expected.Game.Position().FEN() == before.Leaves().Position().FEN() && before.Verdict <= Moved
	}
	return now.Expected == before.Expected && now.agrees(before) && slices.Equal(now.Squares, before.Squares)
}

// opens reports whether a replay can begin with the shot: its whole position is known, or is what it is checked for.
func (s *Shot) opens() bool { return s.Reading.Awaited || s.Reading.Verdict <= Moved }

// kept copies a frame, into the buffers of an earlier copy.
func kept(frame, earlier stream.Frame) stream.Frame {
	picture, old := *frame.Image, cmp.Or(earlier.Image, &image.YCbCr{})
	picture.Y, picture.Cb, picture.Cr = append(old.Y[:0], picture.Y...), append(old.Cb[:0], picture.Cb...), append(old.Cr[:0], picture.Cr...)
	frame.Image = &picture
	return frame
}

// Album is the recent settled pictures, oldest first.
type Album struct {
	Shots       []Shot
	Sensitivity game.Sensitivity
	// Model is the ID of the classifier that the lessons are of.
	Model string
	// Game is as it stands now.
	Game game.Game
}

// snapshot ends with the present frame if no reading shows what it does, as when no board has been found.
func (t *Tracker) snapshot(f stream.Frame) Album {
	shots := t.album.shots
	for len(shots) > 1 && !shots[0].opens() {
		shots = shots[1:]
	}
	if len(shots) == 0 || t.expected.Kind == Suspended && t.gate.hidden == 0 {
		r := Reading{Expected: t.expected, Verdict: Unexplained, Awaited: len(shots) == 0, Reason: "This picture was not read."}
		r.Corners = *cmp.Or(t.grid.corners, &vision.Corners{})
		shots = append(slices.Clip(shots), Shot{Frame: kept(f, stream.Frame{}), Reading: r, Lessons: t.memory.lessons})
	}
	return Album{shots, t.Sensitivity, t.Model.ID(), t.expected.Game}
}
