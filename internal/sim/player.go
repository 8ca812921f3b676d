package sim

import (
	"slices"
	"time"

	"koi/game"
)

// restTime keeps the hand out of the picture between queued moves, so that a watcher sees each position.
const restTime = 700 * time.Millisecond

// visit is one move's work.
type visit struct {
	mover   game.Color
	errands []errand
}

// player is the person at the board, who works through a queue of visits in simulated time.
type player struct {
	lens       *lens
	pieceScale float32
	// pieces is every piece in sight, where it is at this moment.
	pieces []*piece

	// queue starts with the visit under way, if there is one.
	queue []visit
	// strokes is the rest of that visit, and elapsed the time into the first: negative during a rest.
	strokes []stroke
	elapsed time.Duration
	// hand is nil while out of the picture.
	hand *pose
}

func (p *player) busy() bool { return len(p.queue) > 0 }

// stop takes the hand away at once and drops its work.
func (p *player) stop() { p.queue, p.strokes, p.elapsed, p.hand = nil, nil, 0, nil }

func (p *player) advance(by time.Duration) {
	p.elapsed += by
	p.hand = nil
	for p.busy() && p.elapsed >= 0 {
		if len(p.strokes) == 0 {
			// Planned only now, when the pieces stand where the hand will find them.
			c := choreographer{lens: p.lens, pieceScale: p.pieceScale, player: p.queue[0].mover, standing: p.pieces}
			p.strokes = c.perform(p.queue[0].errands)
		}
		s := &p.strokes[0]
		if p.elapsed < s.duration {
			hand := s.at(float32(p.elapsed) / float32(s.duration))
			p.hand = &hand
			if s.carry != nil {
				p.put(s.carry.piece, hand.at.sub(vec{0, 0, s.gripMM}))
			}
			return
		}
		p.finish(s.carry)
		p.elapsed -= s.duration
		if p.strokes = p.strokes[1:]; len(p.strokes) == 0 {
			p.queue, p.elapsed = p.queue[1:], p.elapsed-restTime
		}
	}
	if !p.busy() {
		p.stop()
	}
}

func (p *player) put(carried *piece, at vec) {
	carried.at = at
	if !slices.Contains(p.pieces, carried) {
		p.pieces = append(p.pieces, carried)
	}
}

func (p *player) finish(e *errand) {
	switch {
	case e == nil:
	case e.discard:
		p.pieces = slices.DeleteFunc(p.pieces, func(other *piece) bool { return other == e.piece })
	default:
		p.put(e.piece, e.to)
	}
}
