package agent

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"

	"github.com/tmc/langchaingo/llms"

	"cellroom/agent/model"
	"cellroom/agent/plan"
	"cellroom/agent/prompt"
)

// maxSlotTokens is room for the longest formula that is worth reading, and ends a model that has begun to repeat itself.
const maxSlotTokens = 160

// budgetSpent ends planning with the status that says which budget.
type budgetSpent Status

func (b budgetSpent) Error() string { return string(b) }

// ask has the model fill in one prompt, unless it has in this task already.
func (p *planning) ask(ctx context.Context, asked plan.Prompt) (json.RawMessage, error) {
	digest := fmt.Sprintf("%.8x", sha256.Sum256([]byte(fmt.Sprint(asked.Messages()))))
	for _, e := range p.current() {
		if e.Planned.Prompt == digest && jsonIn(e.Text) != nil {
			return jsonIn(e.Text), nil
		}
	}
	release, spent := p.reserve("")
	if spent != "" {
		return nil, budgetSpent(spent)
	}
	defer release()
	began := time.Now()
	t, err := fillIn(ctx, p.model, asked, model.WithSchema(asked.Schema), llms.WithMaxTokens(maxSlotTokens))
	if err != nil {
		return nil, err
	}
	if t.tokens == 0 {
		t.tokens = prompt.Tokens(fmt.Sprint(asked.Messages(), t.text))
	}
	step := Step{Kind: KindPlanning, Tool: asked.Name, Text: t.text, Tokens: t.tokens, Took: time.Since(began)}
	return jsonIn(t.text), p.note(entry{Step: step, Sent: asked.Text, Planned: &plannedStep{Prompt: digest}})
}

func fillIn(ctx context.Context, llm llms.Model, asked plan.Prompt, options ...llms.CallOption) (turn, error) {
	done, err := model.Queue(ctx, llm)
	if err != nil {
		return turn{}, err
	}
	defer done()
	response, err := llm.GenerateContent(ctx, asked.Messages(), append(options, llms.WithTemperature(0), model.WithoutThinking())...)
	if err != nil {
		return turn{}, err
	}
	return readTurn(response, nil), nil
}

func jsonIn(reply string) json.RawMessage {
	text := []byte(codeFence.ReplaceAllString(reply, "$1"))
	if !json.Valid(text) {
		return nil
	}
	return text
}
