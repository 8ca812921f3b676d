package porter

import (
	"errors"
	"slices"
	"time"

	"koi/game"
	"koi/internal/gantry"
	"koi/robot"
	"koi/robot/plan"
)

var (
	errNothingAsked = errors.New("the robot has asked for nothing")
	errNoPromotion  = errors.New("no pawn has just been promoted")
)

// order needs p.mu.
func (p *Porter) order() {
	p.edition++
	p.stopWandering()
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Assign replaces the task, or with nil withdraws it. A piece that is on its way is still put down where it was going.
func (p *Porter) Assign(t *Task) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.task, p.fresh, p.standIn = t, t != nil && t.Fresh, false
	p.progress = Progress{Carry: p.progress.Carry, Drift: p.progress.Drift}
	p.order()
}

// Confirmed says that the camera or a person has vouched for the board, which moves led to if there are any.
func (p *Porter) Confirmed(board game.Board, moves []game.Ply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.ledger.Panel.Board()
	if p.ledger.confirm(board, moves); board != before {
		p.handAt = time.Now()
	}
	p.confirmations++
	p.order()
}

// Await has the empty carriage wait near the likely replies. With none it stays where it is.
func (p *Porter) Await(likely []plan.Likely) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.likely = likely
	p.order()
}

// Halt stops the machine.
func (p *Porter) Halt(cause string) { p.gantry.Halt(cause) }

// Done is a person's word that they have done what was asked. It counts for what the camera cannot see, or misreads.
func (p *Porter) Done() error {
	return p.answer(func() error {
		if p.progress.Requests == nil {
			return errNothingAsked
		}
		if p.progress.Requests[0].Request.Kind == plan.Find {
			p.ledger.giveUpLost()
		} else if !p.ledger.overrule() {
			for _, step := range p.progress.Requests {
				p.ledger.Panel = p.ledger.Panel.After(step)
			}
		}
		p.progress.Requests, p.handAt = nil, time.Now()
		return nil
	})
}

// StandIn says whether a promoted pawn stays in place of its new piece: the one that was asked for, or one that has just been promoted.
func (p *Porter) StandIn(pawn bool) error {
	return p.answer(func() error {
		switch _, promoted := p.ledger.standsIn(); {
		case pawn && slices.ContainsFunc(p.progress.Requests, swaps):
			p.standIn, p.progress.Requests = true, nil
		case !promoted:
			return errNoPromotion
		case p.progress.Carry != nil:
			return gantry.ErrBusy
		default:
			p.ledger.recast(pawn)
		}
		return nil
	})
}

// RingCleared is a person's word that every slot is empty.
func (p *Porter) RingCleared() error {
	return p.answer(func() error {
		if p.progress.Carry != nil {
			return gantry.ErrBusy
		}
		for n := range robot.Slots {
			p.ledger.Panel = p.ledger.Panel.With(robot.Slot(n), 0)
		}
		p.ledger.unread = true
		return nil
	})
}

func (p *Porter) answer(take func() error) (err error) {
	p.report(func() {
		if err = take(); err == nil {
			p.order()
		}
	})
	return err
}
