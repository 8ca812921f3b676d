package porter

import (
	"slices"

	"koi/game"
	"koi/internal/tracker"
	"koi/robot"
	"koi/robot/plan"
)

// reconcile brings the ledger into line with a survey, as far as it can tell which piece is which: where a person has
// done what was asked, or part of the robot's work, or a carry was cut short. The rest it asks them to undo.
func (l *ledger) reconcile(s *tracker.Survey, want game.Board, asked []plan.Step) (objections []plan.Step) {
	for _, step := range asked {
		if after := l.Panel.After(step); shows(s, after, l.Panel, step.Request.Places) {
			l.Panel = after
		}
	}
	l.dropDisputes()
	if l.findLost(s); l.Lost != (trip{}) {
		return []plan.Step{request(plan.Find, l.Lost.Piece, l.Lost.From, l.Lost.To)}
	}
	for _, c := range []changes{changesOf(s, l.Panel, game.White), changesOf(s, l.Panel, game.Black)} {
		objections = append(objections, l.explain(s, c, want)...)
	}
	l.readRing(s)
	for place := range robot.Place(robot.Places) {
		l.locate(s, place)
	}
	return objections
}

// shows reports whether some places plainly look as they would after a step, and no longer as before it.
func shows(s *tracker.Survey, after, before plan.Panel, places []robot.Place) bool {
	against := func(panel plan.Panel) bool {
		return slices.ContainsFunc(places, func(place robot.Place) bool { return contradicts(s, panel, place) })
	}
	return against(before) && !against(after)
}

func request(kind plan.RequestKind, piece game.Piece, places ...robot.Place) plan.Step {
	return plan.Step{Request: &plan.Request{Kind: kind, Piece: piece, Places: places}}
}

// changes are the squares that one side's pieces have left, with what stood there, and those that they have come to.
type changes struct {
	side       game.Color
	left, came []robot.Place
	stood      []plan.Occupant
}

func changesOf(s *tracker.Survey, panel plan.Panel, side game.Color) changes {
	c := changes{side: side}
	for place := range robot.Slot(0) {
		switch had := panel.At(place); {
		case !contradicts(s, panel, place):
		case had.Piece.Color() == side:
			c.left, c.stood = append(c.left, place), append(c.stood, had)
		case s[place].Holds == tracker.HoldingOf(side):
			c.came = append(c.came, place)
		}
	}
	return c
}

// explain accounts for one side's changes, or says how to undo them.
func (l *ledger) explain(s *tracker.Survey, c changes, want game.Board) (undo []plan.Step) {
	arrivals, ok := l.arrivals(c, want)
	if !ok {
		for _, place := range c.came {
			undo = append(undo, request(plan.Clear, 0, place))
		}
		for i, place := range c.left {
			undo = append(undo, request(plan.Put, c.stood[i].Piece, place))
		}
		for _, place := range slices.Concat(c.came, c.left) {
			l.disputes[place] = dispute{seen: s[place].Holds, believed: l.Panel.At(place).Piece}
		}
		return undo
	}
	for _, place := range c.left {
		if l.Panel.At(place).Piece.Color() == c.side { // unless the other side has taken it
			l.Panel = l.Panel.With(place, 0)
		}
	}
	for i, place := range c.came {
		l.Panel = l.stand(place, arrivals[i])
	}
	if gone := lacking(piecesOf(c.stood), piecesOf(arrivals)); len(gone) > 0 {
		l.taken[c.side] = sole(gone)
	}
	return nil
}

// arrivals says which piece has come to each square, if there is only one way to read the changes.
func (l *ledger) arrivals(c changes, want game.Board) (arrivals []plan.Occupant, ok bool) {
	if len(c.left) == 1 && len(c.came) == 1 {
		wanted := want[c.came[0]]
		return c.stood, wanted == c.stood[0].Role || wanted.Color() != c.side // or else it could be the piece that is wanted there
	}
	for _, place := range c.came {
		piece := want[place]
		if piece.Color() != c.side && l.confirmed != nil {
			piece = l.confirmed[place] // it has been put back
		}
		if piece.Color() != c.side {
			return nil, false
		}
		arrivals = append(arrivals, plan.Occupant{Piece: piece, Role: piece})
	}
	for i, had := range c.stood {
		if had.Role == want[c.left[i]] {
			return nil, false // it was to stay, so the camera may well be wrong
		}
	}
	return arrivals, len(arrivals) == 0 || len(lacking(piecesOf(c.stood), piecesOf(arrivals))) == 0
}

// stand is the panel with a piece on a square, in its role.
func (l *ledger) stand(place robot.Place, o plan.Occupant) plan.Panel {
	panel := l.Panel.With(place, o.Role)
	if o.Piece != o.Role {
		return panel.WithStandIn(game.Square(place))
	}
	return panel
}

func (l *ledger) locate(s *tracker.Survey, place robot.Place) {
	if !s[place].Located {
		return
	}
	at := place.Spot()
	if offsetOf(s, place).size() > tracker.Centred {
		at = s[place].Base
	}
	l.Panel = l.Panel.Seen(place, at)
}
