package agent

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/tmc/langchaingo/llms"

	"cellroom/agent/model"
	"cellroom/agent/tools"
)

const (
	// temperature is low because a tool call has one right spelling, and above 0 because greedy small models loop.
	temperature = 0.2
	// sameFailures is how often one call may fail before the run ends.
	sameFailures = 3
)

// Step is one thing that happened in a run: the model said something, or a tool answered a call.
type Step struct {
	Text string `json:"text,omitempty"` // the model's words

	Tool      string          `json:"tool,omitempty"`
	Arguments string          `json:"arguments,omitempty"` // as the model wrote them, which may not be JSON
	Reply     json.RawMessage `json:"reply,omitempty"`
	Summary   string          `json:"summary,omitempty"`
	Failed    bool            `json:"failed,omitempty"` // it was refused or conflicted; waiting in review is no failure
}

// loop is one run's conversation.
type loop struct {
	task     Task
	model    llms.Model
	session  *tools.Session
	messages []llms.MessageContent
	calls    int
	failures map[llms.FunctionCall]int
	result   Result
}

func (l *loop) run(ctx context.Context, system string) (Status, error) {
	overview, err := l.session.Overview(l.task.Selection)
	if err != nil {
		return "", err
	}
	l.messages = []llms.MessageContent{
		llms.TextParts(llms.ChatMessageTypeSystem, system),
		llms.TextParts(llms.ChatMessageTypeHuman, "The room now:\n"+overview+"\n\nTask: "+l.task.Text),
	}
	for budget := l.task.Budget; ; {
		if l.result.ModelCalls >= budget.Steps {
			return StepBudget, nil
		}
		if budget.Tokens > 0 && l.result.Tokens >= budget.Tokens {
			return TokenBudget, nil
		}
		t, err := l.ask(ctx)
		if err != nil {
			return "", err
		}
		if len(t.calls) == 0 {
			l.result.Answer = t.text
			return Done, nil
		}
		for _, call := range t.calls {
			if err := l.call(ctx, call); err != nil {
				return "", err
			}
		}
	}
}

// ask has the model take its turn, and adds that to the conversation.
func (l *loop) ask(ctx context.Context) (turn, error) {
	definitions := make([]llms.Tool, len(l.session.Tools))
	for i, tool := range l.session.Tools {
		definitions[i] = llms.Tool{Type: "function", Function: &llms.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.Schema}}
	}
	response, err := l.model.GenerateContent(ctx, l.messages, llms.WithTools(definitions), llms.WithTemperature(temperature))
	if err != nil {
		return turn{}, err
	}
	t := readTurn(response, tools.Names(l.session.Tools))
	message := llms.MessageContent{Role: llms.ChatMessageTypeAI}
	if t.text != "" {
		message.Parts = append(message.Parts, llms.TextPart(t.text))
	}
	for i := range t.calls {
		if t.calls[i].ID == "" {
			t.calls[i].ID = fmt.Sprintf("call%02d%03d", l.result.ModelCalls%100, i) // some servers want exactly nine characters
		}
		message.Parts = append(message.Parts, replayable(t.calls[i]))
	}
	l.messages = append(l.messages, message)
	l.result.ModelCalls++
	if t.tokens == 0 {
		sent, _ := json.Marshal(l.messages)
		t.tokens = len(sent) / 4
	}
	l.result.Tokens += t.tokens
	if t.text == "" {
		return t, nil
	}
	return t, l.record(Step{Text: t.text})
}

// replayable returns a call as it goes back to the server, which may refuse a conversation whose arguments are not JSON.
func replayable(call llms.ToolCall) llms.ToolCall {
	if !json.Valid([]byte(call.FunctionCall.Arguments)) {
		call.FunctionCall = &llms.FunctionCall{Name: call.FunctionCall.Name, Arguments: "{}"}
	}
	return call
}

// call carries out one tool call, and adds the answer to the conversation.
func (l *loop) call(ctx context.Context, call llms.ToolCall) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	l.calls++
	l.session.Request = fmt.Sprintf("%s/%d", l.result.Run, l.calls)
	function := *call.FunctionCall
	reply, err := l.session.Call(ctx, function.Name, json.RawMessage(function.Arguments))
	if err != nil {
		return err
	}
	l.messages = append(l.messages, llms.MessageContent{
		Role:  llms.ChatMessageTypeTool,
		Parts: []llms.ContentPart{llms.ToolCallResponse{ToolCallID: call.ID, Name: function.Name, Content: reply.ForModel()}},
	})
	failed := !reply.OK && !reply.Waiting
	if err := l.record(Step{Tool: function.Name, Arguments: function.Arguments, Reply: reply.JSON, Summary: reply.Summary, Failed: failed}); err != nil || !failed {
		return err
	}
	if l.failures[function]++; l.failures[function] == 1 {
		l.result.Failures = append(l.result.Failures, function.Name+": "+reply.Summary)
	}
	if l.failures[function] == sameFailures {
		return &model.Failure{Message: fmt.Sprintf("The model made the same failing call to %s %d times, so the run was stopped. "+
			"Word the task more exactly, or choose a stronger model.", function.Name, sameFailures)}
	}
	return nil
}

func (l *loop) record(step Step) error {
	stored, err := json.Marshal(step)
	if err == nil {
		err = l.session.Room.AddStep(l.result.Run, stored)
	}
	if err == nil && l.task.OnStep != nil {
		l.task.OnStep(step)
	}
	return err
}
