package sim

import (
	"slices"

	"koi/robot"
)

const (
	// magnetReachMM is the radius of the magnet's face.
	magnetReachMM = 12.5
	// belongsMM reaches the four squares round a crossing, so a dropped piece belongs to one of them.
	belongsMM = 0.75 * pitchMM
)

// magnet is the gantry's, under the panel.
type magnet struct {
	on bool
	// held is in none of the layout's places.
	held *piece
}

// Magnet says where the carriage is, as often as it moves. Switching on pulls in the piece within
// a quarter of a square, which then glides with it. Switching off leaves the piece exactly there.
// It is out of the layout meanwhile, and afterwards belongs to the nearest free place.
func (r *Rig) Magnet(at robot.Spot, on bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	point := pointOf(at)
	if on && !r.magnet.on {
		r.grip(point)
	}
	if r.magnet.on = on; r.magnet.held != nil {
		r.magnet.held.at = point
	}
	if !on {
		r.release()
	}
}

// Drop has the magnet lose its piece where it now is, and reports whether it had one. It takes no other until it is switched on again.
func (r *Rig) Drop() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	had := r.magnet.held != nil
	r.release()
	return had
}

func (r *Rig) grip(at vec) {
	nearest := float32(magnetReachMM)
	for _, p := range r.player.pieces {
		if d := p.at.sub(at).length(); d <= nearest && !r.player.wants(p) {
			nearest, r.magnet.held = d, p
		}
	}
	if i := slices.Index(r.layout.places[:], r.magnet.held); i >= 0 && r.magnet.held != nil {
		r.layout.places[i] = nil
		r.announce()
	}
}

func (r *Rig) release() {
	p := r.magnet.held
	if p == nil {
		return
	}
	r.magnet.held = nil
	nearest, home := float32(belongsMM), -1
	for place, other := range r.layout.places {
		if d := p.at.sub(pointOf(robot.Place(place).Spot())).length(); d < nearest && other == nil {
			nearest, home = d, place
		}
	}
	if home >= 0 {
		r.layout.places[home] = p
		r.announce()
	}
}

// wants reports that the hand has work to do with a piece, which the layout has already counted.
func (p *player) wants(wanted *piece) bool {
	return slices.ContainsFunc(p.queue, func(v visit) bool {
		return slices.ContainsFunc(v.errands, func(e errand) bool { return e.piece == wanted })
	})
}
