package vision

import "slices"

const (
	// leastAlike is how many slots must seem empty before what they share is taken for print.
	leastAlike = 5
	// middleReach, in squares, holds the base of a piece that is about centred.
	middleReach = 0.3
	// markLight and markTint are more than noise and the grain of print.
	markLight, markTint = 0.07, 0.03
	// plainMarks is the share of a slot's middle that a printed number may fill.
	plainMarks = 0.06
	// sameMarks is the most that a cell of a slot's middle changes while nothing happens to it.
	sameMarks = 0.06
)

// slot is one place of the ring, with its print taken out.
type slot struct {
	fit Fit
	// marks is the share of its middle that anything shows on, if only a shadow.
	marks float64
	// looks is its cells, relative to its ground.
	looks cells
	// read is what a survey made of it, and disc whether that found a base anywhere on it.
	read Place
	disc bool
}

// wipe takes out of each slot what the empty ones have in common, such as a printed circle.
func (p *plan) wipe(slots []Place) {
	var plain, believed []*tile
	for _, s := range slots {
		if !p.inSight(s.At) {
			continue
		}
		t := p.tile(s.At)
		if t.marks() < plainMarks {
			plain = append(plain, t)
		} else if s.Known && s.Holds == Empty {
			believed = append(believed, t)
		}
	}
	// Belief counts only if too few are plain, as when the circle is filled. Otherwise a row of like pieces could pass for print.
	if len(plain) < leastAlike {
		plain = append(plain, believed...)
	}
	if len(plain) < leastAlike {
		return
	}
	shared := sharedBy(plain)
	for _, s := range slots {
		t := p.tile(s.At)
		for i := range t {
			for c, ratio := range shared[i] {
				t[i][c] = unit((t[i][c]+toe)/ratio - toe)
			}
		}
		p.paste(s.At, t)
	}
}

// sharedBy is the usual ratio of each pixel to its tile's ground.
func sharedBy(tiles []*tile) (shared tile) {
	grounds, ratios := make([]rgb, len(tiles)), make([]float32, len(tiles))
	for n, t := range tiles {
		grounds[n] = t.ground()
	}
	for i := range shared {
		for c := range shared[i] {
			for n, t := range tiles {
				ratios[n] = (t[i][c] + toe) / (grounds[n][c] + toe)
			}
			shared[i][c] = median(ratios)
		}
	}
	return shared
}

// marks leaves out strokes as thin as print, by counting only pixels whose neighbours are marked too.
func (t *tile) marks() float64 {
	var marked [len(t)]bool
	ground := t.ground()
	for i, colour := range t {
		light, tint := departure(colour, ground)
		marked[i] = max(light, -light) > markLight || tint > markTint
	}
	var solid, all float64
	for i := range t {
		if fromMiddle(i) < middleReach {
			if all++; !slices.Contains([]bool{marked[i-1], marked[i+1], marked[i-cropSide], marked[i+cropSide], marked[i-2*cropSide-2], marked[i+2*cropSide+2]}, false) {
				solid++
			}
		}
	}
	return solid / all
}

// lookAtSlots wipes the ring and classifies it.
func (e *Eye) lookAtSlots(p *plan, places []Place) ([]slot, error) {
	p.wipe(places)
	var crops picture
	slots := make([]slot, len(places))
	for i, place := range places {
		t := p.tile(place.At)
		crops.paste(i, t)
		slots[i] = slot{marks: t.marks(), looks: t.cells()}
		ground := t.ground()
		for cell, colour := range slots[i].looks {
			for c := range colour {
				slots[i].looks[cell][c] = (colour[c] + toe) / (ground[c] + toe)
			}
		}
	}
	rows, err := e.classifier.run(&crops, 1<<len(places)-1)
	for i := 0; i < len(slots) && err == nil; i++ {
		slots[i].fit = softmax(rows[i][:classes])
	}
	return slots, err
}

// unchangedSince reports that the slot's middle looks just as it did, and no base has come or gone.
func (s *slot) unchangedSince(before *slot) bool {
	for cell, colour := range s.looks {
		x, y := cell%cellsAcross, cell/cellsAcross
		if min(x, y, cellsAcross-1-x, cellsAcross-1-y) < 2 {
			continue
		}
		for c, v := range colour {
			if d := v - before.looks[cell][c]; max(d, -d) > sameMarks*v {
				return false
			}
		}
	}
	return s.disc == before.disc
}
