package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"koi/internal/testkit/mediamtx"
)

// encoderArgs hold no frame back anywhere. MediaMTX cannot ask ffmpeg for a keyframe,
// so one comes every two seconds, as from MediaMTX's own camera source.
const encoderArgs = "-v error -fflags nobuffer -probesize 32 -analyzeduration 0 -f yuv4mpegpipe -i - -fps_mode passthrough " +
	"-c:v libx264 -preset ultrafast -tune zerolatency -g 60 -b:v %[1]dk -maxrate %[1]dk -bufsize %[2]dk " +
	"-flush_packets 1 -muxdelay 0 -f rtsp -rtsp_transport tcp %[3]s/board"

func (b *bench) serveMediaMTX(ctx context.Context) (*server, error) {
	dir, err := os.MkdirTemp(b.scratch, "")
	if err != nil {
		return nil, err
	}
	relay, err := mediamtx.Run(dir, mediamtx.Options{RTSP: true})
	if err != nil {
		return nil, err
	}
	args := fmt.Sprintf(encoderArgs, b.kilobits, b.kilobits/2, relay.RTSP)
	encoder, err := startFed(exec.Command("ffmpeg", strings.Fields(args)...), b.film.frame)
	if err != nil {
		relay.Kill()
		return nil, err
	}
	s := &server{
		entrance: entrance{whep: relay.URL + "/board/whep"},
		page:     relay.URL + "/board/?controls=false",
		pids:     []int{relay.PID(), encoder.pid()},
		stop:     func() error { encoder.stop(); relay.Kill(); return nil },
	}
	if err := await(ctx, "ffmpeg to publish", func() bool {
		logged, _ := os.ReadFile(filepath.Join(dir, "log")) // unread, it says nothing
		return strings.Contains(string(logged), "is publishing")
	}); err != nil {
		_ = s.stop()
		return nil, encoder.explain(err)
	}
	return s, nil
}
