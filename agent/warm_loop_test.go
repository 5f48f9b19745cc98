package agent

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/tmc/langchaingo/llms"

	"cellroom/agent/internal/script"
	"cellroom/agent/model"
)

func TestWarmingSendsWhatARunOpensWith(t *testing.T) {
	for name, props := range map[string]string{
		"native calls":   `{}`,
		"calls in text":  `{"chat_template_caps":{"supports_tool_calls":false}}`,
		"a small window": `{"default_generation_settings":{"n_ctx":8192}}`,
	} {
		server := script.Start(t)
		server.Handle("GET /props", script.Raw(200, props))
		llm, err := model.Connect(t.Context(), model.Config{BaseURL: server.URL, Model: "scripted"})
		must(t, err)
		must(t, warmLoop(t.Context(), llm, Task{}))
		_, err = Run(t.Context(), roomOf(t, budget), llm, Task{Text: "Job", Person: "ann"})
		must(t, err)

		warming, run := server.Requests()[0], server.Requests()[1]
		if warming.MaxTokens != 1 || warming.Messages[0] != run.Messages[0] || definitionsIn(t, warming) != definitionsIn(t, run) {
			t.Errorf("with %s, warming sent\n%s\nand the run\n%s", name, warming.Body, run.Body)
		}
	}
}

func definitionsIn(t *testing.T, request script.Request) string {
	var body struct{ Tools json.RawMessage }
	must(t, json.Unmarshal([]byte(request.Body), &body))
	return string(body.Tools)
}

func TestAModelThatIsNotLocalIsNeverWarmed(t *testing.T) {
	must(t, warmLoop(t.Context(), scripted(func(context.Context, asked) (*llms.ContentChoice, error) {
		t.Error("it was called")
		return says(""), nil
	}), Task{}))
}
