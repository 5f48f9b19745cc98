package cli

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestWithNoWindowThePageIsServedToWhoeverHasItsAddress(t *testing.T) {
	t.Setenv("CELLROOM_HOME", t.TempDir())
	ctx, interrupt := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	status := make(chan int)
	go func() { status <- Run(ctx, []string{"--sample", "--json"}, out, io.Discard) }()
	var served struct{ URL string }
	if err := json.NewDecoder(printed).Decode(&served); err != nil {
		t.Fatal(err)
	}

	address, token, _ := strings.Cut(served.URL, "#")
	for sent, want := range map[string]string{token: "Sample plan.xlsx", "": "bad_token"} {
		request, _ := http.NewRequest(http.MethodPost, address+"api/state", strings.NewReader("{}"))
		request.Header.Set("Authorization", "Bearer "+sent)
		reply, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(reply.Body)
		if reply.Body.Close(); !strings.Contains(string(body), want) {
			t.Errorf("with the token %q: %s", sent, body)
		}
	}
	interrupt()
	if got := <-status; got != exitDone {
		t.Errorf("stopping gave status %d", got)
	}
}

func TestServeRefusesBeforeItListens(t *testing.T) {
	t.Setenv("CELLROOM_HOME", t.TempDir())
	for args, code := range map[string]string{
		"serve --addr :0": "bad_address", "serve --addr 127.0.0.1:99999": "bad_address", "serve missing.xlsx": "file_not_found", "serve a.xlsx --sample": "usage",
	} {
		var out strings.Builder
		if status := Run(t.Context(), strings.Fields(args+" --json"), &out, io.Discard); status != exitRefused || !strings.Contains(out.String(), code) {
			t.Errorf("%s gave status %d and %s", args, status, &out)
		}
	}
}
