package sim

import (
	"slices"
	"time"

	"koi/game"
)

// restTime keeps the hand out of the picture between queued moves, so that a watcher sees each position.
const restTime = 700 * time.Millisecond

// visit is the work of one entry of a player's hand: errands, or else hovering over a square for a time.
type visit struct {
	mover   game.Color
	errands []errand
	over    game.Square
	hover   time.Duration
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

	hurried bool
	// parting is the last stroke of the visit before, which in a hurry overlaps this one, and parted the time into it.
	parting stroke
	parted  time.Duration
}

func (p *player) busy() bool { return len(p.queue) > 0 }

// stop takes the hands away at once and drops their work.
func (p *player) stop() {
	p.queue, p.strokes, p.elapsed, p.hand, p.parting = nil, nil, 0, nil, stroke{}
}

// carried is the piece in the hand, or nil.
func (p *player) carried() *piece {
	if len(p.strokes) == 0 || p.strokes[0].carry == nil {
		return nil
	}
	return p.strokes[0].carry.piece
}

// otherHand is the hand that is still leaving, or nil.
func (p *player) otherHand() *pose {
	if p.parted >= p.parting.duration {
		return nil
	}
	hand := p.parting.at(float32(p.parted) / float32(p.parting.duration))
	return &hand
}

func (p *player) advance(by time.Duration) {
	p.elapsed, p.parted = p.elapsed+by, p.parted+by
	p.hand = nil
	for p.busy() && p.elapsed >= 0 {
		if len(p.strokes) == 0 {
			p.plan(nil)
		}
		if p.hurried && len(p.strokes) == 1 && len(p.queue) > 1 {
			p.handOver(by)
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
		if s.delivers {
			p.finish(s.carry)
		}
		p.elapsed -= s.duration
		if p.strokes = p.strokes[1:]; len(p.strokes) == 0 {
			p.queue, p.elapsed = p.queue[1:], p.elapsed-restTime
		}
	}
	if !p.busy() {
		p.stop()
	}
}

// plan waits until a visit begins, when the pieces stand where the hand will find them.
func (p *player) plan(start *pose) {
	c := choreographer{lens: p.lens, pieceScale: p.pieceScale, player: p.queue[0].mover, standing: p.pieces}
	p.strokes = c.perform(p.queue[0], start)
}

// handOver starts the next visit when this one has only to leave. That visit may
// have been queued since the last frame, so it starts no longer ago than that.
func (p *player) handOver(sinceFrame time.Duration) {
	leave, leaving, sameHand := p.strokes[0], p.elapsed, p.queue[0].mover == p.queue[1].mover
	p.queue, p.elapsed = p.queue[1:], min(p.elapsed, sinceFrame)
	if sameHand {
		turn := leave.at(float32(leaving-p.elapsed) / float32(leave.duration))
		p.plan(&turn)
		return
	}
	p.parting, p.parted = leave, leaving
	p.plan(nil)
}

func (p *player) put(carried *piece, at vec) {
	carried.at = at
	if !slices.Contains(p.pieces, carried) {
		p.pieces = append(p.pieces, carried)
	}
}

func (p *player) finish(e *errand) {
	if e.discard {
		p.pieces = slices.DeleteFunc(p.pieces, func(other *piece) bool { return other == e.piece })
	} else {
		p.put(e.piece, e.to)
	}
}
