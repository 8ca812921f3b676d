package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"time"

	"koi/internal/table"
	"koi/stream"
	"koi/vision"
)

// firstPictureWait is as long as start-up waits to refuse bad input. A slower camera is served as "starting".
const firstPictureWait = 3 * time.Second

// firstPicture refuses what only the first picture can show to be wrong.
func firstPicture(ctx context.Context, capture *stream.Capture, o serveOptions) error {
	status, changed := capture.Status()
	if status.State == stream.Starting && (o.corners != nil || o.camera == "-") {
		select {
		case <-changed:
		case <-time.After(firstPictureWait):
		case <-ctx.Done():
		}
		status, _ = capture.Status()
	}
	if o.camera == "-" && status.State == stream.Lost {
		return errors.New(status.Problem) // unlike a camera, a pipe will not come back
	}
	if o.corners != nil && status.Width > 0 {
		if err := o.corners.Check(image.Pt(status.Width, status.Height)); err != nil {
			return fmt.Errorf("--corners: %w", err)
		}
	}
	return nil
}

// watchCamera keeps the table and the log told of the camera's state, and sets
// corners from the command line once there is a picture for them.
func watchCamera(ctx context.Context, capture *stream.Capture, t *table.Table, corners *vision.Corners) error {
	for {
		status, changed := capture.Status()
		if err := t.CameraChanged(ctx, status); err != nil {
			return err
		}
		if status.Problem != "" {
			log.Printf("camera: %s", status.Problem)
		}
		if corners != nil && status.Width > 0 {
			if err := t.Calibrate(ctx, *corners); err != nil {
				return fmt.Errorf("--corners: %w", err)
			}
			corners = nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}
