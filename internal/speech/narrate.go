package speech

import (
	"context"
	"log"
	"slices"

	"koi/internal/table"
)

// script is the cues that have yet to be said, in order.
type script struct {
	waiting []Cue
	// said is the keys of each kind since there was last no cue of that kind.
	said map[string][]string
}

// update takes in the cues that hold now.
func (s *script) update(cues []Cue) {
	s.waiting = slices.DeleteFunc(s.waiting, func(old Cue) bool {
		return !slices.ContainsFunc(cues, old.is)
	})
	said := map[string][]string{}
	for _, c := range cues {
		// A kind such as moves is never absent, so only its latest keys are kept.
		const remembered = 8
		keys := s.said[c.Kind]
		if said[c.Kind] = keys; slices.Contains(keys, c.Key) {
			continue
		}
		if said[c.Kind] = append(keys[max(0, len(keys)-remembered):], c.Key); c.Urgent {
			s.waiting = slices.Insert(s.waiting, 0, c)
		} else {
			s.waiting = append(s.waiting, c)
		}
	}
	s.said = said
}

func (c Cue) is(other Cue) bool { return c.Kind == other.Kind && c.Key == other.Key }

// Narrate says a table's cues with say, while the speaker is switched on, until ctx ends.
func Narrate(ctx context.Context, latest func() *table.Snapshot, say func(context.Context, string) error) {
	var s script
	var saying Cue
	var lastFault string
	var done chan error
	hush := func() {}
	for {
		snapshot := latest()
		if s.update(Cues(&snapshot.State, AtTheBoard)); !snapshot.Home.Preferences.Speaker {
			s.waiting = nil
		}
		if done != nil && (len(s.waiting) == 0 || !s.waiting[0].is(saying)) {
			hush()
			<-done
			done = nil
		}
		if done == nil && len(s.waiting) > 0 {
			saying = s.waiting[0]
			done, hush = start(ctx, say, saying.Text)
		}
		select {
		case err := <-done:
			hush()
			if s.waiting, done = s.waiting[1:], nil; err != nil && err.Error() != lastFault && ctx.Err() == nil {
				lastFault = err.Error()
				log.Print("speaker: ", err)
			}
		case <-snapshot.Replaced:
		case <-ctx.Done():
			if hush(); done != nil {
				<-done
			}
			return
		}
	}
}

func start(ctx context.Context, say func(context.Context, string) error, text string) (chan error, context.CancelFunc) {
	ctx, hush := context.WithCancel(ctx)
	done := make(chan error, 1)
	go func() { done <- say(ctx, text) }()
	return done, hush
}
