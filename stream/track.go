package stream

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/pion/webrtc/v4"
)

const playoutDelayURI = "http://www.webrtc.org/experiments/rtp-hdrext/playout-delay"

// videoFeedback is the RTCP that a viewer acts on, besides reports.
var videoFeedback = []webrtc.RTCPFeedback{{Type: "nack"}, {Type: "nack", Parameter: "pli"}, {Type: "ccm", Parameter: "fir"}}

// track is a webrtc.TrackLocal that only learns what was negotiated, so that a
// viewer can write straight to SRTP. pion's own holds a lock during each write,
// which a blocked one would keep from Close.
type track struct{ wire atomic.Pointer[wire] }

func (t *track) Bind(c webrtc.TrackLocalContext) (webrtc.RTPCodecParameters, error) {
	codecs := c.CodecParameters()
	if !slices.ContainsFunc(codecs, func(codec webrtc.RTPCodecParameters) bool { return fit(codec) > 0 }) {
		return webrtc.RTPCodecParameters{}, webrtc.ErrUnsupportedCodec
	}
	best := slices.MaxFunc(codecs, func(a, b webrtc.RTPCodecParameters) int { return cmp.Compare(fit(a), fit(b)) })
	w := &wire{ssrc: uint32(c.SSRC()), payloadType: uint8(best.PayloadType), writeRTP: c.WriteStream().WriteRTP}
	for _, extension := range c.HeaderExtensions() {
		if extension.URI == playoutDelayURI {
			w.playoutDelayID = uint8(extension.ID)
		}
	}
	t.wire.Store(w)
	return best, nil
}

func (t *track) Unbind(webrtc.TrackLocalContext) error { return nil }
func (t *track) ID() string                            { return "board" }
func (t *track) RID() string                           { return "" }
func (t *track) StreamID() string                      { return "koi" }
func (t *track) Kind() webrtc.RTPCodecType             { return webrtc.RTPCodecTypeVideo }
