package main

import (
	"context"
	"fmt"
	"time"
)

const (
	// patience only bounds how long a failure takes.
	patience  = time.Minute
	pollEvery = 20 * time.Millisecond
)

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// await polls until done, and names what it waited for if that never comes.
func await(ctx context.Context, what string, done func() bool) error {
	for deadline := time.Now().Add(patience); !done(); {
		if time.Now().After(deadline) {
			return fmt.Errorf("gave up waiting for %s", what)
		}
		if err := pause(ctx, pollEvery); err != nil {
			return err
		}
	}
	return nil
}
