package wire

// Figures answers GET /api/v1/figures with how the stream is doing. Rates are over the last second or two.
type Figures struct {
	CaptureFPS float64 `json:"capture_fps"`
	Vision     Vision  `json:"vision"`
	// Encoders are those that someone is watching.
	Encoders []Encoder `json:"encoders"`
	Viewers  []Viewer  `json:"viewers"`
	// Relay is null unless koi was started with one.
	Relay *Relay `json:"relay"`
	// Goroutines would show a leak: their number comes back to where it was once viewers have left.
	Goroutines int `json:"goroutines"`
}

// Vision is how many frames the tracker reads, and how long it takes over one.
type Vision struct {
	FPS       float64 `json:"fps"`
	MeanMS    float64 `json:"mean_ms"`
	LongestMS float64 `json:"longest_ms"`
}

// Encoder is one rendition of the video.
type Encoder struct {
	Name          string  `json:"name"`
	Width         int     `json:"width"`
	Height        int     `json:"height"`
	FPS           float64 `json:"fps"`
	BitsPerSecond int     `json:"bits_per_second"`
	EncodeMS      float64 `json:"encode_ms"`
	// Dropped counts the frames that it was too busy for.
	Dropped uint64 `json:"dropped"`
}

// Viewer is one connection.
type Viewer struct {
	Role      string `json:"role"`
	Encoder   string `json:"encoder"`
	Transport string `json:"transport"`
	// RoundTripMS is 0 where koi has not measured it.
	RoundTripMS float64 `json:"round_trip_ms"`
	// Loss is the share of packets that were lately lost, from 0 to 1.
	Loss float64 `json:"loss"`
	// Dropped counts the frames that were skipped because it had fallen behind.
	Dropped uint64 `json:"dropped"`
}

// Relay is how publishing to the media server stands.
type Relay struct {
	Connected bool   `json:"connected"`
	Problem   string `json:"problem,omitempty"`
}
