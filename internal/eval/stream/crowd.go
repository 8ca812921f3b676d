package main

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// joinsAtOnce keeps a crowd's handshakes from timing each other out.
	joinsAtOnce = 8
	// settling lets the handshakes and their keyframes pass.
	settling = time.Second
)

// load is what a crowd cost a server, and what it got.
type load struct {
	cpuPercent, residentMB float64
	// kilobits is the mean payload a second, and leastFrameRate that of the viewer who did worst.
	kilobits, leastFrameRate float64
	// fullSize counts the viewers who had the source's size throughout.
	fullSize int
}

func (l load) servedAll(count int) bool {
	const enough = 0.97 // of the frames, which allows for where the count begins and ends
	return l.fullSize == count && l.leastFrameRate*framePeriod.Seconds() >= enough
}

func measureCrowd(ctx context.Context, s *server, count int, span time.Duration) (load, error) {
	viewers, err := gather(ctx, s.entrance, count)
	defer func() {
		for _, v := range viewers {
			v.hangUp()
		}
	}()
	if err != nil {
		return load{}, err
	}
	if err := pause(ctx, settling); err != nil {
		return load{}, err
	}
	before, err := takeCensus(s, viewers)
	if err != nil {
		return load{}, err
	}
	if err := pause(ctx, span); err != nil {
		return load{}, err
	}
	after, err := takeCensus(s, viewers)
	if err != nil {
		return load{}, err
	}
	return after.since(before), nil
}

// gather returns once each viewer has had a keyframe. They must be hung up even after an error.
func gather(ctx context.Context, e entrance, count int) (viewers []*viewer, err error) {
	var joins errgroup.Group
	joins.SetLimit(joinsAtOnce)
	for range count {
		v, err := newViewer(e, nil)
		if err != nil {
			return viewers, err
		}
		viewers = append(viewers, v)
		joins.Go(func() error {
			if err := v.join(ctx); err != nil {
				return err
			}
			return await(ctx, "a viewer's video", func() bool { return v.received().payloadBytes > 0 })
		})
	}
	if err := joins.Wait(); err != nil {
		return viewers, err
	}
	return viewers, await(ctx, fmt.Sprintf("a keyframe at each of %d viewers", count), func() bool {
		return !slices.ContainsFunc(viewers, func(v *viewer) bool { return v.received().resized == 0 })
	})
}

type census struct {
	usage
	at  time.Time
	got []received
}

func takeCensus(s *server, viewers []*viewer) (c census, err error) {
	c.usage, err = usageOf(s.pids...)
	c.at = time.Now()
	for _, v := range viewers {
		c.got = append(c.got, v.received())
	}
	return c, err
}

func (c census) since(before census) load {
	elapsed := c.at.Sub(before.at)
	l := load{cpuPercent: share(c.cpu-before.cpu, elapsed), residentMB: max(c.residentMB, before.residentMB), leastFrameRate: math.Inf(1)}
	for i, now := range c.got {
		then := before.got[i]
		l.kilobits += float64(now.payloadBytes-then.payloadBytes) * 8 / 1000 / elapsed.Seconds() / float64(len(c.got))
		l.leastFrameRate = min(l.leastFrameRate, float64(now.frames-then.frames)/elapsed.Seconds())
		if now.size == image.Pt(width, height) && now.resized == then.resized {
			l.fullSize++
		}
	}
	return l
}
