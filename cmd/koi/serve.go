package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"koi/game"
	"koi/internal/tracker"
	"koi/vision"
)

// simulator is the name of the simulated rig as a source.
const simulator = "sim"

// serveOptions are what differs between runs of the server.
type serveOptions struct {
	listen, data string
	hosts        []string
	// camera and setup are "" for those that were last used.
	camera, setup string
	reading       tracker.Options
	// tuned means that reading's sensitivity replaces the set-up's.
	tuned bool
	// unguided skips the guide of a first start.
	unguided    bool
	corners     *vision.Corners
	start       *game.Position
	enginePlays game.Color
}

func serveCommand(ctx context.Context, args []string) (err error) {
	var o serveOptions
	f := newFlags("serve", "[--listen ADDR] [--host NAME] [--data DIR] [--camera SOURCE] [--setup NAME] [--corners C] [--fen FEN] "+readingSynopsis)
	f.addListen(&o)
	f.addBoard()
	f.addReading()
	f.StringVar(&o.setup, "setup", "", "`NAME` is the set-up to use, which is made if it is new (default: the last one used)")
	f.StringVar(&o.camera, "camera", "", "`SOURCE` is auto, libcamera or libcamera:N, a V4L2 device, a video file, a folder of stills, - for YUV4MPEG2 on standard input, or sim (default: the set-up's camera, or auto)")
	robot := f.String("robot", "off", "the gantry; off is the only `MODE`")
	if _, err := f.parse(args, 0); err != nil {
		return err
	}
	if *robot != "off" {
		return fmt.Errorf("--robot %s: this koi cannot drive a robot", *robot)
	}
	if o.corners, o.start, err = f.board(); err != nil {
		return err
	}
	if o.data, err = f.dataDir(); err != nil {
		return err
	}
	for name, value := range map[string]string{"camera": o.camera, "setup": o.setup} {
		if f.given(name) && value == "" {
			return fmt.Errorf("--%s is empty", name)
		}
	}
	if o.reading, err = f.readingOptions(); err != nil {
		return err
	}
	o.tuned = f.given("sensitivity")
	return errors.Join(serve(ctx, o), closeReading(o.reading))
}

func demoCommand(ctx context.Context, args []string) error {
	o := serveOptions{camera: simulator, enginePlays: game.Black, unguided: true}
	f := newFlags("demo", "[--listen ADDR] [--host NAME] [--data DIR]")
	f.addListen(&o)
	if _, err := f.parse(args, 0); err != nil {
		return err
	}
	data, err := f.dataDir()
	if err != nil {
		return err
	}
	o.data = filepath.Join(data, "demo")
	return serve(ctx, o)
}
