package vision

import (
	"errors"
	"image"
	"math"
	"slices"
)

// Place is a square, or a slot of the ring round the board, with what stands there.
type Place struct {
	// At is in squares from the middle of a1: that of the piece's base if Located, and otherwise the place's own.
	At [2]float64
	// Holds counts only if Known.
	Holds          Content
	Known, Located bool
}

const (
	// farthestOff, in squares, reaches the four places round a crossing.
	farthestOff = 0.8
	// plainFit leaves the other contents no chance, and with possibleFit one still has some.
	plainFit, possibleFit = 0.85, 0.2
	// The levels of black and white pieces, if none stands on the board to show them.
	usualBlack, usualWhite = 0.15, 0.65
	// shadedMarks is as much of a slot's middle as a neighbour's shadow takes.
	shadedMarks = 0.5
	// hidingLevel is how near a piece's level the ring's must be to hide it.
	hidingLevel = 0.1
)

// witness is all the evidence about one place.
type witness struct {
	believed Place
	fit      Fit
	// base is that of its piece if its score is above 0, and colour is what that base's level suggests, or Empty if neither.
	base   disc
	colour Content
	// overhung means that another place's piece reaches onto it.
	overhung bool
	// crowded means that a second piece stands on it, with no free place near.
	crowded bool
}

// Survey reads places: the 64 squares in order, then up to 64 slots, one square outside them. They come
// with what they are believed to hold, which settles close calls. A piece that stands between
// places is given to the nearest that has none of its own. The eye remembers the slots for the next survey.
func (e *Eye) Survey(frame *image.YCbCr, corners Corners, head Head, believed []Place) ([]Place, error) {
	if len(believed) < 64 || len(believed) > 128 || slices.ContainsFunc(believed, func(p Place) bool {
		return !(max(math.Abs(p.At[0]-3.5), math.Abs(p.At[1]-3.5)) <= 4.5) || p.Holds < Empty || p.Holds > Black
	}) {
		return nil, errors.New("a survey is of the 64 squares, and at most as many slots beside them")
	}
	view, err := e.Look(frame, corners)
	if err != nil {
		return nil, err
	}
	p, err := e.rectifier.plan(frame, corners)
	if err != nil {
		return nil, err
	}
	slots, err := e.lookAtSlots(p, believed[64:])
	if err != nil {
		return nil, err
	}
	witnesses, fits := make([]witness, len(believed)), head.Read(view)
	for i := range witnesses {
		if witnesses[i].believed = believed[i]; i < 64 {
			witnesses[i].fit = fits[i]
		} else {
			witnesses[i].fit = slots[i-64].fit
		}
	}
	levels := p.findPieces(witnesses, believed)
	seen := make([]Place, len(believed))
	for i, w := range witnesses {
		switch seen[i].At = w.believed.At; {
		case !p.inSight(w.believed.At):
		case i < 64:
			seen[i] = w.square()
		default:
			under := p.tile(w.believed.At).ground().luma()
			seen[i] = w.slot(slots[i-64].marks, under < levels[Black]+hidingLevel || max(under-levels[White], levels[White]-under) < hidingLevel)
			if len(e.slots) == len(slots) && !seen[i].Known && slots[i-64].unchangedSince(&e.slots[i-64]) {
				slots[i-64], seen[i] = e.slots[i-64], e.slots[i-64].read
			}
			slots[i-64].read = seen[i]
		}
	}
	e.slots = slots
	return seen, nil
}

// findPieces gives each base that it finds to a witness, and returns the levels of the two colours.
func (p *plan) findPieces(witnesses []witness, places []Place) (levels [3]float32) {
	var occupied []point
	var darkest []float32
	for _, w := range witnesses[:64] {
		if w.fit.best() != Empty {
			occupied = append(occupied, w.believed.At)
		}
		if w.fit.best() == Black {
			darkest = append(darkest, p.tile(w.believed.At).darkest())
		}
	}
	r := newRelief(p, places, medianOr(darkest, usualBlack))
	r.share(r.bases(places, r.usualRadius(occupied)), witnesses)
	var shown [3][]float32
	for _, w := range witnesses[:64] {
		if w.base.score > 0 {
			shown[w.fit.best()] = append(shown[w.fit.best()], r.level(w.base))
		}
	}
	levels[White], levels[Black] = medianOr(shown[White], usualWhite), medianOr(shown[Black], usualBlack)
	for i, w := range witnesses {
		const unclear = 0.1 // of the way from black to white, either side of the middle
		if w.base.score <= 0 {
			continue
		}
		if way := (r.level(w.base) - levels[Black]) / (levels[White] - levels[Black]); way > 0.5+unclear {
			witnesses[i].colour = White
		} else if way < 0.5-unclear {
			witnesses[i].colour = Black
		}
	}
	return levels
}

