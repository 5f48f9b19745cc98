package cli

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// startServing runs a command that serves, until stop.
func startServing(t testing.TB, args ...string) (at served, stop func()) {
	ctx, interrupt := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	status := make(chan int)
	go func() { status <- Run(ctx, append(args, "--json"), out, io.Discard) }()
	if err := json.NewDecoder(printed).Decode(&at); err != nil || at.URL == "" {
		t.Fatalf("%v is not served: %v", args, err)
	}
	return at, func() {
		interrupt()
		if got := <-status; got != exitDone {
			t.Errorf("stopping gave status %d", got)
		}
	}
}

// browser calls the server as the page at a link would.
type browser struct {
	*http.Client
	link, room string
}

// answer has the fields that these tests read, of any route's reply.
type answer struct {
	Link, Outcome, Current, Stamp string
	Revision                      int
	Room                          struct{ Key, Name string }
	Error                         struct{ Code string }
}

func (b browser) call(ctx context.Context, route, format string, args ...any) (got answer) {
	address, token, _ := strings.Cut(b.link, "#")
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, address+"api/"+route, bytes.NewReader(fmt.Appendf(nil, format, args...)))
	request.Header = http.Header{"Authorization": {"Bearer " + token}, "Cellroom-Room": {b.room}}
	reply, err := b.Do(request)
	if err == nil {
		defer reply.Body.Close()
		err = json.NewDecoder(reply.Body).Decode(&got)
	}
	if err != nil {
		got.Error.Code = err.Error()
	}
	return got
}

func (b browser) invite(ctx context.Context, name string) browser {
	b.room = b.call(ctx, "state", "{}").Room.Key
	b.link = b.call(ctx, "invite", `{"name":%q,"role":"editor"}`, name).Link
	b.room = b.call(ctx, "state", "{}").Room.Key // a guest has a key of their own
	return b
}

func TestWithNoWindowThePageIsServedToWhoeverHasItsAddress(t *testing.T) {
	t.Setenv("CELLROOM_HOME", t.TempDir())
	at, stop := startServing(t, "--sample")
	defer stop()
	if got := (browser{http.DefaultClient, at.URL, ""}).call(t.Context(), "state", "{}"); got.Room.Name != "Sample plan.xlsx" || at.SharedAt != "" {
		t.Errorf("at %+v: %+v", at, got)
	}
	if got := (browser{http.DefaultClient, at.URL + "x", ""}).call(t.Context(), "state", "{}"); got.Error.Code != "bad_token" {
		t.Errorf("with another token: %+v", got)
	}
}

func TestAnInvitationWorksOverTLSAndOutlastsTheServer(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("CELLROOM_HOME", folder)
	lender := httptest.NewTLSServer(nil) // of a certificate for loopback, and a client that trusts it
	defer lender.Close()
	key, _ := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	both := filepath.Join(folder, "tls.pem")
	content := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := os.WriteFile(both, content, 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{"serve", "--sample", "--addr", "127.0.0.1:0", "--cert", both, "--key", both}
	first, stop := startServing(t, args...)
	guest := browser{lender.Client(), first.URL, ""}.invite(t.Context(), "Eve")
	stop()
	second, stop := startServing(t, args...)
	defer stop()
	guest.link = strings.Replace(guest.link, first.SharedAt, second.SharedAt, 1)
	if got := guest.call(t.Context(), "state", "{}"); got.Room.Name != "Sample plan.xlsx" || !strings.HasPrefix(guest.link, "https://127.0.0.1:") {
		t.Errorf("at %s: %+v", guest.link, got)
	}
}

func TestTheAddressIsSpelledAsABrowserSendsIt(t *testing.T) {
	name, _ := os.Hostname()
	certificate := &tls.Certificate{Leaf: &x509.Certificate{DNSNames: []string{"*.example.com", "plan.example.com"}}}
	for _, c := range []struct {
		sharing
		certificate *tls.Certificate
		port, want  string
	}{
		{sharing{address: ":8700"}, nil, "8700", "http://" + strings.ToLower(name) + ":8700"},
		{sharing{address: "[::1]:80"}, nil, "80", "http://[::1]"},
		{sharing{address: "0.0.0.0:443"}, certificate, "443", "https://plan.example.com"},
		{sharing{address: ":8700", url: "https://Proxy.example.com:443/"}, nil, "8700", "https://proxy.example.com"},
	} {
		if got, err := c.reachedAt(c.port, c.certificate); got.String() != c.want || err != nil {
			t.Errorf("%+v: %s, %v", c.sharing, &got, err)
		}
	}
}

func TestServeRefusesBeforeItListens(t *testing.T) {
	t.Setenv("CELLROOM_HOME", t.TempDir())
	for args, code := range map[string]string{
		"serve --cert c --key k": "usage", "serve --addr 127.0.0.1:0 --cert c": "usage", "serve --addr 127.0.0.1:0 --cert c --key k": "bad_certificate",
		"serve --addr 127.0.0.1:0 --url example.com/plan": "bad_address",
		"serve --addr 127.0.0.1:99999":                    "bad_address", "serve missing.xlsx": "file_not_found", "serve a.xlsx --sample": "usage",
	} {
		var out strings.Builder
		if status := Run(t.Context(), strings.Fields(args+" --json"), &out, io.Discard); status != exitRefused || !strings.Contains(out.String(), code) {
			t.Errorf("%s gave status %d and %s", args, status, &out)
		}
	}
}
