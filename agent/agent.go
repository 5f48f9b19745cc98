// Package agent runs a language model on a room: it shows the model the workbook, carries out its tool calls through
// the room's gate, and reports what happened from the gate's receipts, not from the model's words.
package agent

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/tmc/langchaingo/llms"

	"cellroom/agent/model"
	"cellroom/agent/tools"
	"cellroom/engine/room"
	"cellroom/engine/sheet"
)

// Task is what a person asks of an agent. Only Text and Person are needed.
type Task struct {
	Text      string
	Person    string
	Selection sheet.Range

	Agent     string // the agent's name in the room; "Agent" if empty
	Protocol  Protocol
	AutoApply bool // writes skip review, but for risky ones
	Private   bool // messages and proposals are the person's alone
	Budget    Budget

	OnStart func(run string) // called once the run has its id
	OnStep  func(Step)       // called after each step is stored
}

// Budget bounds a run. A zero field takes its default: 24 model calls, 30 minutes, any number of tokens.
type Budget struct {
	Steps  int
	Time   time.Duration
	Tokens int
}

// Status says how a run ended.
type Status string

// The endings.
const (
	Done        Status = "done"
	StepBudget  Status = "step_budget"
	TimeBudget  Status = "time_budget"
	TokenBudget Status = "token_budget"
	Cancelled   Status = "cancelled"
	Failed      Status = "error"
)

// Result is what a run did. Answer is the model's; all the rest comes from the room.
type Result struct {
	Run        string   `json:"run"`
	Status     Status   `json:"status"`
	Answer     string   `json:"answer"`
	Applied    []string `json:"applied"`
	Pending    []string `json:"pending"`
	Failures   []string `json:"failures"` // the calls that were refused or conflicted, whether or not it then did better
	ModelCalls int      `json:"modelCalls"`
	Tokens     int      `json:"tokens"` // estimated where the server reports none
}

// Run carries out a task until the model calls no more tools, a budget is spent or ctx is cancelled.
// However it ends, its locks are released. With an error, the result still says what was done until then.
func Run(ctx context.Context, r *room.Room, llm llms.Model, task Task) (Result, error) {
	return conduct(ctx, r, llm, task, (*loop).run)
}

// conduct does all that comes before and after a run's work.
func conduct(ctx context.Context, r *room.Room, llm llms.Model, task Task, work func(*loop, context.Context, string) (Status, error)) (Result, error) {
	offered, system, err := task.Protocol.prepare(model.Window(llm))
	if err != nil {
		return Result{}, err
	}
	if strings.TrimSpace(task.Text) == "" {
		return Result{}, sheet.Refuse("no_task", "Say what the agent should do.")
	}
	record, err := r.StartRun(room.Run{Agent: cmp.Or(task.Agent, "Agent"), Owner: task.Person, Private: task.Private, Task: task.Text})
	if err != nil {
		return Result{}, err
	}
	if task.OnStart != nil {
		task.OnStart(record.ID)
	}
	task.Budget.Steps, task.Budget.Time = cmp.Or(task.Budget.Steps, 24), cmp.Or(task.Budget.Time, 30*time.Minute)
	l := &loop{
		task: task, model: llm, failures: map[llms.FunctionCall]int{},
		session: &tools.Session{Room: r, Actor: record.Actor(), Tools: offered, AutoApply: task.AutoApply},
		result:  Result{Run: record.ID, Applied: []string{}, Pending: []string{}, Failures: []string{}},
	}
	ctx, cancel := context.WithTimeout(ctx, task.Budget.Time)
	defer cancel()
	leave := attend(r, record.Actor(), task.Selection)
	l.result.Status, err = work(l, ctx, system)
	leave()
	switch {
	case err == nil:
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		l.result.Status, err = TimeBudget, nil
	case ctx.Err() != nil:
		l.result.Status, err = Cancelled, nil
	default:
		l.result.Status = Failed
	}
	err = errors.Join(err, r.EndRun(record.ID, string(l.result.Status)), l.account())
	return l.result, err
}

// attend shows a run as a member, and renews its leases while the model thinks, until leave is called.
func attend(r *room.Room, actor room.Actor, selection sheet.Range) (leave func()) {
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			_, _ = r.Attend(actor, selection), r.Renew(actor) // a room that cannot be written fails the run's next step
			select {
			case <-stop:
				return
			case <-time.After(room.Presence / 3):
			}
		}
	}()
	return func() {
		close(stop)
		<-stopped
	}
}

// account fills in what the run has applied and left waiting, by the room's own records.
func (l *loop) account() error {
	applied, err := l.session.Room.AppliedBy(l.result.Run)
	if err != nil {
		return err
	}
	l.result.Applied = append(l.result.Applied, applied...)
	proposals, err := l.session.Room.Proposals(l.task.Person)
	for _, p := range proposals {
		if p.Actor == l.session.Actor {
			l.result.Pending = append(l.result.Pending, p.Cells...)
		}
	}
	return err
}
