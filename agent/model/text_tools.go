package model

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tmc/langchaingo/llms"
)

// dropsTools reports whether the server is a llama.cpp whose chat template has no place for tools.
// It takes them without complaint, and the model never hears of them.
func dropsTools(ctx context.Context, c *client) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(c.config.BaseURL, "/v1")+"/props", nil)
	if err != nil {
		return false
	}
	var props struct {
		Template struct {
			Tools *bool `json:"supports_tools"`
		} `json:"chat_template_caps"`
	}
	body, err := c.exchange(request)
	return err == nil && json.Unmarshal(body, &props) == nil && props.Template.Tools != nil && !*props.Template.Tools
}

// textTools describes the tools in the system prompt, and writes calls and their answers as plain text.
// The loop reads calls out of text for every model, so replies pass unchanged.
type textTools struct{ llms.Model }

const callingInText = `To call a tool, reply with only this, and wait for its result:
<tool_call>[{"name": "the tool", "arguments": {"an argument": "its value"}}]</tool_call>
These are the tools:`

func (m textTools) GenerateContent(ctx context.Context, messages []llms.MessageContent, options ...llms.CallOption) (*llms.ContentResponse, error) {
	var asked llms.CallOptions
	for _, option := range options {
		option(&asked)
	}
	listing := callingInText
	for _, tool := range asked.Tools {
		definition, err := json.Marshal(tool.Function)
		if err != nil {
			return nil, err
		}
		listing += "\n" + string(definition)
	}
	plain := make([]llms.MessageContent, len(messages))
	for i, message := range messages {
		text := asText(message.Parts)
		if message.Role == llms.ChatMessageTypeTool {
			message.Role = llms.ChatMessageTypeHuman
		} else if message.Role == llms.ChatMessageTypeSystem && len(asked.Tools) > 0 {
			text += "\n\n" + listing
		}
		plain[i] = llms.TextParts(message.Role, text)
	}
	return m.Model.GenerateContent(ctx, plain, append(slices.Clip(options), llms.WithTools(nil))...)
}

func asText(parts []llms.ContentPart) string {
	var lines []string
	for _, part := range parts {
		switch p := part.(type) {
		case llms.TextContent:
			lines = append(lines, p.Text)
		case llms.ToolCall:
			lines = append(lines, fmt.Sprintf(`<tool_call>[{"name": %q, "arguments": %s}]</tool_call>`, p.FunctionCall.Name, p.FunctionCall.Arguments))
		case llms.ToolCallResponse:
			lines = append(lines, "The tool answered: "+p.Content)
		}
	}
	return strings.Join(lines, "\n")
}
