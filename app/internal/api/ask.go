package api

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"cellroom/agent"
	"cellroom/agent/enrich"
	"cellroom/agent/model"
	"cellroom/engine/sheet"
)

// showEvery spaces out the changes of state that streamed words and downloads make.
const showEvery = 100 * time.Millisecond

type askRequest struct {
	Task      string      `json:"task"` // may be empty with resume
	Selection sheet.Range `json:"selection"`
	Resume    string      `json:"resume,omitempty"` // the run to carry on, or to say more to
	Private   bool        `json:"private,omitempty"`
	AsGoal    bool        `json:"asGoal,omitempty"` // go on in rounds until the model declares the task done
}

type runRequest struct {
	Run string `json:"run"`
}

// ask starts a run, and answers once it is in the room. The page follows it through the state.
func (s *session) ask(ctx context.Context, request askRequest) (nothing, error) {
	task := agent.Task{Text: request.Task, Person: s.person, Selection: request.Selection, Resume: request.Resume, Private: request.Private}
	if request.AsGoal {
		task.Goal = request.Task
	}
	if s.runs.get(request.Resume).cancel != nil {
		return nothing{}, sheet.Refuse("run_under_way", "That run is still working. Wait for it, or stop it first.")
	}
	if err := s.prompts.Prepare(s.server.home, s.room, &task); err != nil {
		return nothing{}, err
	}
	return nothing{}, s.start(ctx, task, func(ctx context.Context, llm *model.Model, task agent.Task) (agent.Result, error) {
		if llm == nil {
			return agent.RunAuditor(ctx, s.room, task)
		}
		return agent.Run(ctx, s.room, llm, task)
	})
}

// start has a run go on in the background with the chosen model, or with nil if there is none.
func (s *session) start(ctx context.Context, task agent.Task, run func(context.Context, *model.Model, agent.Task) (agent.Result, error)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.lifetime, cancel)()
	llm, done, err := s.server.models.connect(ctx)
	if err != nil {
		return err
	}
	task.Embedder = s.server.embedders.current()
	started := make(chan error, 2)
	s.users.Go(func() {
		ctx, cancel := context.WithCancel(s.lifetime)
		defer cancel()
		s.follow(&task, func(id string) {
			s.runs.update(id, func(run *ownRun) { *run = ownRun{cancel: cancel} })
			started <- nil
		})
		result, err := run(ctx, llm, task)
		done(err)
		if started <- err; result.Run != "" {
			s.runs.update(result.Run, func(run *ownRun) { *run = ownRun{err: err} })
			s.server.wake()
		}
	})
	return <-started
}

// follow has a run's words reach the state as they come. Its steps reach it through the room.
func (s *session) follow(task *agent.Task, onStart func(id string)) {
	var (
		id    string
		shown time.Time
	)
	say := func(subagent, text string) {
		s.runs.update(id, func(run *ownRun) {
			run.saying = maps.Collect(maps.All(run.saying))
			run.saying[subagent] = text
		})
	}
	task.OnStart = func(run string) {
		id = run
		onStart(id)
		s.server.wake()
	}
	task.OnStep = func(step agent.Step) {
		say(step.Subagent, "")
		s.server.wake()
	}
	task.OnStage = func(stage string) {
		s.runs.update(id, func(run *ownRun) { run.stage = stage })
		s.server.wake()
	}
	task.OnText = func(subagent, text string) {
		if say(subagent, text); time.Since(shown) > showEvery {
			shown = time.Now()
			time.AfterFunc(showEvery, s.server.wake) // with whatever more has come by then
		}
	}
}

func (s *session) stop(_ context.Context, request runRequest) (nothing, error) {
	if cancel := s.runs.get(request.Run).cancel; cancel != nil {
		cancel()
	}
	return nothing{}, nil
}

func (s *session) share(_ context.Context, request runRequest) (nothing, error) {
	return nothing{}, agent.Share(s.room, s.person, request.Run)
}

// ownRun is what only the process that started a run knows about it.
type ownRun struct {
	cancel context.CancelFunc // nil unless it is under way
	saying map[string]string  // the words that are coming, by subagent; replaced, and never changed
	stage  string             // the part of the planned path that is under way
	err    error

	progress *enrich.Progress // while it fills a column
}

// ownRuns are the runs started in a session, by id.
type ownRuns struct {
	mu   sync.Mutex
	byID map[string]ownRun

	reading     sync.Mutex
	transcripts map[string]transcript // of any run that the page has shown
}

func (r *ownRuns) update(id string, change func(*ownRun)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byID == nil {
		r.byID = map[string]ownRun{}
	}
	run := r.byID[id]
	change(&run)
	r.byID[id] = run
}

func (r *ownRuns) get(id string) ownRun {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byID[id]
}

func (r *ownRuns) busy() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(slices.Collect(maps.Values(r.byID)), func(run ownRun) bool { return run.cancel != nil })
}

// idle refuses while a run is under way, since leaving the room would end it.
func (r *ownRuns) idle() error {
	if r.busy() {
		return sheet.Refuse("run_under_way", "The agent is still working in this workbook. Wait for it, or stop it first.")
	}
	return nil
}
