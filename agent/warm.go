package agent

import (
	"context"

	"github.com/tmc/langchaingo/llms"

	"cellroom/agent/model"
	"cellroom/agent/plan"
)

// Warm has a model on this machine read the fixed prompts that a run of task opens with, so that its server has them
// cached when the task comes. It touches no room, and leaves any other model alone.
func Warm(ctx context.Context, llm llms.Model, task Task) error {
	if !model.IsLocal(llm) || !task.isPlanned(llm) {
		return warmLoop(ctx, llm, task)
	}
	for _, prefix := range plan.Prefixes() {
		if _, err := fillIn(ctx, llm, prefix, llms.WithMaxTokens(1)); err != nil {
			return err
		}
	}
	return nil
}
