package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// warmUp lets the page finish loading and the jitter buffer find its level.
const warmUp = 3 * time.Second

// browser is Chromium, behind frontend/e2e/stream.bench.js.
type browser struct {
	cmd     *exec.Cmd
	orders  io.WriteCloser
	answers *json.Decoder
}

func startBrowser(ctx context.Context) (*browser, error) {
	cmd := exec.CommandContext(ctx, "node", "frontend/e2e/stream.bench.js")
	cmd.Stderr = os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that it takes Chromium with it
	orders, inErr := cmd.StdinPipe()
	answers, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &browser{cmd: cmd, orders: orders, answers: json.NewDecoder(answers)}, cmd.Start()
}

func (b *browser) close() {
	_ = b.orders.Close()
	_ = b.cmd.Wait() // a failure has already shown as a missing answer
}

// sighting is one frame callback. Its times are Unix milliseconds.
type sighting struct {
	Callback, Display float64
	Cells             []byte
	// Newer is by how many milliseconds the cells' frame follows the callback's, if it overtook that one.
	Newer float64
}

// viewing is one visit to a page, with delays in milliseconds.
type viewing struct {
	callback, display   series
	firstFrame          float64
	frameRate, kilobits float64
	// enginePercent is the CPU that the server's children had.
	enginePercent float64
}

func (b *browser) view(s *server, span time.Duration) (viewing, error) {
	began := time.Now()
	order := map[string]any{
		"url": s.page, "warmUpMs": warmUp.Milliseconds(), "spanMs": span.Milliseconds(), "cell": codeCell,
		"rect": map[string]int{"x": codeArea.Min.X, "y": codeArea.Min.Y, "width": codeArea.Dx(), "height": codeArea.Dy()},
	}
	var answer struct {
		FirstFrameMs, Kilobits float64
		Sightings              []sighting
	}
	if err := errors.Join(json.NewEncoder(b.orders).Encode(order), b.answers.Decode(&answer)); err != nil {
		return viewing{}, fmt.Errorf("no answer from Chromium: %w", err)
	}
	v, err := delays(answer.Sightings)
	engine, _ := usageOf(childrenOf(s.pids[0])...) // one that has gone shows as idle
	v.firstFrame, v.kilobits, v.frameRate = answer.FirstFrameMs, answer.Kilobits, float64(len(answer.Sightings))/span.Seconds()
	v.enginePercent = share(engine.cpu, time.Since(began))
	return v, err
}

func delays(sightings []sighting) (v viewing, err error) {
	if len(sightings) == 0 {
		return v, errors.New("the page showed no frame")
	}
	for _, s := range sightings {
		called := time.UnixMicro(int64(s.Callback * 1000))
		captured, ok := readTime(s.Cells, called)
		if !ok {
			return v, errors.New("a frame's time code could not be read: the picture was damaged, cropped or scaled")
		}
		delay := milliseconds(called.Sub(captured)) + s.Newer
		v.callback, v.display = append(v.callback, delay), append(v.display, delay+s.Display-s.Callback)
	}
	return v, nil
}
