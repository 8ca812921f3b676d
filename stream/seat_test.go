package stream

import (
	"errors"
	"testing"
)

func TestACrowdNeverLocksOutTheExempt(t *testing.T) {
	hub := newTestHub(t, liveCapture())
	hub.capacity, hub.patience = 2, 10*patience
	offer := newClient(t, wants{video: browserCodecs}).offer()
	join := func(v Visitor) error {
		_, _, err := hub.Join(testContext(t), offer, v)
		return err
	}
	seat := takeSeat(t, hub, Visitor{Label: "seated", Cropped: true})
	check(t, join(Visitor{}))
	if _, err := hub.Seat(Visitor{}); !errors.Is(err, ErrFull) || !errors.Is(join(Visitor{}), ErrFull) {
		t.Fatalf("a seat and a handshake must fill two places: got %v", err)
	}

	owner := watchAs(t, hub, wants{video: browserCodecs}, Visitor{Label: "owner", Exempt: true})
	owner.frame()
	for range reserve + 2 { // Handshakes that are never finished.
		check(t, join(Visitor{Exempt: true}))
	}
	watchAs(t, hub, wants{video: browserCodecs}, Visitor{Label: "player", Exempt: true, Cropped: true}).frame()
	viewers := hub.Stats().Viewers
	want := []ViewerStats{
		{Label: "seated", Rendition: "cropped-jpeg", Transport: "websocket"},
		{Label: "owner", Rendition: "full", Transport: "udp"},
		{Label: "player", Rendition: "cropped", Transport: "udp"},
	}
	for i, w := range want {
		if len(viewers) != len(want) || viewers[i].Label != w.Label || viewers[i].Transport != w.Transport ||
			viewers[i].Rendition != w.Rendition && viewers[i].Rendition != w.Rendition+lowRate.suffix {
			t.Fatalf("the viewers are %+v", viewers)
		}
	}
	eventually(t, "the oldest handshakes are dropped", func() bool { return hub.peerCount() == 1+reserve })

	seat.Release()
	seat.Release()
	check(t, join(Visitor{}))
	if err := join(Visitor{}); !errors.Is(err, ErrFull) {
		t.Errorf("one seat freed two places: got %v", err)
	}
}
