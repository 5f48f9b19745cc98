package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// How long a command has to end by itself, once it has been told to stop.
const (
	stopTime     = time.Second
	windDownTime = 20 * time.Second
)

// windingDown are the commands that have more to do when they are stopped: they note how a run ended, release its locks, or stop a server.
var windingDown = []string{"cellroom", "ask", "enrich", "eval", "flow", "mcp", "serve"}

// stopState is what a command and whoever stops it must agree on.
type stopState struct {
	mu        sync.Mutex
	windsDown bool
	changed   bool // it has stored a change, so it is left to finish and report that
}

// Main is Run for a whole process. Ctrl+C or SIGTERM ends the command's context, and soon afterwards the process,
// even in the middle of a calculation. A second one ends it at once.
func Main(args []string, out, errOut io.Writer) int {
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	in := &invocation{out: out, errOut: errOut}
	context.AfterFunc(ctx, func() {
		release()
		time.Sleep(stopTime)
		windsDown, changed := in.stop.read()
		if changed {
			return
		}
		if windsDown {
			time.Sleep(windDownTime)
		}
		last := &invocation{out: out, errOut: errOut, json: slices.Contains(args, "--json"), started: true}
		os.Exit(last.finish(nil, args, context.Canceled))
	})
	return in.run(ctx, args)
}

func (s *stopState) read() (windsDown, changed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.windsDown, s.changed
}

func (s *stopState) begin(command *cobra.Command) {
	for command.HasParent() && command.Parent().HasParent() {
		command = command.Parent()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.windsDown = slices.Contains(windingDown, command.Name())
}

// allowChange refuses the first change of a command that has been stopped. One that has begun to store its changes stores them all.
func (s *stopState) allowChange(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.windsDown || s.changed {
		return nil
	}
	s.changed = ctx.Err() == nil
	return ctx.Err()
}
