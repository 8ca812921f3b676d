package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"koi/game/engine"
	"koi/internal/demo"
	"koi/internal/sim"
	"koi/internal/store"
	"koi/internal/table"
	"koi/internal/tracker"
	"koi/stream"
	"koi/ui"
	"koi/vision"
)

// requestTime bounds a whole HTTP request, none of which is long-lived.
const requestTime = 30 * time.Second

// serve wires koi together and runs it until ctx ends or a part fails.
func serve(ctx context.Context, o serveOptions) (err error) {
	// What can be refused is opened before the store is touched.
	listener, err := listen(o.listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // the HTTP server may have closed it
	var capture *stream.Capture
	if look := sim.DefaultLook(); o.camera == simulator {
		if err := checkCorners(o.corners, look.Width, look.Height); err != nil {
			return err
		}
	} else {
		if capture, err = stream.NewCapture(o.camera); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, capture.Close()) }()
		if err := firstPicture(ctx, capture, o); err != nil {
			return err
		}
	}
	db, err := store.Open(o.data)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	var live tracker.Live
	var stockfish engine.Stockfish
	defer stockfish.Close()
	var site ui.Server
	if site.OwnerToken, err = ownerToken(db); err != nil {
		return err
	}
	// With this, a write to a closed pipe is an error to ignore, and not the end of the game.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	site.Table, err = openTable(db, table.Config{
		Store: db, Tracker: &live, Engine: &stockfish, Announce: os.Stdout, EnginePlays: o.enginePlays, Start: o.start,
	})
	if err != nil {
		return err
	}
	if o.camera == simulator {
		rig := sim.New(sim.DefaultLook(), site.Table.Snapshot().Game.Position().Board(), 1)
		site.Hands, capture = &demo.Hands{Rig: rig, Table: site.Table}, stream.CaptureFrom(rig.Camera())
		defer func() { err = errors.Join(err, capture.Close()) }()
		if o.corners == nil {
			o.corners = new(vision.Corners(rig.Corners()))
		}
	}
	address := listener.Addr().(*net.TCPAddr)
	if site.Hub, err = stream.NewHub(capture, stream.HubConfig{Loopback: address.IP.IsLoopback()}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, site.Hub.Close()) }()

	parts, running := errgroup.WithContext(ctx)
	web := &http.Server{Handler: site.Handler(running), ReadTimeout: requestTime, WriteTimeout: requestTime}
	parts.Go(func() error { site.Table.Run(running); return web.Close() })
	parts.Go(func() error {
		// The tracker has its corners before its first frame, since a recording may show its start only briefly.
		watch := cameraWatch{capture: capture, table: site.Table, corners: o.corners}
		if err := watch.tell(running); err != nil {
			return err
		}
		parts.Go(func() error { return watch.run(running) })
		return live.Run(running, capture.Next, site.Table.Report)
	})
	parts.Go(func() error { return web.Serve(listener) })
	if site.Hands != nil {
		parts.Go(func() error { site.Hands.Run(running); return nil })
	}
	showLink(address, site.OwnerToken)
	if err := stockfish.Installed(); err != nil {
		log.Print(err)
	}
	if err := parts.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

// openTable heeds a --fen only when it is new, so that the same command resumes after a crash.
func openTable(db *store.Store, cfg table.Config) (*table.Table, error) {
	before, err := db.StartedWith()
	if err != nil {
		return nil, err
	}
	fen := ""
	if cfg.Start != nil {
		fen = cfg.Start.FEN()
	}
	if fen == before {
		cfg.Start = nil
		return table.New(cfg)
	}
	t, err := table.New(cfg)
	if err != nil {
		return nil, err
	}
	return t, db.SetStartedWith(fen)
}

func ownerToken(db *store.Store) (string, error) {
	token := os.Getenv("KOI_OWNER_TOKEN")
	if token == "" {
		return db.OwnerToken()
	}
	for _, c := range token {
		if c <= ' ' || c > '~' {
			return "", fmt.Errorf("KOI_OWNER_TOKEN has %q in it: use printable ASCII with no spaces", c)
		}
	}
	return token, nil
}
