// Package model connects to the language model that the user chose, and to nothing else.
package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/llms/openai"

	"cellroom/engine/sheet"
)

// OpenAI is the provider for any server with an OpenAI-compatible API.
const OpenAI = "openai"

// questionTime is how long a server may take to say what it serves.
const questionTime = 15 * time.Second

// Config says which model to use.
type Config struct {
	Provider string `json:"provider,omitempty"` // "" means OpenAI
	Model    string `json:"model,omitempty"`    // "" means the server's only model
	BaseURL  string `json:"baseUrl,omitempty"`  // such as http://127.0.0.1:8080/v1
	Key      string `json:"-"`
}

// IsLocal reports whether the server is on this machine, so that no data leaves it.
func (c Config) IsLocal() bool {
	address, err := url.Parse(c.BaseURL)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(address.Hostname())
	return strings.EqualFold(address.Hostname(), "localhost") || err == nil && ip.IsLoopback()
}

// Check refuses a configuration that cannot work. It makes no connection.
func (c Config) Check() error {
	address, err := url.Parse(c.BaseURL)
	switch {
	case cmp.Or(c.Provider, OpenAI) != OpenAI:
		return sheet.Refuse("unknown_provider", "The provider %q is not available. Use openai, with the address of any compatible server.", c.Provider)
	case c.BaseURL == "":
		return sheet.Refuse("no_model", "No model is chosen. Start a server such as llama-server, then choose it in the window or give --base-url http://127.0.0.1:8080/v1.")
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return sheet.Refuse("bad_base_url", "%q is not a server's address. Write one like http://127.0.0.1:8080/v1.", c.BaseURL)
	case address.User != nil:
		return sheet.Refuse("bad_base_url", "Leave the password out of the address. Give the key in the model setting or in CELLROOM_API_KEY.")
	}
	return nil
}

// Connect returns the model. It makes no call to it; with no model named, it asks the server which one it has.
func Connect(ctx context.Context, c Config) (llms.Model, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	c.BaseURL = strings.TrimRight(c.BaseURL, "/")
	client := newClient(c)
	ctx, cancel := context.WithTimeout(ctx, questionTime)
	defer cancel()
	if c.Model == "" {
		var err error
		if c.Model, err = onlyModel(ctx, client); errors.Is(err, context.DeadlineExceeded) {
			return nil, client.unreachable(err)
		} else if err != nil {
			return nil, err
		}
	}
	// Every option is set, or langchaingo would take it from OPENAI_* variables. The client puts in the real key.
	llm, err := openai.New(openai.WithBaseURL(c.BaseURL), openai.WithModel(c.Model), openai.WithToken("unused"),
		openai.WithOrganization(""), openai.WithHTTPClient(client))
	if err != nil {
		return nil, err
	}
	if !c.IsLocal() {
		return llm, nil
	}
	return propertiesOf(ctx, client).adapt(llm), nil
}

func onlyModel(ctx context.Context, c *client) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.config.BaseURL+"/models", nil)
	if err != nil {
		return "", err
	}
	body, err := c.exchange(request)
	if err != nil {
		return "", err
	}
	var list struct {
		Data []struct{ ID string }
	}
	if err := json.Unmarshal(body, &list); err != nil {
		return "", c.notCompatible()
	}
	if len(list.Data) == 1 {
		return list.Data[0].ID, nil
	}
	var names []string
	for _, model := range list.Data[:min(len(list.Data), 8)] {
		names = append(names, model.ID)
	}
	return "", sheet.Refuse("no_model", "The server has %d models, so name one with --model or in the model setting. %s",
		len(list.Data), strings.Join(names, ", "))
}

// Failure is a fault of the model's server. Its message names the remedy.
type Failure struct{ Message string }

func (f *Failure) Error() string { return f.Message }

func fail(format string, args ...any) error { return &Failure{fmt.Sprintf(format, args...)} }
