package main

import (
	"context"
	"fmt"
	"path/filepath"

	"koi/game"
	"koi/vision"
)

// simulator is the name of the simulated rig as a source.
const simulator = "sim"

// serveOptions are what differs between runs of the server.
type serveOptions struct {
	listen, data, camera string
	corners              *vision.Corners
	start                *game.Position
	enginePlays          game.Color
}

func serveCommand(ctx context.Context, args []string) (err error) {
	var o serveOptions
	f := newFlags("serve", "[--listen ADDR] [--data DIR] [--camera SOURCE] [--corners C] [--fen FEN]")
	f.addListen(&o.listen)
	f.addBoard()
	f.StringVar(&o.camera, "camera", "auto", "`SOURCE` is auto, libcamera, a V4L2 device, a video file, a folder of stills, - for YUV4MPEG2 on standard input, or sim")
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
	return serve(ctx, o)
}

func demoCommand(ctx context.Context, args []string) error {
	o := serveOptions{camera: simulator, enginePlays: game.Black}
	f := newFlags("demo", "[--listen ADDR] [--data DIR]")
	f.addListen(&o.listen)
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
