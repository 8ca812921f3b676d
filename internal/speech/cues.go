// Package speech puts the table's state into words, for browsers and for espeak-ng to say.
package speech

import (
	"cmp"

	"koi/internal/table"
)

// Cue is a line that holds now. It is said once, when its key first appears, and cut short when it has gone.
type Cue struct {
	Kind, Key, Text string
	// Urgent cuts in on what is being said.
	Urgent bool
}

// Audience is who listens.
type Audience int

// The audiences.
const (
	AtTheBoard Audience = iota
	RemotePlayer
	Spectator
)

// A teller has something to say if it returns a text. The key defaults to the text.
type teller struct {
	kind string
	// reach is the most distant audience that hears it.
	reach  Audience
	urgent bool
	tell   func(*table.State, Audience) (key, text string)
}

// tellers are in the order of speaking.
var tellers = []teller{
	{"halt", RemotePlayer, true, halted},
	{"camera", AtTheBoard, true, cameraLost},
	{"unsaved", AtTheBoard, false, unsaved},
	{"flag", AtTheBoard, true, flagged},
	{"centre", AtTheBoard, false, offCentre},
	{"correction", Spectator, false, correction},
	{"move", Spectator, false, lastMove},
	{"promotion", AtTheBoard, false, promotion},
	{"verdict", AtTheBoard, false, verdict},
	{"puzzle", AtTheBoard, false, puzzleNews},
	{"steps", AtTheBoard, false, steps},
	{"reply", AtTheBoard, false, reply},
	{"robot", AtTheBoard, false, robotNeeds},
	{"drift", AtTheBoard, false, drifting},
	{"remark", AtTheBoard, false, remark},
	{"hint", AtTheBoard, false, hint},
	{"slot", AtTheBoard, false, nextSlot},
	{"absent", AtTheBoard, false, absent},
	{"offer", RemotePlayer, false, offer},
	{"result", Spectator, false, result},
}

// Cues is what is worth saying in a state.
func Cues(s *table.State, to Audience) (cues []Cue) {
	for _, t := range tellers {
		if to > t.reach {
			continue
		}
		if key, text := t.tell(s, to); text != "" {
			cues = append(cues, Cue{t.kind, cmp.Or(key, text), text, t.urgent})
		}
	}
	return cues
}
