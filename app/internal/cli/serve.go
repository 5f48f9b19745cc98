package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"cellroom/app/internal/api"
	"cellroom/engine/sheet"
	"cellroom/frontend"
)

const anyLoopbackPort = "127.0.0.1:0"

func (in *invocation) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve [ROOM]",
		Short: "Serve the page to a browser on this machine",
		Args:  cobra.MaximumNArgs(1),
	}
	address := command.Flags().String("addr", anyLoopbackPort, "the loopback `address` to listen on")
	command.RunE = in.withServer(command, func(ctx context.Context, server *api.Server) error {
		return in.serve(ctx, server, *address)
	})
	return command
}

// serve prints the page's address, and serves it until ctx ends.
func (in *invocation) serve(ctx context.Context, server *api.Server, address string) error {
	if !api.IsLoopback(address) {
		return sheet.Refuse("bad_address", "The page can open your files, so it is served only to this machine. Give an address such as 127.0.0.1:8700.")
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return sheet.Refuse("bad_address", "Cannot listen on %s (%v). Choose another port, or leave --addr out.", address, err)
	}
	defer listener.Close()

	// After "#", the token is never sent in a request line, and so stays out of logs.
	token := rand.Text()
	url := fmt.Sprintf("http://%s/#%s", listener.Addr(), token)
	err = report(in, map[string]string{"url": url}, func(p *page) { p.line("Cellroom is at %s\nPress Ctrl+C to stop it.", url) })
	if err != nil {
		return err
	}
	files, _ := frontend.Page()
	web := &http.Server{Handler: api.Guard(server.Handler(files), token), ReadHeaderTimeout: time.Minute}
	defer web.Close() // no page may see the room close, or it would drop what is being typed
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
