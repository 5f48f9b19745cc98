package agent

import (
	"context"

	"github.com/tmc/langchaingo/llms"
)

// Warm has a model on this machine read the fixed prompts that a run of task opens with, so that its server has them
// cached when the task comes. It touches no room, and leaves any other model alone.
func Warm(ctx context.Context, llm llms.Model, task Task) error {
	return warmLoop(ctx, llm, task)
}
