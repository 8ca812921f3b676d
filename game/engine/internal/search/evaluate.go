package search

import "koi/game/engine/internal/board"

// tapered is a worth in centipawns with all the pieces on the board, and with none.
type tapered struct{ early, late int }

func (t *tapered) add(worth tapered, times int) {
	t.early += worth.early * times
	t.late += worth.late * times
}

// The weights are rules of thumb in round numbers, and have not been tuned.
var (
	// Pawns and rooks gain as the board empties, and knights lose.
	material = [...]tapered{board.Pawn: {90, 115}, board.Knight: {325, 305}, board.Bishop: {330, 325}, board.Rook: {480, 540}, board.Queen: {970, 990}, board.King: {}}
	// A square of freedom counts for little with the queen, or she would come out too soon.
	freedom = [...]tapered{board.Knight: {4, 3}, board.Bishop: {4, 3}, board.Rook: {2, 3}, board.Queen: {1, 2}}
	// usualFreedom is the number of squares that the material already pays for.
	usualFreedom = [...]int{board.Knight: 5, board.Bishop: 6, board.Rook: 6, board.Queen: 12}
	// bishopPair covers both colours.
	bishopPair = tapered{25, 45}
	// openFile is for a rook with no pawn of its own side in the way.
	openFile = tapered{18, 6}
	// weakPawn is doubled or isolated, and so hard to defend.
	weakPawn = tapered{-9, -13}
	// passedPawn is multiplied by the square of the ranks that it has advanced.
	passedPawn = tapered{2, 4}
	// shelter is for each pawn beside its king, and siege for each attack on a square there.
	shelter, siege = tapered{10, 0}, tapered{7, 0}
	// phaseOf says how much of the middlegame each piece takes with it.
	phaseOf = [...]int{board.Knight: 1, board.Bishop: 1, board.Rook: 2, board.Queen: 4, board.King: 0}
)

const (
	// fullPhase is that of the initial position.
	fullPhase = 24
	// tempo is for having the move, and steadies the score between odd and even depths.
	tempo = 10
	// winningLead is the least that mates without pawns: more than a minor piece.
	winningLead = 400
	// drawish divides a lead that is too small for that.
	drawish = 8
	// cornering and closing are for each step that a bare king is from the centre, and the other king towards it.
	cornering, closing = 16, 10

	aFile board.Set = 0x0101010101010101
)

// centrality runs from 0 in a corner to 6 on the four middle squares.
func centrality(s int) int { return min(s%8, 7-s%8) + min(s/8, 7-s/8) }

// placement is what a white piece gains by standing on s.
func placement(kind board.Kind, s int) (t tapered) {
	rank, inward, centre := s/8, min(s%8, 7-s%8), centrality(s)-3
	switch kind {
	case board.Pawn: // take the centre, and run later
		t = tapered{min(rank-1, 2) * [...]int{-1, 0, 4, 12}[inward], 4 * (rank - 1)}
	case board.Knight, board.Bishop: // leave home, for the middle
		t = tapered{3 * centre, 3 * centre}
		if kind == board.Knight {
			t.add(t, 1)
		}
		if rank == 0 {
			t.early -= 14
		}
	case board.Rook: // the middle files, and the seventh rank
		t.early = 3 * inward
		if rank == 6 {
			t.add(tapered{16, 12}, 1)
		}
	case board.Queen: // stay back until the board clears
		t = tapered{-3 * min(rank, 3), 4 * centre}
	case board.King: // castle and hide, then come out
		t = tapered{[...]int{20, 32, 8, -8}[inward] - 24*min(rank, 4), 9 * centre}
	}
	return t
}

var pieceSquare = func() (table [board.King + 1][64]tapered) {
	for kind := board.Pawn; kind <= board.King; kind++ {
		for s := range 64 {
			table[kind][s] = placement(kind, s)
			table[kind][s].add(material[kind], 1)
		}
	}
	return table
}()

