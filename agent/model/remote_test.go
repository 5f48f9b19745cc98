package model

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
)

// relayingOllama is a mock that has one model of its own, and passes on the calls to another.
func relayingOllama(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/api/tags":
			fmt.Fprint(w, `{"models":[{"name":"own:8b"},{"name":"helper:latest","remote_host":"https://models.example"}]}`)
		case "/v1/models":
			fmt.Fprint(w, `{"data":[{"id":"own:8b"},{"id":"helper:latest"}]}`)
		case "/api/show":
			fmt.Fprint(w, `{}`)
		case "/v1/embeddings":
			t.Error("a text was sent to be embedded")
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAModelWithARemoteHostIsNotLocalWhateverItsName(t *testing.T) {
	address := relayingOllama(t)
	for _, c := range []Config{{Provider: Ollama, BaseURL: address}, {Provider: OpenAI, BaseURL: address + "/v1"}} {
		for name, local := range map[string]bool{"own:8b": true, "helper:latest": false, "Helper": false} {
			c.Model = name
			m, err := Connect(t.Context(), c)
			if err != nil {
				t.Fatal(err)
			}
			if m.IsLocal() != local {
				t.Errorf("%s through %s: local is %v", name, c.Provider, m.IsLocal())
			}
		}
		t.Setenv("CELLROOM_LOCAL_SERVERS", c.BaseURL)
		if found := Discover(t.Context()); !slices.Equal(found[0].Models, []string{"own:8b"}) {
			t.Errorf("found %v on this machine", found[0].Models)
		}
	}
}

func TestNothingIsEmbeddedByAModelWithARemoteHost(t *testing.T) {
	embedder, err := NewEmbedder(Config{Provider: Ollama, BaseURL: relayingOllama(t), Model: "helper"})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := embedder.Embed(t.Context(), []string{"private"}); err == nil {
		t.Error("it was not refused")
	}
}
