package ui

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"koi/game"
	"koi/internal/tracker"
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
		return s.Table.Calibrate(ctx, *cornersOf(c.Corners))
	case "end":
		winner, ok := map[string]game.Color{"1-0": game.White, "0-1": game.Black, "1/2-1/2": game.NoColor}[c.Score]
		if !ok {
			return errors.New("the score is 1-0, 0-1 or 1/2-1/2")
		}
		return s.Table.End(ctx, c.Position, winner)
	case "dismiss":
		return s.Table.Dismiss(ctx, tracker.ProblemKind(c.Problem))
	case "camera":
		return s.chooseCamera(ctx, c.Source)
	case "skip_guide":
		return s.Table.SkipGuide(ctx)
	case "sensitivity":
		sensitivity, err := game.ParseSensitivity(c.Sensitivity)
		if err != nil {
			return err
		}
		return s.Table.SetSensitivity(ctx, sensitivity)
	case "forget":
		return s.Table.ForgetBoard(ctx)
	case "new_setup":
		return s.Table.NewSetup(ctx, c.Name)
	case "use_setup":
		return s.Table.UseSetup(ctx, c.Name)
	case "rename_setup":
		return s.Table.RenameSetup(ctx, c.Name)
	case "delete_setup":
		return s.Table.DeleteSetup(ctx, c.Name)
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

func cornersOf(c *wire.Corners) *vision.Corners {
	if c == nil {
		return nil
	}
	return &vision.Corners{c.A1, c.H1, c.H8, c.A8}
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
