package stream

import (
	"bytes"
	"encoding/binary"
)

// payloadSize leaves room for every header within IPv6's smallest packet, 1280 bytes.
const payloadSize = 1180

// The header byte of a NAL unit, and the packet types of RFC 6184.
const (
	nalTypeMask     = 0x1f
	nalPriorityMask = 0x60
	nalSEI          = 6
	nalSPS          = 7
	nalAggregate    = 24 // STAP-A
	nalFragment     = 28 // FU-A
	fragmentStart   = 0x80
	fragmentEnd     = 0x40
)

var startCode = []byte{0, 0, 1}

// payload is the body of one RTP packet.
type payload struct {
	size int
	data [payloadSize]byte
}

func (p *payload) bytes() []byte { return p.data[:p.size] }

// cutPayloads lays an Annex B access unit into payloads that next provides.
// Small units share one, since each packet costs a system call for each viewer.
func cutPayloads(accessUnit []byte, next func() *payload) {
	var open *payload // the last payload, if it holds whole units
	for _, rest, _ := bytes.Cut(accessUnit, startCode); len(rest) > 0; {
		var unit []byte
		unit, rest, _ = bytes.Cut(rest, startCode)
		switch unit = bytes.TrimRight(unit, "\x00"); {
		case len(unit) == 0 || unit[0]&nalTypeMask == nalSEI: // x264's only SEI is its list of options.
		case len(unit) > payloadSize:
			fragment(unit, next)
			open = nil
		case open == nil || !open.aggregate(unit):
			open = next()
			open.size = copy(open.data[:], unit)
		}
	}
}

func fragment(unit []byte, next func() *payload) {
	flags := byte(fragmentStart)
	for rest := unit[1:]; len(rest) > 0; flags = 0 {
		p := next()
		n := copy(p.data[2:], rest)
		if rest = rest[n:]; len(rest) == 0 {
			flags |= fragmentEnd
		}
		p.data[0], p.data[1], p.size = unit[0]&nalPriorityMask|nalFragment, flags|unit[0]&nalTypeMask, 2+n
	}
}

// aggregate adds a unit to those that p holds, if there is room.
func (p *payload) aggregate(unit []byte) bool {
	const lengthSize = 2
	prefix := 0
	if p.data[0]&nalTypeMask != nalAggregate {
		prefix = 1 + lengthSize
	}
	if prefix+p.size+lengthSize+len(unit) > payloadSize {
		return false
	}
	if prefix > 0 {
		copy(p.data[prefix:], p.bytes())
		binary.BigEndian.PutUint16(p.data[1:], uint16(p.size))
		p.size += prefix
	}
	p.data[0] = max(p.data[0]&nalPriorityMask, unit[0]&nalPriorityMask) | nalAggregate
	binary.BigEndian.PutUint16(p.data[p.size:], uint16(len(unit)))
	p.size += lengthSize + copy(p.data[p.size+lengthSize:], unit)
	return true
}

// isKeyframe relies on x264 opening each keyframe, and no other, with its parameter sets.
func isKeyframe(accessUnit []byte) bool {
	_, nal, _ := bytes.Cut(accessUnit, startCode)
	return len(nal) > 0 && nal[0]&nalTypeMask == nalSPS
}
