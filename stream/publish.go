package stream

import (
	"context"
	"errors"

	"github.com/pion/webrtc/v4"
)

// publish offers the cropped rendition to a server, as an exempt peer with the
// same feedback handling as any viewer. exchange trades the offer, which has
// every candidate, for the answer. publish returns once the connection is up,
// with an id for Gone and Leave; ctx bounds only that wait.
func (h *Hub) publish(ctx context.Context, label string, settings webrtc.SettingEngine, config webrtc.Configuration,
	exchange func(ctx context.Context, offerSDP string) (answerSDP string, err error),
) (id string, err error) {
	return "", errors.ErrUnsupported
}
