package main

import (
	"context"
	"fmt"
	"strings"
)

const robotUsage = `usage:
  koi robot play GAME.pgn --robot PORT --parked [--reset]   play the games of a file
  koi robot jog     --robot PORT --parked                   move the empty carriage as you type
  koi robot console --robot PORT --parked                   send the firmware what you type
  koi robot walk    --robot PORT --parked                   visit every square and slot, magnet off
  koi robot tune [--feed N ...]                             show or change the settings
  koi robot enable                                          lift a halt

Each takes --data DIR, and explains its flags with --help.
`

var robotCommands = map[string]func(ctx context.Context, args []string) error{
	"console": robotConsole,
	"enable":  robotEnable,
	"jog":     robotJog,
	"play":    robotPlay,
	"tune":    robotTune,
	"walk":    robotWalk,
}

func robotCommand(ctx context.Context, args []string) error {
	if len(args) > 0 {
		if command, ok := robotCommands[args[0]]; ok {
			return command(ctx, args[1:])
		}
		if name := strings.TrimLeft(args[0], "-"); name == "help" || name == "h" {
			fmt.Print(robotUsage)
			return nil
		}
	}
	return wrongCall("koi robot is followed by play, jog, console, walk, tune or enable: see koi robot --help")
}
