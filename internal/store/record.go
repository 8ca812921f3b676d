package store

import (
	"fmt"
	"strconv"
	"time"

	"koi/game"
	"koi/game/coach"
	"koi/game/engine"
)

// Mode is a way to play.
type Mode string

// The modes.
const (
	People Mode = "people"
	Engine Mode = "engine"
	Guided Mode = "guided"
	Remote Mode = "remote"
	Puzzle Mode = "puzzle"
)

// Terms are what a game is started on.
type Terms struct {
	Mode Mode
	// Away is the side whose moves are chosen off the board, if there is one.
	Away game.Color
	// Opponent is set where that side is an engine.
	Opponent engine.Opponent
	// Players are indexed by colour.
	Players [3]Player
	// Initial is 0 for a game without a clock.
	Initial, Increment time.Duration
}

// Player is who plays a side. Either field may be empty.
type Player struct {
	Name    string
	Profile int64
}

// Record is a stored game. What it points to is replaced and never changed, so a copy stays as it was.
type Record struct {
	// ID is chosen by the caller; the highest is the game on the board.
	ID      int64
	Started time.Time
	Terms
	Game game.Game
	// Notes go with the game's plies.
	Notes []Note
	// Reply is a move that was chosen off the board, while it waits to be made there.
	Reply *game.Move
	// Used is the time charged so far for the present move.
	Used   time.Duration
	Paused bool
	// Script is the moves of a recorded game that is being replayed.
	Script []game.Move
	// Attempt is set in a puzzle.
	Attempt *Attempt
}

// Note is what is known of a ply beside the move.
type Note struct {
	Spent time.Duration
	Grade coach.Grade
}

// Note is that of a ply, counted from 0 through all segments.
func (r Record) Note(ply int) Note {
	if ply >= len(r.Notes) {
		return Note{}
	}
	return r.Notes[ply]
}

// Left is what each side, by colour, has on its clock.
func (r Record) Left() [3]time.Duration {
	left := r.runClocks(func(Note, time.Duration) {})
	left[r.Game.Position().Turn()] -= r.Used
	return left
}

// runClocks visits each ply with its mover's time after it, and returns the times after the last.
func (r Record) runClocks(visit func(Note, time.Duration)) [3]time.Duration {
	left := [3]time.Duration{game.White: r.Initial, game.Black: r.Initial}
	for i, ply := range r.Game.Plies() {
		mover := ply.Before.Turn()
		left[mover] = max(left[mover]-r.Note(i).Spent, 0) + r.Increment
		visit(r.Note(i), left[mover])
	}
	return left
}

// PGN writes the game with its names, the time spent on each move, and the clocks.
func (r Record) PGN() string {
	tags := []game.Tag{
		{Name: "Date", Value: r.Started.Format("2006.01.02")},
		{Name: "White", Value: r.Players[game.White].Name},
		{Name: "Black", Value: r.Players[game.Black].Name},
	}
	if r.Initial > 0 {
		seconds := func(d time.Duration) string { return strconv.Itoa(int(d.Round(time.Second).Seconds())) }
		tags = append(tags, game.Tag{Name: "TimeControl", Value: seconds(r.Initial) + "+" + seconds(r.Increment)})
	}
	if r.Game.Outcome().Ending == game.Time {
		tags = append(tags, game.Tag{Name: "Termination", Value: "time forfeit"})
	}
	var comments []string
	r.runClocks(func(note Note, left time.Duration) {
		comment := "[%emt " + clockFace(note.Spent) + "]"
		if r.Initial > 0 {
			comment = "[%clk " + clockFace(left) + "] " + comment
		}
		comments = append(comments, comment)
	})
	return r.Game.AnnotatedPGN(tags, comments)
}

func clockFace(d time.Duration) string {
	s := int(d.Round(time.Second).Seconds())
	return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
}
