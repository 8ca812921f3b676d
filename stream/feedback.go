package stream

import (
	"time"

	"github.com/pion/rtcp"
)

const (
	// A packet sent earns one credit and a packet resent costs resendCost, so that repairs cannot swamp a narrow link.
	resendCost = 2
	// maxCredit repairs the whole of a large keyframe.
	maxCredit = 256 * resendCost
	// maxRoundTrip tells a measurement from a report that names no sender report of ours.
	maxRoundTrip = time.Minute
	// ntpEpoch is the seconds from 1900 to 1970.
	ntpEpoch = 2_208_988_800
)

// feedback is what a peer has said of its link.
type feedback struct {
	evidence               // since the last beat
	reported, judged tally // by the latest report, and by the last before this beat
	latestRoundTrip  time.Duration
	credit           int
	repairedAt       time.Time
	repairWaits      bool // a request for a keyframe came too soon after the last
}

// tally is a report's running totals. Its own fraction lost is no use: a report that
// comes with a NACK may cover only the few packets around the loss.
type tally struct {
	highest uint32 // extended sequence number
	lost    int32
}

func (t tally) lossSince(before tally) float64 {
	expected := int32(t.highest - before.highest)
	if before == (tally{}) || expected <= 0 {
		return 0
	}
	return min(1, max(0, float64(t.lost-before.lost)/float64(expected)))
}

func (f *feedback) count(opensKeyframe bool) {
	f.sent++
	f.credit = min(f.credit+1, maxCredit)
	f.repairWaits = f.repairWaits && !opensKeyframe
}

// hear acts on one RTCP packet. It is for one goroutine.
func (v *viewer) hear(p rtcp.Packet) {
	switch p := p.(type) {
	case *rtcp.TransportLayerNack:
		for _, pair := range p.Nacks {
			pair.Range(v.resend)
		}
	case *rtcp.PictureLossIndication, *rtcp.FullIntraRequest:
		v.mu.Lock()
		defer v.mu.Unlock()
		v.feedback.pictureLost, v.feedback.repairWaits = true, true
		v.passOnRepair()
	case *rtcp.ReceiverReport:
		v.note(p.Reports)
	case *rtcp.SenderReport:
		v.note(p.Reports)
	}
}

// resend repeats a packet byte for byte, as SRTP requires of a sequence number that is used again.
func (v *viewer) resend(sequence uint16) bool {
	if e, ok := v.claim(sequence); ok && e.history.read(e.number, &v.resender.packet) {
		v.resender.send(e)
	}
	return true
}

// claim counts a packet as lost, and reports whether it may be sent again.
func (v *viewer) claim(sequence uint16) (entry, bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	e := &v.ledger[sequence%ledgerSize]
	if e.history == nil || e.sequence != sequence {
		return entry{}, false
	}
	if !e.missed {
		e.missed = true
		v.feedback.lost++
	}
	if v.feedback.credit < resendCost {
		return entry{}, false
	}
	v.feedback.credit -= resendCost
	return *e, true
}

// passOnRepair lets one request for a keyframe through in each beat. It needs mu.
func (v *viewer) passOnRepair() {
	if f := &v.feedback; f.repairWaits && time.Since(f.repairedAt) >= v.congestion.tempo.beat {
		f.repairWaits, f.repairedAt = false, time.Now()
		v.on.requestRepair()
	}
}

func (v *viewer) note(reports []rtcp.ReceptionReport) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, report := range reports {
		if report.SSRC != v.wire.ssrc {
			continue
		}
		f := &v.feedback
		f.reported = tally{highest: report.LastSequenceNumber, lost: int32(report.TotalLost<<8) >> 8} // It is signed, in 24 bits.
		// All three are the middle of an NTP time, in 65536ths of a second. Rounding can take a LAN's below 0.
		ticks := int32(uint32(v.ntp(time.Now())>>16) - report.LastSenderReport - report.Delay)
		if trip := time.Duration(ticks) * time.Second >> 16; report.LastSenderReport != 0 && trip.Abs() < maxRoundTrip {
			f.roundTrip = max(trip, time.Microsecond)
			f.latestRoundTrip = f.roundTrip
		}
	}
}

// ntp counts from the studio's epoch, since a Pi's wall clock jumps when it finds a time server.
func (v *viewer) ntp(at time.Time) uint64 {
	epoch := v.ladder.normal.studio.epoch
	at = epoch.Add(at.Sub(epoch))
	return uint64(at.Unix()+ntpEpoch)<<32 | uint64(at.Nanosecond())<<32/1e9
}

// review ends a beat: it judges the link, and sends the report by which the round trip is measured.
func (v *viewer) review() {
	v.mu.Lock()
	f := &v.feedback
	e := f.evidence
	// Reports leave out what was repaired, and a peer need not send NACKs, so the worse of the two counts.
	e.lost = max(e.lost, int(f.reported.lossSince(f.judged)*float64(e.sent)))
	f.evidence, f.judged = evidence{}, f.reported
	v.congestion.judge(e)
	v.loss = v.congestion.loss()
	v.passOnRepair()
	v.mu.Unlock()
	v.follow()

	if v.packets > 0 {
		now := time.Now()
		_ = v.wire.writeRTCP([]rtcp.Packet{&rtcp.SenderReport{ // The next makes up for a lost one.
			SSRC: v.wire.ssrc, NTPTime: v.ntp(now), RTPTime: v.on.studio.timestamp(now) + v.timeOffset,
			PacketCount: v.packets, OctetCount: v.octets,
		}})
	}
}