// evaluate guesses how a quiet position stands for the side to move.
func evaluate(b *board.Board) int {
	us, them := b.Turn, b.Turn.Other()
	ours, ourPhase := army(b, us)
	theirs, theirPhase := army(b, them)
	ours.add(theirs, -1)
	phase := min(ourPhase+theirPhase, fullPhase)
	score := (ours.early*phase + ours.late*(fullPhase-phase)) / fullPhase
	if score < 0 {
		return tempo - ending(b, them, -score)
	}
	return tempo + ending(b, us, score)
}

func army(b *board.Board, side board.Side) (t tapered, phase int) {
	flip, occupied, pawns := 56*int(side), b.Occupied(), b.Pieces(side, board.Pawn)
	king := b.Pieces(side, board.King).First()
	target := board.Attacks(board.King, b.Pieces(side.Other(), board.King).First(), 0)
	t = pawnStructure(b, side)
	t.add(pieceSquare[board.King][king^flip], 1)
	t.add(shelter, (board.Attacks(board.King, king, 0) & pawns).Count())
	for pieces := b.Sides[side] &^ pawns &^ b.Kinds[board.King]; pieces != 0; pieces = pieces.Rest() {
		s := pieces.First()
		kind := b.At[s]
		attacks := board.Attacks(kind, s, occupied)
		phase += phaseOf[kind]
		t.add(pieceSquare[kind][s^flip], 1)
		t.add(freedom[kind], (attacks&^b.Sides[side]).Count()-usualFreedom[kind])
		t.add(siege, (attacks & target).Count())
		if kind == board.Rook && aFile<<(s%8)&pawns == 0 {
			t.add(openFile, 1)
		}
	}
	if b.Pieces(side, board.Bishop).Rest() != 0 {
		t.add(bishopPair, 1)
	}
	return t, phase
}

func pawnStructure(b *board.Board, side board.Side) (t tapered) {
	ours, theirs := b.Pieces(side, board.Pawn), b.Pieces(side.Other(), board.Pawn)
	for pawns := ours; pawns != 0; pawns = pawns.Rest() {
		s := pawns.First()
		own, file := s^56*int(side), aFile<<(s&7)
		beside := file<<1&^aFile | file&^aFile>>1
		ahead := ^board.Set(0) << ((s | 7) + 1)
		if side == board.Black {
			ahead = 1<<(s&^7) - 1
		}
		t.add(pieceSquare[board.Pawn][own], 1)
		if ours&beside == 0 || ours&file&ahead != 0 {
			t.add(weakPawn, 1)
		}
		if advanced := own/8 - 1; theirs&(file|beside)&ahead == 0 {
			t.add(passedPawn, advanced*advanced)
		}
	}
	return t
}

// ending corrects the leader's score where material misleads: it may be too little to win, or need a plan to.
func ending(b *board.Board, leader board.Side, score int) int {
	ours, theirs := b.Sides[leader]&^b.Kinds[board.King], b.Sides[leader.Other()]&^b.Kinds[board.King]
	if ours&b.Kinds[board.Pawn] == 0 {
		lead := 0
		for kind := board.Knight; kind <= board.Queen; kind++ {
			lead += material[kind].late * ((ours & b.Kinds[kind]).Count() - (theirs & b.Kinds[kind]).Count())
		}
		if lead < winningLead && ours.Count() <= 2 || ours&^b.Kinds[board.Knight] == 0 && ours.Count() == 2 {
			return score / drawish
		}
	}
	if theirs == 0 && ours&^b.Kinds[board.Pawn] != 0 {
		king, bare := b.Pieces(leader, board.King).First(), b.Pieces(leader.Other(), board.King).First()
		score += cornering*(6-centrality(bare)) + closing*(14-abs(king%8-bare%8)-abs(king/8-bare/8))
	}
	return score
}

func abs(n int) int { return max(n, -n) }
