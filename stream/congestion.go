package stream

import (
	"math"
	"time"
)

const (
	// A link is given from leastPercent to fullPercent of a rendition's bitrate. Below that, a smaller picture looks better.
	leastPercent, fullPercent = 35, 100
	// trialPercent is where a viewer starts after stepping up: one congested beat sends it down again.
	trialPercent = 45
	// backOff, in each congested beat, reaches leastPercent in three, or in two with heavy loss.
	backOff = 0.7
	// recovery, in percentage points for each clear beat, is slow enough to find the limit before a queue builds.
	recovery = 5
	// tolerableLoss is twice what bad Wi-Fi loses at any bitrate, and NACKs repair it.
	tolerableLoss = 0.1
	// hopelessBeats in a row with a lost picture mean that the peer cannot keep up, whatever the reason.
	hopelessBeats = 3
	// A viewer steps up after firstHold clear beats. A step that fails within trialBeats doubles that, up to longestStepHold.
	firstHold, longestStepHold, trialBeats = 8, 128, 20
	// baseBeats is how long the shortest round trip is remembered, since a route can change.
	baseBeats = 30
	// lossMemory is the weight that earlier beats keep in the loss that Stats shows.
	lossMemory = 0.75
)

// tempo is the time scale of congestion control.
type tempo struct {
	// beat is how often a link is judged.
	beat time.Duration
	// queueing is the rise in the round trip that counts as congestion.
	queueing time.Duration
}

// liveTempo beats as often as browsers report, and lets the jitter of Wi-Fi pass.
var liveTempo = tempo{beat: time.Second, queueing: 150 * time.Millisecond}

// evidence is what one beat showed of a link.
type evidence struct {
	sent, lost  int           // packets
	roundTrip   time.Duration // 0 if it was not measured
	pictureLost bool
}

// congestion decides what one viewer's link can carry.
type congestion struct {
	tempo   tempo
	low     bool
	percent int

	beats      int
	roundTrips [baseBeats]time.Duration
	lastTrip   time.Duration
	queued     bool // as of the last round trip
	clear      int  // beats in a row
	hopeless   int  // beats in a row
	hold       int
	trialEnds  int // a beat
	sent, lost float64
}

func newCongestion(t tempo) congestion {
	return congestion{tempo: t, percent: fullPercent, hold: firstHold}
}

func (c *congestion) judge(e evidence) {
	c.beats++
	c.sent, c.lost = lossMemory*c.sent+float64(e.sent), lossMemory*c.lost+float64(e.lost)
	if c.hopeless++; !e.pictureLost {
		c.hopeless = 0
	}
	// The root allows for chance, which among few packets is large.
	lossy := float64(e.lost) > tolerableLoss*float64(e.sent)+math.Sqrt(float64(e.sent))+2
	switch filling := c.measure(e.roundTrip); {
	case lossy || filling || c.hopeless >= hopelessBeats:
		c.slow(min(1, float64(e.lost)/float64(max(1, e.sent))))
	case !c.queued:
		c.quicken()
	}
}

// measure reports whether a queue stands on the way, and is not draining.
func (c *congestion) measure(trip time.Duration) bool {
	c.roundTrips[c.beats%baseBeats] = trip
	base := trip
	for _, earlier := range c.roundTrips {
		if earlier > 0 {
			base = min(base, earlier)
		}
	}
	if trip == 0 {
		return false
	}
	draining := trip < c.lastTrip-c.tempo.queueing/2
	c.lastTrip, c.queued = trip, trip-base > c.tempo.queueing
	return c.queued && !draining
}

func (c *congestion) slow(loss float64) {
	c.clear = 0
	c.percent = int(float64(c.percent) * backOff * (1 - loss/2))
	if c.percent < leastPercent {
		c.percent = leastPercent
		c.stepDown()
	}
}

func (c *congestion) quicken() {
	c.clear++
	c.percent = min(c.percent+recovery, fullPercent)
	if c.low && c.clear >= c.hold && c.percent == fullPercent {
		c.low, c.percent, c.trialEnds = false, trialPercent, c.beats+trialBeats
	}
}

// stall is for a link that has stopped taking packets for a while.
func (c *congestion) stall() {
	c.slow(0)
	c.stepDown()
}

func (c *congestion) stepDown() {
	if c.low {
		return
	}
	c.low, c.percent = true, fullPercent
	if c.hold = min(2*c.hold, longestStepHold); c.beats >= c.trialEnds {
		c.hold = firstHold
	}
}

func (c *congestion) loss() float64 { return min(1, c.lost/max(1, c.sent)) }
