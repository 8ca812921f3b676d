package main

import "context"

func soakCommand(ctx context.Context, args []string) error { return nil }
