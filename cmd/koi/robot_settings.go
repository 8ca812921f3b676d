package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"koi/internal/gantry"
	"koi/robot"
)

func robotTune(_ context.Context, args []string) error {
	// The flags are read twice: for the data folder, and then over the settings that are in it.
	f := tuneFlags(new(gantry.Settings))
	if _, err := f.parse(args, 0); err != nil {
		return err
	}
	g, err := openGantry(f, gantry.Config{})
	if err != nil {
		return err
	}
	defer g.Close()
	settings := g.Status().Settings
	if _, err := tuneFlags(&settings).parse(args, 0); err != nil {
		return err
	}
	if settings != g.Status().Settings {
		if err := g.Configure(settings); err != nil {
			return err
		}
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return out.Encode(settings)
}

func tuneFlags(s *gantry.Settings) *flags {
	f, t, g := newFlags("robot tune", "[SETTING ...] [--data DIR]"), &s.Tuning, &s.Geometry
	f.IntVar(&t.Feed, "feed", t.Feed, "`N` mm/s with a piece, from 1 to 100; only 40 is proven")
	f.IntVar(&t.TravelFeed, "travel-feed", t.TravelFeed, "`N` mm/s without one")
	f.IntVar(&t.GripMS, "grip-ms", t.GripMS, "`N` ms between gripping and leaving, up to 2000")
	f.IntVar(&t.SettleMS, "settle-ms", t.SettleMS, "`N` ms after a set-down, up to 2000")
	f.BoolVar(&t.Repel, "repel", t.Repel, "hold pieces by repelling them; --repel=false attracts")
	f.IntVar(&t.GridPercent, "grid-percent", t.GridPercent, "`N` percent of the magnet's power along gridlines")
	f.IntVar(&t.KickDuty, "kick-duty", t.KickDuty, "`N` of 255 for the reverse pulse after a set-down")
	f.IntVar(&t.KickMS, "kick-ms", t.KickMS, "`N` ms of that pulse, up to 200")
	f.StringVar(&g.Seating, "seating", g.Seating, "`SQUARE` is the corner nearest the parked carriage: h1, h8, a8 or a1")
	f.Float64Var((*float64)(&g.Pitch), "pitch", float64(g.Pitch), "`MM` is the width of a square")
	f.BoolVar(&g.Graveyard, "graveyard", g.Graveyard, "the panel has the ring of slots; --graveyard=false if not")
	f.BoolVar(&s.HaltVerified, "halt-verified", s.HaltVerified, "you have seen HALT stop this machine in mid-move")
	point := func(p *robot.Point, name, meaning string) {
		f.Func(name, "`X,Y` in mm is "+meaning, func(text string) (err error) {
			*p, err = parsePoint(text)
			return err
		})
	}
	point(&g.Middle, "middle", "the middle of the playing area")
	point(&g.Min, "min", "the least travel")
	point(&g.Max, "max", "the greatest travel")
	return f
}

func robotEnable(ctx context.Context, args []string) error {
	f := newFlags("robot enable", "[--data DIR]")
	if _, err := f.parse(args, 0); err != nil {
		return err
	}
	g, err := openGantry(f, gantry.Config{})
	if err != nil {
		return err
	}
	defer g.Close()
	cause := g.Status().Cause
	if err := g.Enable(ctx); err != nil {
		return fmt.Errorf("the robot is still halted: %w", err)
	}
	if cause == "" {
		fmt.Println("the robot was not halted")
	} else {
		fmt.Println("the robot is enabled; it was halted because", cause)
	}
	return nil
}
