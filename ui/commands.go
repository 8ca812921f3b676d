package ui

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"koi/game"
	"koi/ui/internal/wire"
	"koi/vision"
)

var errNoSimulator = errors.New("that works only on the simulated rig")

// execute translates a command for the table or the simulated hands.
func (s *Server) execute(ctx context.Context, c wire.Command) error {
	switch c.Type {
	case "move":
		return s.Table.Move(ctx, c.Position, c.Move)
	case "undo":
		return s.Table.Undo(ctx, c.Position)
	case "confirm":
		return s.Table.Confirm(ctx, c.Position)
	case "edit":
		p, err := game.ParseFEN(c.FEN)
		if err != nil {
			return err
		}
		return s.Table.Edit(ctx, c.Position, p)
	case "new_game":
		return s.newGame(ctx, c)
	case "promote":
		if len(c.Piece) != 1 || !strings.Contains("qrbn", c.Piece) {
			return errors.New("a pawn becomes q, r, b or n")
		}
		return s.Table.Promote(ctx, c.Position, game.Kind(c.Piece[0]))
	case "calibrate":
		if c.Corners == nil {
			return errors.New("calibrate needs corners")
		}
		return s.Table.Calibrate(ctx, vision.Corners{c.Corners.A1, c.Corners.H1, c.Corners.H8, c.Corners.A8})
	case "demo_move":
		if s.Hands == nil {
			return errNoSimulator
		}
		return s.Hands.Move(c.Move)
	case "demo_setup":
		if s.Hands == nil {
			return errNoSimulator
		}
		s.Hands.SetUp()
		return nil
	}
	return fmt.Errorf("there is no command %.30q", c.Type)
}

func (s *Server) newGame(ctx context.Context, c wire.Command) error {
	side, ok := map[string]game.Color{"": game.NoColor, "none": game.NoColor, "white": game.White, "black": game.Black}[c.Engine]
	if !ok {
		return errors.New("the engine plays white, black or none")
	}
	start := game.Start()
	if strings.TrimSpace(c.FEN) != "" {
		var err error
		if start, err = game.ParseFEN(c.FEN); err != nil {
			return err
		}
	}
	return s.Table.NewGame(ctx, start, side)
}
