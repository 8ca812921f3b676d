package ui

import (
	"context"
	"image"
	"slices"
	"sync"

	"koi/internal/access"
	"koi/internal/table"
	"koi/stream"
	"koi/ui/internal/wire"
	"koi/vision"
)

// In squares: cropMargin shows the rim and a piece that leans out under the lens, and ringWidth the robot's graveyard.
const (
	cropMargin = 0.5
	ringWidth  = 1
)

// cropping is what the hub was last told of the board.
type cropping struct {
	sync.Mutex
	seq uint64
	// corners were first seen in the picture of source.
	corners vision.Corners
	source  string
}

// visitor is a role as the hub sees it.
func (s *Server) visitor(role access.Role) stream.Visitor {
	return stream.Visitor{Label: string(role), Cropped: s.cropped(role), Exempt: slices.Contains(players, role)}
}

func (s *Server) cropped(role access.Role) bool { return !s.FullPicture && !role.AtTheBoard() }

// followBoard keeps the crop on the board even with no guest at koi, since the relay shows it too.
func (s *Server) followBoard(ctx context.Context) {
	for {
		latest := s.Table.Snapshot()
		s.crop(latest)
		select {
		case <-latest.Replaced:
		case <-ctx.Done():
			return
		}
	}
}

// crop brings the hub up to a snapshot, and returns what guests then see.
func (s *Server) crop(t *table.Snapshot) *wire.Crop {
	s.cropping.Lock()
	defer s.cropping.Unlock()
	if t.Seq > s.cropping.seq {
		s.cropping.seq = t.Seq
		s.Hub.Crop(s.cropping.outline(t))
	}
	window := s.Hub.Window()
	return &wire.Crop{X: window.Min.X, Y: window.Min.Y, Width: window.Dx(), Height: window.Dy()}
}

// outline is empty while the corners are unknown, or are left over from another camera.
func (c *cropping) outline(t *table.Snapshot) stream.Outline {
	if t.Corners == nil {
		c.corners = vision.Corners{}
		return stream.Outline{}
	}
	if *t.Corners != c.corners {
		c.corners, c.source = *t.Corners, t.Camera.Source
	}
	if c.source != t.Camera.Source {
		return stream.Outline{}
	}
	margin := cropMargin
	if t.Robot != nil {
		margin += ringWidth
	}
	return stream.Outline{Points: c.corners.Outskirts(margin), Size: image.Pt(t.Camera.Width, t.Camera.Height), Source: c.source}
}
