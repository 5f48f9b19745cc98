package model

import (
	"cmp"
	"context"
	"strings"
)

// Locate returns c with its RemoteHost, if its server is an Ollama on this machine that passes the model's calls on.
// It sends no data. A server that is not Ollama, or does not answer, names no host.
func Locate(ctx context.Context, c Config) Config {
	if !c.IsLocal() || c.Provider == GGUF || c.Provider == Anthropic {
		return c
	}
	c.RemoteHost = remoteHosts(ctx, c)[ollamaName(c.Model)]
	if c.RemoteHost == "" && c.Provider == Ollama && c.Model != "" {
		shown, _ := show(ctx, c) // the call that needs the model reports a failure
		c.RemoteHost = shown.RemoteHost
	}
	return c
}

// remoteHosts returns where an Ollama on this machine sends each of its models' calls, whichever of its two APIs c uses.
func remoteHosts(ctx context.Context, c Config) map[string]string {
	hosts := map[string]string{}
	if !c.IsLocal() {
		return hosts
	}
	tags, _ := question[struct {
		Models []struct {
			Name       string
			RemoteHost string `json:"remote_host"`
		}
	}](ctx, client{c}, strings.TrimSuffix(c.Address(), "/v1")+"/api/tags", nil)
	for _, m := range tags.Models {
		hosts[ollamaName(m.Name)] = m.RemoteHost
	}
	return hosts
}

// ollamaName leaves out what Ollama lets a name do without.
func ollamaName(name string) string {
	name = strings.TrimPrefix(strings.ToLower(name), "registry.ollama.ai/")
	return strings.TrimSuffix(strings.TrimPrefix(name, "library/"), ":latest")
}

// Destination returns where the model's calls end up.
func (c Config) Destination() string { return cmp.Or(c.RemoteHost, c.Address()) }
