package model

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tmc/langchaingo/llms"
)

func TestATextOnlyModelMustBeginWithACallAndCannotGoRoundForEver(t *testing.T) {
	tools := []llms.Tool{{Function: &llms.FunctionDefinition{Name: "read"}}, {Function: &llms.FunctionDefinition{Name: "write"}}}
	for calls, want := range map[string]string{
		"":                      `"read" "write"`,
		"read":                  `"answer": "read" "write"`,
		"read read":             `"answer": "write"`,
		"read read write":       `"answer": "read" "write"`,
		"read write read":       `"answer": "write"`,
		"read write read write": `"answer":`,
		"write write answer":    `"answer": "read" "write"`,
	} {
		messages := []llms.MessageContent{llms.TextParts(llms.ChatMessageTypeHuman, "Task")}
		for i, name := range strings.Fields(calls) {
			spacedAnew := llms.FunctionCall{Name: name, Arguments: "{" + strings.Repeat(" ", i) + "}"}
			reply := llms.TextParts(llms.ChatMessageTypeAI, "Done.")
			if name != "answer" {
				reply.Parts = []llms.ContentPart{llms.ToolCall{FunctionCall: &spacedAnew}}
			}
			messages = append(messages, reply)
		}
		if got := strings.Join(regexp.MustCompile(`"answer":|"read"|"write"`).FindAllString(string(allowedReplies(tools, messages, nil)), -1), " "); got != want {
			t.Errorf("after %q it may give %s, want %s", calls, got, want)
		}
	}
}
