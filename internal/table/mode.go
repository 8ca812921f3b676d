package table

import (
	"context"
	"time"

	"koi/game"
	"koi/internal/store"
)

// mode is the policy of one way to play.
type mode interface {
	// away is the side whose moves are chosen off the board, and chooser who does that.
	away() game.Color
	chooser() string
	// advance starts whatever has become due. It is called after every event.
	advance(context.Context)
	// awaits is for whom the game waits on the away side's turn.
	awaits() Waiting
	// followsTakeback reports whether the board alone may take the game back so far.
	followsTakeback(to game.Game) bool
	// promotionPause is how long an answer waits while a person may still pick another piece than the queen.
	promotionPause() time.Duration
	// refuses says why the people at the board may not do something, if they may not.
	refuses(liberty) error
	hint() error
}

// liberty is something that a mode may forbid.
type liberty int

const (
	moving liberty = iota
	// correcting is undoing, editing and ending the game.
	correcting
	// consulting is asking the engine for help.
	consulting
)

// mode is two people when the engine has failed, so that the game goes on.
func (t *Table) mode() mode {
	people := twoPeople{t}
	if t.opponent.failed != nil {
		return people
	}
	if t.scripted() {
		return replaying{people}
	}
	switch t.record.Mode {
	case store.Engine:
		return againstEngine{oneSided{people}}
	case store.Guided:
		return guided{againstEngine{oneSided{people}}}
	case store.Remote:
		return againstRemote{oneSided{people}}
	case store.Puzzle:
		return puzzling{oneSided{people}}
	}
	return people
}

func (t *Table) awayMoves(g game.Game) bool { return g.Position().Turn() == t.mode().away() }

func (t *Table) chooser() string { return t.mode().chooser() }

// Waiting is for whom or what the game waits.
type Waiting string

// What a game can wait for.
const (
	ForPerson    Waiting = "person"
	ForLayout    Waiting = "layout"
	ForCarry     Waiting = "carry"
	ForPromotion Waiting = "promotion"
	ForEngine    Waiting = "engine"
	ForCoach     Waiting = "coach"
	ForDecision  Waiting = "decision"
	ForRemote    Waiting = "remote"
	ForNothing   Waiting = "nothing"
)

func (t *Table) waiting() Waiting {
	switch g := t.record.Game; {
	case g.Ended(): // its pieces need not be put back
		return ForNothing
	case !t.matched:
		return ForLayout
	case t.record.Reply != nil:
		return ForCarry
	case t.promoting():
		return ForPromotion
	case g.Outcome().Over():
		return ForNothing
	case t.awayMoves(g):
		return t.mode().awaits()
	}
	return ForPerson
}

// twoPeople both sit at the board. The other modes are stated as departures from it.
type twoPeople struct{ t *Table }

func (twoPeople) away() game.Color               { return game.NoColor }
func (twoPeople) chooser() string                { return "" }
func (twoPeople) advance(context.Context)        {}
func (twoPeople) awaits() Waiting                { return ForNothing }
func (twoPeople) followsTakeback(game.Game) bool { return true }
func (twoPeople) promotionPause() time.Duration  { return 0 }
func (twoPeople) refuses(liberty) error          { return nil }
func (m twoPeople) hint() error                  { return m.t.askCoach() }

// oneSided is what the modes with one person at the board have in common.
type oneSided struct{ twoPeople }

// answerPause is long enough to glance at the page and tap a piece.
const answerPause = 6 * time.Second

func (m oneSided) away() game.Color            { return m.t.record.Away }
func (oneSided) promotionPause() time.Duration { return answerPause }

// followsTakeback is false, since the other side would answer half-way through one.
func (oneSided) followsTakeback(game.Game) bool { return false }
