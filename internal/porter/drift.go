package porter

import (
	"fmt"
	"math"

	"koi/internal/tracker"
	"koi/robot"
)

// offset is in squares, towards the h-file and the eighth rank.
type offset struct{ file, rank float64 }

func offsetOf(s *tracker.Survey, place robot.Place) offset {
	return offset{s[place].Base.File - place.Spot().File, s[place].Base.Rank - place.Spot().Rank}
}

func (o offset) size() float64 { return math.Hypot(o.file, o.rank) }

const (
	// driftLandings are enough to average out the camera's error and each piece's own slip.
	driftLandings = 5
	// mostDrift, in squares, is half the room that two pieces have to pass, and above the camera's error in such a mean.
	mostDrift = 0.08
)

// drift is where the latest pieces have landed.
type drift struct {
	landings [driftLandings]offset
	count    int
}

func (d *drift) note(o offset) {
	d.landings[d.count%driftLandings] = o
	d.count++
}

func (d *drift) warning(g robot.Geometry) string {
	var mean offset
	for _, o := range d.landings {
		mean = offset{mean.file + o.file/driftLandings, mean.rank + o.rank/driftLandings}
	}
	if d.count < driftLandings || mean.size() < mostDrift {
		return ""
	}
	towards := map[bool]string{true: "the h-file", false: "the a-file"}[mean.file > 0]
	if math.Abs(mean.rank) > math.Abs(mean.file) {
		towards = map[bool]string{true: "rank 8", false: "rank 1"}[mean.rank > 0]
	}
	return fmt.Sprintf("pieces keep landing about %.0f mm towards %s: park the carriage again, and check the belts and that the board has not slid",
		mean.size()*float64(g.Pitch), towards)
}
