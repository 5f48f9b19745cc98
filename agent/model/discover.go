package model

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// List returns the chat models that a server offers, each with its context if the server says it. It sends no data.
func List(ctx context.Context, c Config) ([]Config, error) {
	listed, err := listModels(ctx, c)
	if err != nil {
		return nil, err
	}
	var offered []Config
	hosts := remoteHosts(ctx, c)
	for _, m := range listed {
		c.Model, c.Window, c.RemoteHost = m.name, m.window, hosts[ollamaName(m.name)]
		offered = append(offered, c)
	}
	return offered, nil
}

// listedModel is what a server's list says of a model.
type listedModel struct {
	name       string
	window     int
	parameters int64
	llamaCpp   bool
}

func listModels(ctx context.Context, c Config) ([]listedModel, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	path := "/models"
	if c.Provider == Ollama {
		path = "/api/tags"
	}
	list, err := question[struct {
		Models []struct{ Name string } // Ollama's
		Data   []struct {
			ID         string
			Owner      string `json:"owned_by"`
			OpenRouter int    `json:"context_length"`
			VLLM       int    `json:"max_model_len"`
			Anthropic  int    `json:"max_input_tokens"`
			Meta       struct {
				Parameters int64 `json:"n_params"`
			}
		}
	}](ctx, client{c}, c.Address()+path, nil)
	if err != nil {
		return nil, err
	}
	if list.Data == nil && list.Models == nil {
		return nil, client{c}.notCompatible()
	}
	var listed []listedModel
	for _, m := range list.Data {
		listed = append(listed, listedModel{
			name:       m.ID,
			window:     cmp.Or(m.OpenRouter, m.VLLM, m.Anthropic),
			parameters: m.Meta.Parameters,
			llamaCpp:   m.Owner == "llamacpp",
		})
	}
	if len(listed) == 0 { // llama.cpp sends both lists
		for _, m := range list.Models {
			listed = append(listed, listedModel{name: m.Name})
		}
	}
	return slices.DeleteFunc(listed, func(m listedModel) bool { return IsEmbedding(m.name) }), nil
}

// Server is a model server that is running on this machine.
type Server struct {
	Program string
	Config  Config // with no model named
	Models  []string
}

var defaultServers = []Server{
	{Program: "Ollama", Config: Config{Provider: Ollama, BaseURL: defaultAddresses[Ollama]}},
	{Program: "LM Studio", Config: Config{Provider: OpenAI, BaseURL: "http://127.0.0.1:1234/v1"}},
	{Program: "llama.cpp", Config: Config{Provider: OpenAI, BaseURL: "http://127.0.0.1:8080/v1"}},
}

// Discover asks the usual loopback ports of Ollama, LM Studio and llama.cpp for the models that run on this machine.
// CELLROOM_LOCAL_SERVERS replaces them with other loopback addresses, a comma apart, or with "none".
func Discover(ctx context.Context) []Server {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	servers := candidates(os.Getenv("CELLROOM_LOCAL_SERVERS"))
	var asking sync.WaitGroup
	for i := range servers {
		asking.Go(func() {
			offered, err := List(ctx, servers[i].Config)
			if err != nil {
				return
			}
			servers[i].Models = []string{}
			for _, o := range offered {
				if o.IsLocal() {
					servers[i].Models = append(servers[i].Models, o.Model)
				}
			}
		})
	}
	asking.Wait()
	return slices.DeleteFunc(servers, func(s Server) bool { return s.Models == nil })
}

// candidates takes an address that ends in /v1 for an OpenAI-compatible server's, and any other for Ollama's.
func candidates(addresses string) (servers []Server) {
	if addresses == "" {
		return slices.Clone(defaultServers)
	}
	for address := range strings.SplitSeq(addresses, ",") {
		s := Server{Program: "Ollama", Config: Config{Provider: Ollama, BaseURL: strings.TrimSpace(address)}}
		if strings.HasSuffix(s.Config.BaseURL, "/v1") {
			s.Program, s.Config.Provider = "Local server", OpenAI
		}
		if s.Config.IsLocal() {
			servers = append(servers, s)
		}
	}
	return servers
}
