package model

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/tmc/langchaingo/llms"
)

// usualWindow is the context assumed of a server that does not say.
const usualWindow = 32_768

// properties are what llama.cpp says of the model that it serves. Other servers say nothing.
type properties struct {
	Settings struct {
		Window int `json:"n_ctx"`
	} `json:"default_generation_settings"`
	Template struct {
		Tools *bool `json:"supports_tools"`
	} `json:"chat_template_caps"`
}

func propertiesOf(ctx context.Context, c *client) (p properties) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(c.config.BaseURL, "/v1")+"/props", nil)
	if err != nil {
		return p
	}
	if body, err := c.exchange(request); err != nil || json.Unmarshal(body, &p) != nil {
		return properties{}
	}
	return p
}

func (p properties) adapt(llm llms.Model) llms.Model {
	// A chat template with no place for tools drops them without complaint, and the model never hears of them.
	if p.Template.Tools != nil && !*p.Template.Tools {
		llm = textTools{llm}
	}
	if p.Settings.Window > 0 {
		llm = sized{llm, p.Settings.Window}
	}
	return llm
}

type sized struct {
	llms.Model
	window int
}

// Window returns how many tokens a model's context holds.
func Window(llm llms.Model) int {
	if s, ok := llm.(sized); ok {
		return s.window
	}
	return usualWindow
}
