package api

import (
	"context"
	"sync"
	"time"

	"cellroom/agent"
	"cellroom/agent/model"
	"cellroom/engine/sheet"
)

const longestConnect = 15 * time.Second

// chosenModel returns the model that the page's badge describes. Runs use no other.
func (s *Server) chosenModel() (model.Config, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.model, s.modelErr
}

func (s *Server) chooseModel(_ context.Context, choice modelChoice) (nothing, error) {
	config := model.Config{Model: choice.Name, BaseURL: choice.BaseURL, Key: choice.Key}
	if err := s.home.SetModel(config); err != nil {
		return nothing{}, err
	}
	config, err := s.home.Model(config)
	s.mu.Lock()
	s.model, s.modelErr = config, err
	s.mu.Unlock()
	s.wake()
	return nothing{}, err
}

// ask starts a run, and answers once it is in the room. The page follows it through the state.
func (s *session) ask(ctx context.Context, request askRequest) (nothing, error) {
	config, err := s.server.chosenModel()
	if err != nil {
		return nothing{}, err
	}
	if config.BaseURL == "" {
		return nothing{}, sheet.Refuse("no_model", "Choose a model first, at the top of the window.")
	}
	// There is no run to stop yet, so a server that says nothing must not be waited for.
	ctx, cancel := context.WithTimeout(ctx, longestConnect)
	defer cancel()
	llm, err := model.Connect(ctx, config)
	if ctx.Err() != nil {
		return nothing{}, sheet.Refuse("model", "The model server at %s does not answer. Check that it is running, then send the task again.", config.BaseURL)
	}
	if err != nil {
		return nothing{}, err
	}
	started := make(chan error, 2)
	s.users.Go(func() {
		ctx, cancel := context.WithCancel(s.lifetime)
		defer cancel()
		began := time.Now()
		result, err := agent.Run(ctx, s.room, llm, agent.Task{
			Text: request.Task, Person: s.person, Selection: request.Selection,
			OnStart: func(id string) {
				s.runs.put(id, ownRun{cancel: cancel})
				s.server.wake()
				started <- nil
			},
		})
		started <- err
		if result.Run != "" {
			s.runs.put(result.Run, ownRun{tokens: result.Tokens, took: time.Since(began), err: err})
			s.server.wake()
		}
	})
	return nothing{}, <-started
}

func (s *session) stop(_ context.Context, request stopRequest) (nothing, error) {
	if run, _ := s.runs.get(request.Run); run.cancel != nil {
		run.cancel()
	}
	return nothing{}, nil
}

// ownRun is what only the process that started a run knows about it.
type ownRun struct {
	cancel context.CancelFunc // nil once it has ended
	tokens int
	took   time.Duration
	err    error
}

// ownRuns are the runs started in a session, by id.
type ownRuns struct {
	mu   sync.Mutex
	byID map[string]ownRun
}

func (r *ownRuns) put(id string, run ownRun) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byID == nil {
		r.byID = map[string]ownRun{}
	}
	r.byID[id] = run
}

func (r *ownRuns) get(id string) (ownRun, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	run, ok := r.byID[id]
	return run, ok
}

// idle refuses while a run is under way, since leaving the room would end it.
func (r *ownRuns) idle() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, run := range r.byID {
		if run.cancel != nil {
			return sheet.Refuse("run_under_way", "The agent is still working in this workbook. Wait for it, or stop it first.")
		}
	}
	return nil
}
