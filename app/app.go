// Package app is the Cellroom program: the command line, the window and the server, over one engine.
package app

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"cellroom/app/internal/cli"
)

// Main runs the command in os.Args and exits with its status.
func Main() {
	// The first Ctrl+C lets work stop cleanly. After it the signal acts as usual, so a second ends the process.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
