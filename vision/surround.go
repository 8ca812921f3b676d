package vision

const (
	// margin is how many squares of the table are watched beyond each edge: enough to hold the back of a hand.
	margin       = 2
	sceneSquares = 8 + 2*margin
	cellArea     = 1.0 / (cellsAcross * cellsAcross)
	sceneSide    = sceneSquares * cellsAcross
)

// scene is the board and its margin, cell by cell. What lies outside the picture is unseen.
type scene [sceneSide * sceneSide]rgb

// unseen is no colour, since channels run from 0 to 1.
var unseen = rgb{-1, -1, -1}

// squareAt is the board's square that a cell lies on or is nearest to, and whether it lies on it.
func squareAt(cell int) (square int, on bool) {
	file, rank := cell%sceneSide/cellsAcross-margin, cell/sceneSide/cellsAcross-margin
	nearFile, nearRank := min(max(file, 0), 7), min(max(rank, 0), 7)
	return nearRank*8 + nearFile, file == nearFile && rank == nearRank
}

func offBoard(cell int) bool {
	_, on := squareAt(cell)
	return !on
}

// sceneOf gives each cell from the frame that its square was seen in.
func (v *View) sceneOf() *scene {
	var all scene
	for cell := range all {
		s, _ := squareAt(cell)
		all[cell] = v.squares[s].scene[cell]
	}
	return &all
}
