package vision

import "math"

// Differences are logs of ratios.
const (
	// foreignTint is more change of hue than a shadow makes, and each unit of shade allows shadeTint more.
	foreignTint, shadeTint = 0.025, 0.1
	// foreignEdge is a sharper step in brightness than a soft shadow has; foreignShade, darker than one is.
	foreignEdge, foreignShade = 0.06, -0.8
	// noiseTimes the typical cell's difference is beyond a noisy camera, and noiseLevels beyond a codec's blocks in the dark.
	noiseTimes, noiseLevels = 4, 3
	// faint is the share of those limits that skin on wood of its own colour still shows.
	faint = 0.65
	// edgeReach, in cells, is about a finger's width.
	edgeReach = 3
	// bands is how many levels of brightness are judged apart, since noise and exposure treat them differently.
	bands = 5
)

// field has a number for each cell of a scene.
type field [len(scene{})]float32

// unlike marks the cells that have changed in a way that light and shadow do not explain, and those that faintly have.
// Nothing less than grain, which is one level of the camera, can be told.
func (now *scene) unlike(was *scene, grain float32) (differs, faintly cellSet) {
	var light, red, blue field
	var members [bands][]int
	for cell, colour := range now {
		if colour[0] == unseen[0] || was[cell][0] == unseen[0] {
			continue
		}
		level, before := colour.luma(), was[cell].luma()
		light[cell] = float32(math.Log(float64((level + toe) / (before + toe))))
		// What is left of each colour once the brighter has been dimmed to the other, as a shadow would.
		dimmer := min(level, before)
		a, b := dimmer/max(level, 1e-3)/(dimmer+toe), dimmer/max(before, 1e-3)/(dimmer+toe)
		red[cell], blue[cell] = a*colour[0]-b*was[cell][0], a*colour[2]-b*was[cell][2]
		band := min(int(before*bands/lightLevel), bands-1)
		members[band] = append(members[band], cell)
	}
	for _, cells := range members {
		light.centre(cells)
		red.centre(cells)
		blue.centre(cells)
	}
	edge, tint := light.blurred(), field{}
	for cell := range edge {
		edge[cell] = max(light[cell]-edge[cell], edge[cell]-light[cell])
		tint[cell] = float32(math.Sqrt(float64(red[cell]*red[cell]+blue[cell]*blue[cell]))) / 2
	}
	for _, cells := range members {
		tintLimit, edgeLimit := max(foreignTint, noiseTimes*tint.typical(cells)), max(foreignEdge, noiseTimes*edge.typical(cells))
		for _, cell := range cells {
			shade := max(light[cell], -light[cell])
			least := noiseLevels * grain / (max(now[cell].luma(), was[cell].luma()) + toe)
			strength := max(tint[cell]/max(tintLimit+shadeTint*shade, least/2), edge[cell]/max(edgeLimit, least), light[cell]/foreignShade)
			differs[cell], faintly[cell] = strength > 1, strength > faint || light[cell] > max(edgeLimit, least)
		}
	}
	return differs, faintly
}

// typical is the median over some cells, or 0 if they are so few that one piece could sway it.
func (f *field) typical(cells []int) float32 {
	if len(cells) < leastCells {
		return 0
	}
	values := make([]float32, len(cells))
	for i, cell := range cells {
		values[i] = f[cell]
	}
	return median(values)
}

func (f *field) centre(cells []int) {
	middle := f.typical(cells)
	for _, cell := range cells {
		f[cell] -= middle
	}
}

// blurred is the mean of each cell's neighbourhood, to edgeReach.
func (f *field) blurred() (out field) {
	in := *f
	for _, step := range [][2]int{{1, sceneSide}, {sceneSide, 1}} {
		for line := range sceneSide {
			var sums [sceneSide + 1]float32
			for i := range sceneSide {
				sums[i+1] = sums[i] + in[line*step[1]+i*step[0]]
			}
			for i := range sceneSide {
				from, to := max(i-edgeReach, 0), min(i+edgeReach+1, sceneSide)
				out[line*step[1]+i*step[0]] = (sums[to] - sums[from]) / float32(to-from)
			}
		}
		in = out
	}
	return out
}
