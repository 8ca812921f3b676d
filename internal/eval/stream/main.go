// Command stream measures the koi binary's video, as docs/speed.md gives it.
// "bench" sets it beside MediaMTX, and "soak" watches it for drift. Run it from the repository's root.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	commands := map[string]func(context.Context, []string) error{"bench": benchCommand, "soak": soakCommand}
	if len(args) == 0 || commands[args[0]] == nil {
		return errors.New("usage: stream bench|soak [--help]")
	}
	return commands[args[0]](ctx, args[1:])
}