func medianOr(values []float32, none float32) float32 {
	if values == nil {
		return none
	}
	return median(values)
}

// share gives out the bases: the sure ones first, and of those the best centred. One that is left over makes its place unclear.
func (r *relief) share(bases []disc, witnesses []witness) {
	nearest := func(d disc, free bool) (w *witness, distance float64) {
		distance = farthestOff
		for i := range witnesses {
			if off := distanceOf(d.at(), witnesses[i].believed.At); off < distance && (!free || witnesses[i].base.score == 0) {
				w, distance = &witnesses[i], off
			}
		}
		return w, distance
	}
	rank := func(d disc) float64 {
		_, off := nearest(d, false)
		if d.score < sureScore {
			return off + farthestOff
		}
		return off
	}
	slices.SortStableFunc(bases, func(a, b disc) int { return int(math.Copysign(1, rank(a)-rank(b))) })
	for _, d := range bases {
		w, _ := nearest(d, true)
		if w != nil {
			w.base = d
		} else if d.score >= sureScore {
			crowded, _ := nearest(d, false)
			crowded.crowded = true
		}
		for i := range witnesses {
			if other := &witnesses[i]; other != w && fromSegment(other.believed.At, d.at(), r.top(d)) < 0.5+float64(d.radius)/cropSide {
				other.overhung = true
			}
		}
	}
}

func (w *witness) believes(c Content) bool { return w.believed.Known && w.believed.Holds == c }

func (w *witness) unsure() Place { return Place{At: w.believed.At} }

func (w *witness) holds(c Content) Place {
	switch {
	case w.crowded:
		return w.unsure()
	case c != Empty && w.base.score >= locatedScore:
		return Place{w.base.at(), c, true, true}
	}
	return Place{w.believed.At, c, true, false}
}

// piece is the verdict when something surely stands there: of the colour that its level shows, unless the classifier plainly says otherwise.
func (w *witness) piece() Place {
	read := w.fit.best()
	switch {
	case w.colour != Empty && (read == w.colour || read == Empty || w.believes(w.colour) || w.base.score >= sureScore && w.fit[read] < plainFit):
		return w.holds(w.colour)
	case w.colour == Empty && read != Empty && (w.believes(read) || w.fit[read] > plainFit):
		return w.holds(read)
	}
	return w.unsure()
}

func (w *witness) square() Place {
	read, centred := w.fit.best(), w.base.score > 0 && distanceOf(w.base.at(), w.believed.At) < middleReach
	switch {
	case w.base.score >= sureScore:
		return w.piece()
	case w.base.score > 0 && w.fit[Empty] > plainFit && (centred || w.base.score < locatedScore) && (w.believes(Empty) || !w.believed.Known):
		return w.holds(Empty) // the classifier seldom misses a piece, and hardly ever in the middle
	case w.base.score > 0 && (read != Empty || w.colour != Empty && w.believes(w.colour)):
		return w.piece()
	case w.base.score > 0:
		return w.unsure()
	case w.believes(read), w.overhung && w.believes(Empty):
		return w.holds(w.believed.Holds)
	case w.fit[read] > plainFit && (read == Empty || !w.overhung):
		return w.holds(read)
	case w.believed.Known && w.fit[w.believed.Holds] > possibleFit:
		return w.holds(w.believed.Holds)
	}
	return w.unsure()
}

// slot asks more than square does, since nothing has been learnt of the ring. A ring that is hiding is about as light as one side's pieces.
func (w *witness) slot(marks float64, hiding bool) Place {
	read := w.fit.best()
	switch {
	case marks >= plainMarks && (w.base.score >= sureScore || w.base.score > 0 && (read != Empty || w.colour != Empty && w.believes(w.colour))):
		return w.piece()
	case w.base.score >= sureScore, w.base.score > 0 && marks >= plainMarks: // with no marks, a faint disc is a printed 0 or 6
		return w.unsure()
	case read != Empty && w.believes(read) && marks >= plainMarks:
		return w.holds(read)
	case w.believes(Empty) && (read == Empty && marks < shadedMarks || marks < plainMarks && !hiding):
		return w.holds(Empty)
	case w.fit[Empty] > plainFit && marks < plainMarks && (!hiding || marks == 0 && !w.believed.Known):
		return w.holds(Empty)
	}
	return w.unsure()
}
