package tracker

import (
	"koi/game"
	"koi/stream"
)

// Cue is what a replay must be told before a picture, since the picture does not show it.
type Cue struct {
	// Position, if set, is what the owner made the game's: by a typed move, an undo, an edit or a new game.
	Position *game.Position
	// Vouched means that the picture is taken to show the game's position.
	Vouched bool
}

// Cues are those of each shot. The first always has a position.
func (a Album) Cues() []Cue {
	cues := make([]Cue, len(a.Shots))
	for i, s := range a.Shots {
		r, p := s.Reading, s.Reading.Expected.Game.Position()
		cues[i] = Cue{Vouched: s.Vouched}
		if i == 0 {
			// The picture that this one was compared with is gone, so what was read in it has to be taken on trust.
			cues[i].Position, cues[i].Vouched = r.Leaves().Position(), s.Vouched || r.Verdict <= Moved
		} else if before := a.Shots[i-1].Reading; p.FEN() != before.Leaves().Position().FEN() && (r.Awaited || p.FEN() != before.Expected.Game.Position().FEN()) {
			cues[i].Position = p
		}
	}
	return cues
}

// Recall gives the follower what had been learnt of the board.
func (f *Follower) Recall(lessons []Lesson) { f.tracker.Recall(lessons) }

// Replay takes the next picture of an album.
func (f *Follower) Replay(frame stream.Frame, cue Cue) error {
	if cue.Position != nil {
		f.reach(cue.Position)
		f.tracker.Expect(Expectation{Kind: ReachLayout, Game: f.Game})
	}
	if cue.Vouched {
		f.Overrule(f.Game)
	}
	return f.Step(frame)
}

// reach brings the game to a position as the owner is likeliest to have: by undoing, then perhaps one move, or else by an edit.
func (f *Follower) reach(p *game.Position) {
	want := p.FEN()
	for g, back, more := f.Game, 0, true; more; back++ {
		if g.Position().FEN() == want {
			f.takeBack(back)
			return
		}
		for _, m := range g.Position().Moves() {
			if next, _ := g.Play(m); next.Position().FEN() == want {
				f.takeBack(back)
				f.Game = next
				return
			}
		}
		g, more = g.Undo()
	}
	f.tracker.Correct(f.Game.Position().Board(), p.Board())
	f.Game = f.Game.Edit(p)
}
