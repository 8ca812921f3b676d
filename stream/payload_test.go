package stream

import (
	"bytes"
	"testing"

	"github.com/pion/rtp/codecs"
)

// FuzzPayloads makes an access unit with units of any sizes, and has pion put it together again.
func FuzzPayloads(f *testing.F) {
	f.Add([]byte{0, 9, 0, 2, 40, 0})
	f.Add([]byte{4, 153, 4, 154, 4, 155, 9, 51, 9, 52})
	f.Add([]byte{2, 73, 2, 74, 2, 74, 2, 74, 0, 0, 0, 0, 0, 0})
	f.Fuzz(func(t *testing.T, sizes []byte) {
		cutPayloads(sizes, func() *payload { return new(payload) }) // Nonsense must not panic either.
		var want, got []byte
		for i := 0; i+1 < min(len(sizes), 32); i += 2 {
			want = append(want, 0, 0, 0, 1, 0x65)
			want = append(want, bytes.Repeat([]byte{byte(2 + i)}, 1+int(sizes[i])<<8+int(sizes[i+1]))...)
		}
		var payloads []*payload
		cutPayloads(want, func() *payload {
			payloads = append(payloads, new(payload))
			return payloads[len(payloads)-1]
		})
		var depacketizer codecs.H264Packet
		for _, p := range payloads {
			units, err := depacketizer.Unmarshal(p.bytes())
			check(t, err)
			got = append(got, units...)
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%d bytes came back as %d others", len(want), len(got))
		}
	})
}

func TestHistoryForgetsWhatIsOverwritten(t *testing.T) {
	var h history
	for i := range historySize + 1 {
		h.add([]byte{0, 0, 1, 0x41, 1}, uint32(i))
	}
	var p packet
	if h.read(0, &p) || h.read(historySize+1, &p) || !h.read(1, &p) || p.timestamp != 1 || !p.first || !p.last {
		t.Errorf("the oldest packet is stamped %d", p.timestamp)
	}
}
