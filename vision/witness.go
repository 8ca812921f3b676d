package vision

const (
	// plainFit leaves the other contents no chance, likelyFit is more than a guess, and with possibleFit one still has some.
	plainFit, likelyFit, possibleFit = 0.85, 0.6, 0.2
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

// piece is the verdict when something surely stands there. Its colour takes two of level, classifier and belief, or one that nothing gainsays.
func (w *witness) piece() Place {
	read := w.fit.best()
	if w.fit[read] < likelyFit {
		read = Empty
	}
	gainsaid := func(c Content) bool { return w.believes(White + Black - c) }
	switch {
	case w.colour != Empty && (read == w.colour || read == Empty && !gainsaid(w.colour) || w.believes(w.colour) && w.fit[read] < plainFit):
		return w.holds(w.colour)
	case read != Empty && (w.believes(read) || w.colour == Empty && w.fit[read] > plainFit && !gainsaid(read)):
		return w.holds(read)
	}
	return w.unsure()
}

// centred reports a base in the middle of the place, where the classifier looks.
func (w *witness) centred() bool {
	return w.base.score > 0 && distanceOf(w.base.at(), w.believed.At) < middleReach
}

func (w *witness) square() Place {
	read := w.fit.best()
	switch {
	case w.base.score >= sureScore:
		return w.piece()
	case w.base.score > 0 && w.fit[Empty] > plainFit && w.believes(Empty) && (w.centred() || w.base.score < locatedScore):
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

// slot asks more than square does, since nothing has been learnt of the ring. One that is as dark or as pale as a side's pieces hides them.
func (w *witness) slot(marks float64, dark, pale bool) Place {
	verdict := w.slotOn(marks, dark || pale)
	if dark && verdict.Holds == Black && (!w.believes(Black) || marks < plainMarks) {
		return w.unsure() // level and classifier may both have answered to the ring itself
	}
	return verdict
}

func (w *witness) slotOn(marks float64, hiding bool) Place {
	read := w.fit.best()
	switch {
	case w.base.score >= sureScore && (marks >= plainMarks || !w.centred()),
		w.base.score >= locatedScore && marks >= plainMarks && read != Empty,
		w.colour != Empty && w.believes(w.colour) && (marks >= plainMarks || read == w.colour):
		return w.piece()
	case w.base.score > 0 && w.base.score < locatedScore && marks < plainMarks && w.fit[Empty] > plainFit && w.believes(Empty):
		return w.holds(Empty) // the disc is a printed 0 or 6
	case w.base.score > 0:
		return w.unsure()
	case read != Empty && w.believes(read) && marks >= plainMarks:
		return w.holds(read)
	case w.believes(Empty) && (read == Empty && marks < shadedMarks || marks < plainMarks && !hiding && w.fit[Empty] > possibleFit),
		!hiding && marks < plainMarks && (w.fit[Empty] > plainFit || read == Empty && !w.believed.Known),
		marks == 0 && w.fit[Empty] > plainFit && !w.believed.Known:
		return w.holds(Empty)
	}
	return w.unsure()
}
