package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"

	"koi/game"
	"koi/internal/bundle"
	"koi/internal/demo"
	"koi/internal/tracker"
	"koi/stream"
	"koi/vision"
)

func trackCommand(ctx context.Context, args []string) (err error) {
	f := newFlags("track", "SOURCE [--corners C] [--fen FEN] [--json] "+readingSynopsis)
	f.addBoard()
	f.addReading()
	asJSON := f.Bool("json", false, "print moves, flags and corners as JSON, instead of PGN")
	rest, err := f.parse(args, 1)
	if err != nil {
		return err
	}
	corners, start, err := f.board()
	if err != nil {
		return err
	}
	o, err := f.readingOptions()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeReading(o)) }()
	var transcript tracker.Transcript
	if bundle.Is(rest[0]) {
		transcript, err = replay(rest[0], start, corners, o, f.given("sensitivity"))
	} else {
		transcript, err = follow(ctx, rest[0], cmp.Or(start, game.Start()), corners, o)
	}
	if transcript.Game == (game.Game{}) {
		return err
	}
	if err != nil {
		if _, moved := transcript.Game.Last(); !moved && ctx.Err() == nil {
			return err
		} else if ctx.Err() != nil {
			err = nil
		}
	}
	if *asJSON {
		return cmp.Or(json.NewEncoder(os.Stdout).Encode(trackReportOf(transcript)), err)
	}
	for _, flag := range transcript.Flags {
		log.Printf("frame %d: %s", flag.Frame, flag.Reason)
	}
	_, printErr := fmt.Print(transcript.Game.PGN())
	return cmp.Or(printErr, err)
}

func follow(ctx context.Context, name string, start *game.Position, corners *vision.Corners, o tracker.Options) (_ tracker.Transcript, err error) {
	var source stream.Source
	if name == simulator {
		source = demo.NewFilm(start)
	} else if source, err = stream.Open(name); err != nil {
		return tracker.Transcript{}, err
	}
	defer func() { _ = source.Close() }() // it was only read

	// Ctrl-C ends a live source, and the game so far is the result.
	defer context.AfterFunc(ctx, func() { _ = source.Close() })()
	return tracker.Follow(source, start, corners, o)
}

// replay takes from the bundle whatever the command line has not given.
func replay(name string, start *game.Position, corners *vision.Corners, o tracker.Options, tuned bool) (tracker.Transcript, error) {
	b, err := bundle.Open(name)
	if err != nil {
		return tracker.Transcript{}, err
	}
	defer func() { _ = b.Close() }() // it was only read
	if b.Corners = cmp.Or(corners, b.Corners); !tuned {
		o.Sensitivity = b.Sensitivity
	}
	return b.Replay(start, o)
}

// trackReport is the output of track --json.
type trackReport struct {
	Moves     []string              `json:"moves"`
	Retracted []string              `json:"retracted"`
	Flags     []trackFlag           `json:"flags"`
	Corners   map[string][2]float64 `json:"corners"`
}

type trackFlag struct {
	Frame   int      `json:"frame"`
	Reason  string   `json:"reason"`
	Squares []string `json:"squares"`
}

func trackReportOf(t tracker.Transcript) trackReport {
	report := trackReport{
		Moves: []string{}, Retracted: []string{}, Flags: []trackFlag{},
		Corners: map[string][2]float64{"a1": t.Corners[0], "h1": t.Corners[1], "h8": t.Corners[2], "a8": t.Corners[3]},
	}
	for _, segment := range t.Game.Segments() {
		for _, ply := range segment.Plies {
			report.Moves = append(report.Moves, ply.Move.String())
		}
	}
	for _, m := range t.Retracted {
		report.Retracted = append(report.Retracted, m.String())
	}
	for _, r := range t.Flags {
		flag := trackFlag{Frame: r.Frame, Reason: r.Reason, Squares: []string{}}
		for _, s := range r.Squares {
			flag.Squares = append(flag.Squares, s.String())
		}
		report.Flags = append(report.Flags, flag)
	}
	return report
}
