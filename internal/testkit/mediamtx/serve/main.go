// Command serve runs MediaMTX on loopback for tests that are not in Go. Once it is up, it prints
// one line, {"url": "http://127.0.0.1:PORT", "rtsp": "", "pid": 123}. It ends when standard input does.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"io"
	"log"
	"os"
	"os/signal"
	"syscall"

	"koi/internal/testkit/mediamtx"
)

func main() {
	var o mediamtx.Options
	flag.BoolVar(&o.RTSP, "rtsp", false, "also take RTSP over TCP, for ffmpeg to publish by")
	flag.StringVar(&o.YAML, "yaml", "", "further top-level settings")
	flag.Parse()
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o mediamtx.Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := os.MkdirTemp("", "mediamtx")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	server, err := mediamtx.Run(dir, o)
	if err != nil {
		return err
	}
	defer server.Kill()
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"url": server.URL, "rtsp": server.RTSP, "pid": server.PID()}); err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	<-ctx.Done()
	return nil
}
