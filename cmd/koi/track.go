package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"koi/game"
	"koi/internal/demo"
	"koi/internal/tracker"
	"koi/stream"
)

func trackCommand(ctx context.Context, args []string) error {
	f := newFlags("track", "SOURCE [--corners C] [--fen FEN] [--json]")
	f.addBoard()
	asJSON := f.Bool("json", false, "print moves, flags and corners as JSON, instead of PGN")
	rest, err := f.parse(args, 1)
	if err != nil {
		return err
	}
	corners, start, err := f.board()
	if err != nil {
		return err
	}
	start = cmp.Or(start, game.Start())
	var source stream.Source
	if rest[0] == simulator {
		source = demo.NewFilm(start)
	} else if source, err = stream.Open(rest[0]); err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // it was only read

	// Ctrl-C ends a live source, and the game so far is the result.
	defer context.AfterFunc(ctx, func() { _ = source.Close() })()
	transcript, err := tracker.Follow(source, start, corners)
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
	for _, ply := range t.Game.Segments()[0].Plies {
		report.Moves = append(report.Moves, ply.Move.String())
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
