package vision

// leastSaddle, in levels, is above the noise of a cell in a dim picture.
const leastSaddle = 2

// Chequer counts the 49 inner corners at which the squares meet as a chess board's do, less those at which they meet the
// other way round. Pieces seldom hide a corner, and anything but a board under the grid gives about 0.
func (g *Glance) Chequer() int {
	count := 0
	for row := glanceCells; row < glanceSide; row += glanceCells {
		for column := glanceCells; column < glanceSide; column += glanceCells {
			at := func(up, left int) int { return int(g[(row-up)*glanceSide+column-left]) }
			a, b, c, d := at(0, 0), at(1, 1), at(0, 1), at(1, 0)
			if (row+column)/glanceCells%2 == 1 {
				a, b, c, d = c, d, a, b
			}
			if min(a, b)-max(c, d) >= leastSaddle {
				count++
			} else if min(c, d)-max(a, b) >= leastSaddle {
				count--
			}
		}
	}
	return max(count, -count) // boards are often set up with a light a1
}
