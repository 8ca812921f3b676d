package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"strconv"
	"strings"

	"koi/game"
	"koi/internal/gantry"
	"koi/robot"
	"koi/robot/link"
)

var errNoJog = errors.New(`type two distances in mm, such as "-5 0", or a square, or "slot 12"`)

func robotJog(ctx context.Context, args []string) error {
	return converse(ctx, "jog", args, errNoJog.Error(), func(ctx context.Context, g *gantry.Gantry, line string) (string, error) {
		by, err := parseJog(line, g.Status())
		if err == nil {
			err = g.Jog(ctx, by)
		}
		at := g.Status().At
		return fmt.Sprintf("%.1f %.1f", at.X, at.Y), err
	})
}

func parseJog(line string, s *gantry.Status) (robot.Point, error) {
	towards := func(p robot.Place) (robot.Point, error) {
		to := s.Geometry.At(p.Spot())
		return robot.Point{X: to.X - s.At.X, Y: to.Y - s.At.Y}, nil
	}
	if square, err := game.ParseSquare(line); err == nil {
		return towards(robot.Place(square))
	}
	if n, err := strconv.Atoi(strings.TrimPrefix(line, "slot ")); err == nil && strings.HasPrefix(line, "slot ") && n >= 0 && n < robot.Slots {
		return towards(robot.Slot(n))
	}
	if by, err := parsePoint(line); err == nil {
		return by, nil
	}
	return robot.Point{}, fmt.Errorf("%.40q is no jog: %w", line, errNoJog)
}

func parsePoint(text string) (robot.Point, error) {
	if words := strings.Fields(strings.Replace(text, ",", " ", 1)); len(words) == 2 {
		x, errX := strconv.ParseFloat(words[0], 64)
		y, errY := strconv.ParseFloat(words[1], 64)
		if errX == nil && errY == nil {
			return robot.Point{X: robot.Millimetres(x), Y: robot.Millimetres(y)}, nil
		}
	}
	return robot.Point{}, errors.New("give x and y in mm, such as -240,235")
}

func robotConsole(ctx context.Context, args []string) error {
	return converse(ctx, "console", args, `type the firmware's commands, such as "PING"`,
		func(ctx context.Context, g *gantry.Gantry, line string) (string, error) { return g.Console(ctx, line) })
}

// converse answers each line of standard input. A person may mistype; a script ends at its first mistake.
func converse(ctx context.Context, name string, args []string, hint string, answer func(context.Context, *gantry.Gantry, string) (string, error)) error {
	f := newDriveFlags(name, "")
	if _, err := f.parse(args, 0); err != nil {
		return err
	}
	return f.drive(ctx, nil, func(ctx context.Context, g *gantry.Gantry) error {
		p := newPerson()
		if p.present {
			log.Print(hint, "; Ctrl-D parks and ends, and Ctrl-C halts")
		}
		for g.Status().State != gantry.Halted {
			line, err := p.ask(ctx, name+"> ")
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return err
			} else if line == "" {
				continue
			}
			if reply, err := answer(ctx, g, line); err == nil {
				fmt.Println(reply)
			} else if p.present && (errors.Is(err, link.ErrUnfit) || errors.Is(err, errNoJog)) {
				log.Print(err)
			} else {
				return err
			}
		}
		return nil
	})
}

func robotWalk(ctx context.Context, args []string) error {
	f := newDriveFlags("walk", "")
	if _, err := f.parse(args, 0); err != nil {
		return err
	}
	return f.drive(ctx, nil, func(ctx context.Context, g *gantry.Gantry) error {
		walked := make(chan error, 1)
		go func() { walked <- g.Walk(ctx) }()
		var shown *gantry.Progress
		for {
			s := g.Status()
			if s.Walk != nil && s.Walk != shown {
				shown = s.Walk
				log.Printf("to %s (%d of %d)", shown.To, shown.Done+1, shown.Total)
			}
			select {
			case <-s.Replaced:
			case err := <-walked:
				if err == nil {
					fmt.Println("the walk is finished")
				}
				return err
			}
		}
	})
}
