package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Only RTSP in and WebRTC out, on loopback, with no ICE server.
const mediaMTXConfig = `rtspAddress: %s
rtspTransports: [tcp]
rtmp: false
hls: false
srt: false
webrtcAddress: %s
webrtcLocalUDPAddress: %s
webrtcIPsFromInterfaces: false
webrtcAdditionalHosts: [127.0.0.1]
webrtcICEServers2: []
paths:
  board:
`

// encoderArgs hold no frame back anywhere. MediaMTX cannot ask ffmpeg for a keyframe,
// so one comes every two seconds, as from MediaMTX's own camera source.
const encoderArgs = "-v error -fflags nobuffer -probesize 32 -analyzeduration 0 -f yuv4mpegpipe -i - -vsync passthrough " +
	"-c:v libx264 -preset ultrafast -tune zerolatency -g 60 -b:v %[1]dk -maxrate %[1]dk -bufsize %[2]dk " +
	"-flush_packets 1 -muxdelay 0 -f rtsp -rtsp_transport tcp rtsp://%[3]s/board"

func (b *bench) serveMediaMTX(ctx context.Context) (*server, error) {
	addresses, err := freeAddresses(3)
	if err != nil {
		return nil, err
	}
	rtsp, web, media := addresses[0], addresses[1], addresses[2]
	config := filepath.Join(b.scratch, "mediamtx.yml")
	if err := os.WriteFile(config, fmt.Appendf(nil, mediaMTXConfig, rtsp, web, media), 0o600); err != nil {
		return nil, err
	}
	relay, err := start(exec.Command(b.mediaMTX, config))
	if err != nil {
		return nil, fmt.Errorf("%w: give MediaMTX's path with --mediamtx", err)
	}
	encoder, err := b.publish(ctx, relay, rtsp)
	if err != nil {
		relay.stop()
		return nil, relay.explain(err)
	}
	return &server{
		entrance: entrance{whep: "http://" + web + "/board/whep"},
		page:     "http://" + web + "/board/?controls=false",
		pids:     []int{relay.pid(), encoder.pid()},
		stop:     func() error { encoder.stop(); relay.stop(); return nil },
	}, nil
}

func (b *bench) publish(ctx context.Context, relay *process, rtsp string) (*process, error) {
	says := func(text string) func() bool { return func() bool { return strings.Contains(relay.log(), text) } }
	if err := await(ctx, "MediaMTX to listen", says("[WebRTC]")); err != nil {
		return nil, err
	}
	args := fmt.Sprintf(encoderArgs, b.kilobits, b.kilobits/2, rtsp)
	encoder, err := startFed(exec.Command("ffmpeg", strings.Fields(args)...), b.film.frame)
	if err != nil {
		return nil, err
	}
	if err := await(ctx, "ffmpeg to publish", says("is publishing")); err != nil {
		encoder.stop()
		return nil, encoder.explain(err)
	}
	return encoder, nil
}

func freeAddresses(count int) (addresses []string, err error) {
	for range count {
		listener, err := net.Listen("tcp4", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }() // held till the end, so that no port comes twice
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses, nil
}
