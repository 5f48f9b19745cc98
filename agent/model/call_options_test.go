package model

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tmc/langchaingo/llms"

	"cellroom/agent/internal/script"
)

var reasonThenAction = WithSchema(&jsonschema.Schema{
	Type:          "object",
	Properties:    map[string]*jsonschema.Schema{"reason": {Type: "string"}, "action": {Type: "string"}},
	PropertyOrder: []string{"reason", "action"},
})

const propertiesInOrder = `"properties":{"reason":{"type":"string"},"action":{"type":"string"}}`

// callOnce connects, makes one call, and returns the model.
func callOnce(t *testing.T, c Config, options ...llms.CallOption) *Model {
	t.Helper()
	llm, err := Connect(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := llm.Call(t.Context(), "Hello?", options...); err != nil {
		t.Fatal(err)
	}
	return llm
}

func expectParts(t *testing.T, body string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(body, part) {
			t.Errorf("want %s in %s", part, body)
		}
	}
}

func TestLlamaCppGivesItsSizeAndGetsEveryOption(t *testing.T) {
	server := script.Start(t).WithSize(3_075_098_624)
	llm := callOnce(t, Config{BaseURL: server.URL, Model: "any name"},
		WithoutThinking(), reasonThenAction, llms.WithTemperature(0), llms.WithMaxTokens(40))
	expectParts(t, server.Requests()[0].Body,
		`"chat_template_kwargs":{"enable_thinking":false}`, propertiesInOrder, `"temperature":0`, `"max_tokens":40`, `"cache_prompt":true`)
	if got := Parameters(llm); got != 3_075_098_624 {
		t.Errorf("got %d parameters", got)
	}
}

func TestAnUnknownServerHasNoSizeAndGetsNoneOfLlamaCppsOptions(t *testing.T) {
	server := script.Start(t)
	llm := callOnce(t, Config{BaseURL: server.URL, Model: "m"}, reasonThenAction, WithoutThinking())
	body := server.Requests()[0].Body
	expectParts(t, body, propertiesInOrder)
	if strings.Contains(body, "think") || strings.Contains(body, "cache_prompt") || Parameters(llm) != 0 {
		t.Errorf("%d parameters, and sent %s", Parameters(llm), body)
	}
}

func TestOllamaGivesItsSizeAndIsToldNotToThinkOnlyIfItsModelCan(t *testing.T) {
	for capability, told := range map[string]bool{"thinking": true, "tools": false} {
		sent := make(chan string, 1)
		server := script.Start(t)
		server.Handle("POST /api/show", script.Raw(200, `{"capabilities":["`+capability+`"],"model_info":{"general.parameter_count":4022468096}}`))
		server.HandleFunc("POST /api/chat", func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			sent <- string(body)
			fmt.Fprint(w, `{"message":{"content":"Here."},"done":true}`)
		})
		llm := callOnce(t, Config{Provider: Ollama, BaseURL: server.URL, Model: "m"}, reasonThenAction, WithoutThinking(), llms.WithMaxTokens(40))
		body := <-sent
		expectParts(t, body, propertiesInOrder, `"temperature":0`, `"num_predict":40`)
		if strings.Contains(body, `"think":false`) != told || Parameters(llm) != 4_022_468_096 {
			t.Errorf("with %s: %d parameters, and sent %s", capability, Parameters(llm), body)
		}
	}
}

func TestOneSchemaThatLlamaCppRefusesDoesNotEndThemAll(t *testing.T) {
	server := script.Start(t, script.Raw(http.StatusBadRequest, "")).WithSize(1)
	llm := callOnce(t, Config{BaseURL: server.URL}, reasonThenAction)
	if _, err := llm.Call(t.Context(), "Again?", reasonThenAction); err != nil {
		t.Fatal(err)
	}
	if sent := server.Requests(); sent[1].Schema() != "" || sent[2].Schema() == "" {
		t.Errorf("sent %+v", sent)
	}
}
