package sim

// Pen strokes for the coordinates, in millimetres from each character's centre.
var (
	fileLetters = roundedGlyphs([8][]curve{
		{{{-2.2, 2}, {-1, 3}, {2.2, 3}, {2.2, 0}, {2.2, -3}}, {{2.2, 0.4}, {-2.6, 0.4}, {-2.6, -3.2}, {1, -3}, {2.2, -1.6}}},
		{{{-2.3, 5.6}, {-2.3, -3}}, {{-2.3, 1.4}, {-1, 3}, {2.6, 3}, {2.6, -3}, {-1, -3}, {-2.3, -1.4}}},
		{{{2.2, 2}, {1, 3}, {-2.5, 3}, {-2.5, -3}, {1, -3}, {2.2, -2}}},
		{{{2.3, 5.6}, {2.3, -3}}, {{2.3, 1.4}, {1, 3}, {-2.6, 3}, {-2.6, -3}, {1, -3}, {2.3, -1.4}}},
		{{{-2.4, 0.1}, {2.5, 0.1}, {2.5, 0.1}, {2.3, 3}, {-2.5, 3}, {-2.5, -3}, {1, -3}, {2.2, -2.2}}},
		{{{2, 5.4}, {-0.4, 5.8}, {-0.4, 2}, {-0.4, -3}}, {{-2, 2.6}, {1.8, 2.6}}},
		{{{2.3, 3}, {2.3, -2}, {2.3, -5.4}, {-1, -5.4}, {-2.2, -4.6}}, {{2.3, 1.4}, {1, 3}, {-2.6, 3}, {-2.6, -2.6}, {1, -2.6}, {2.3, -1}}},
		{{{-2.2, 5.6}, {-2.2, -3}}, {{-2.2, 1.2}, {-1, 3}, {2.3, 3}, {2.3, 0}, {2.3, -3}}},
	})
	rankNumbers = roundedGlyphs([8][]curve{
		{{{-1.8, 2.6}, {0.6, 4.2}, {0.6, 4.2}, {0.6, -4.2}}},
		{{{-2.4, 2.6}, {-1.4, 4.3}, {2.4, 4.3}, {2.4, 0.6}, {-2.5, -4.1}, {-2.5, -4.1}, {2.6, -4.1}}},
		{{{-2.3, 3.2}, {-1, 4.3}, {2.3, 4.3}, {2.3, 0.4}, {-0.6, 0.2}}, {{-0.6, 0.2}, {2.6, 0.1}, {2.6, -4.3}, {-1, -4.3}, {-2.5, -3.1}}},
		{{{1.4, -4.2}, {1.4, 4.2}, {1.4, 4.2}, {-2.9, -1.8}, {-2.9, -1.8}, {3, -1.8}}},
		{{{2.2, 4.1}, {-1.8, 4.1}, {-1.8, 4.1}, {-2.2, 0.4}, {-2.2, 0.4}, {0, 1.4}, {2.6, 0.6}, {2.6, -4.3}, {-1, -4.3}, {-2.4, -3.2}}},
		{{{1.8, 4.1}, {-2, 4.3}, {-2.7, -1}, {-2.3, -4.3}, {2.6, -4.3}, {2.6, 1}, {-1, 1}, {-2.5, -0.8}}},
		{{{-2.5, 4.1}, {2.6, 4.1}, {2.6, 4.1}, {-1, -4.2}}},
		{{{0, 0.3}, {-2.3, 0.8}, {-2.3, 4.3}, {2.3, 4.3}, {2.3, 0.8}, {0, 0.3}, {-2.6, -0.2}, {-2.6, -4.3}, {2.6, -4.3}, {2.6, -0.2}, {0, 0.3}}},
	})
)

func roundedGlyphs(glyphs [8][]curve) [8][]curve {
	for _, strokes := range glyphs {
		for i, stroke := range strokes {
			strokes[i] = stroke.rounded()
		}
	}
	return glyphs
}

// letteringAt is how much ink, from 0 to 1, lies at a point of the border. The
// characters stand insetMM outside the squares, upright for White.
func letteringAt(x, y, insetMM float32) float32 {
	glyphs, along, across := &fileLetters, x, y
	numbered := abs(x) > abs(y)
	if numbered {
		glyphs, along, across = &rankNumbers, y, x
	}
	if abs(along) >= halfBoardMM {
		return 0
	}
	index := min(floor((along+halfBoardMM)/pitchMM), 7)
	line := halfBoardMM + insetMM
	if across < 0 {
		line = -line
	}
	u, v := along+halfBoardMM-(float32(index)+0.5)*pitchMM, across-line
	if numbered {
		u, v = v, u
	}
	if abs(u) > 4.5 || abs(v) > 7 {
		return 0
	}
	nearest := float32(farthest)
	for _, stroke := range glyphs[index] {
		distance, _ := stroke.measure(u, v)
		nearest = min(nearest, distance)
	}
	return 1 - ramp(0.1, 0.95, nearest)
}
