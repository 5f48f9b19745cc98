package api

import (
	"context"

	"cellroom/agent"
	"cellroom/agent/model"
	"cellroom/app/internal/home"
)

// warmUp is a model's reading of the fixed prompts, while it is under way.
type warmUp struct{ cancel context.CancelFunc }

// useModel chooses a model. One on this machine then reads the fixed prompts in the background, so that the first task need not wait for that.
func (s *Server) useModel(config model.Config, problem error) {
	h := &s.models
	h.choose(config, problem)
	if problem != nil || !config.IsChosen() || !config.IsLocal() {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	own := &warmUp{cancel}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stopWarmUp() // of a choice made at the same instant
	h.warming = own
	h.working.Go(func() {
		_ = s.warm(ctx) // the first run meets the same fault, and reports it
		h.mu.Lock()
		if h.warming == own {
			h.stopWarmUp()
		}
		h.mu.Unlock()
		s.wake()
	})
}

func (s *Server) warm(ctx context.Context) error {
	var task agent.Task
	if err := new(home.Prompts).Prepare(s.home, nil, &task); err != nil {
		return err
	}
	llm, done, err := s.models.connect(ctx)
	if err != nil || llm == nil {
		return err
	}
	err = agent.Warm(ctx, llm, task)
	done(err)
	return err
}

// stopWarmUp is called with the lock held.
func (h *modelHost) stopWarmUp() {
	if h.warming != nil {
		h.warming.cancel()
		h.warming = nil
	}
}
