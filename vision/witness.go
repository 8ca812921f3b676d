package vision

const (
	// plainFit leaves the other contents no chance, and with possibleFit one still has some.
	plainFit, possibleFit = 0.85, 0.2
	// shadedMarks is as much of a slot's middle as a neighbour's shadow takes.
	shadedMarks = 0.5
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
	case w.base.score > 0 && w.fit[Empty] > plainFit && w.believes(Empty) && (centred || w.base.score < locatedScore):
		return w.holds(Empty) // a knot in the wood: the classifier seldom misses a piece, and hardly ever in the middle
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
	case marks >= plainMarks && (w.base.score >= sureScore || w.base.score >= locatedScore && read != Empty || w.colour != Empty && w.believes(w.colour)):
		return w.piece()
	case w.base.score >= sureScore, w.base.score > 0 && marks >= plainMarks: // with no marks, a faint disc is a printed 0 or 6
		return w.unsure()
	case read != Empty && w.believes(read) && marks >= plainMarks:
		return w.holds(read)
	case w.believes(Empty) && (read == Empty && marks < shadedMarks || marks < plainMarks && !hiding):
		return w.holds(Empty)
	case !hiding && marks < plainMarks && (w.fit[Empty] > plainFit || read == Empty && !w.believed.Known),
		marks == 0 && w.fit[Empty] > plainFit && !w.believed.Known:
		return w.holds(Empty)
	}
	return w.unsure()
}
