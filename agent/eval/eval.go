// Package eval scores a model on tasks, each in a room of its own. A grader looks at the workbook that results, and
// what it expects never reaches the model.
package eval

import (
	"context"
	"errors"
	"time"

	"github.com/tmc/langchaingo/llms"

	"cellroom/agent"
)

const person = "Analyst"

// Case is one task with its grader.
type Case struct {
	Name string

	file   func(folder string) (string, error) // returns the workbook to start from
	task   string
	before func(*trial) error
	during func(*trial, agent.Step)
	grade  func(*trial) (why string, err error) // why is "" for a pass
}

// Load returns the built-in suite, for the name "builtin", or else the tasks in a folder in SpreadsheetBench's layout.
func Load(suite string) ([]Case, error) {
	if suite == "builtin" || suite == "built-in" {
		return builtIn(), nil
	}
	return loadBench(suite)
}

// Options say how cases are run.
type Options struct {
	Protocol    agent.Protocol
	Budget      agent.Budget // of each case
	Transcripts string       // if set, a folder for each case's steps and workbook
	Label       string       // what their names begin with
	OnOutcome   func(Outcome)
}

// Cost is what a model spent.
type Cost struct {
	ModelCalls int     `json:"modelCalls"`
	Tokens     int     `json:"tokens"`
	Seconds    float64 `json:"seconds"`
}

// Outcome is how one case went.
type Outcome struct {
	Case   string       `json:"case"`
	Passed bool         `json:"passed"`
	Why    string       `json:"why,omitempty"`
	Status agent.Status `json:"status"`
	Error  string       `json:"error,omitempty"` // what ended the run, if its status is error
	Cost
}

// Score is how a suite went.
type Score struct {
	Passed int `json:"passed"`
	Cost
	Cases []Outcome `json:"cases"`
}

// Run runs the cases one after another. A run that fails is still graded, since its workbook is what counts.
func Run(ctx context.Context, llm llms.Model, cases []Case, options Options) (score Score, err error) {
	for _, c := range cases {
		o, err := c.run(ctx, llm, options)
		if err != nil {
			return score, err
		}
		if score.Cases = append(score.Cases, o); o.Passed {
			score.Passed++
		}
		score.Cost = Cost{score.ModelCalls + o.ModelCalls, score.Tokens + o.Tokens, score.Seconds + o.Seconds}
		if options.OnOutcome != nil {
			options.OnOutcome(o)
		}
	}
	return score, nil
}

func (c Case) run(ctx context.Context, llm llms.Model, options Options) (Outcome, error) {
	t, end, err := startTrial(ctx, c.file)
	if err != nil {
		return Outcome{}, err
	}
	defer end()
	if c.before != nil {
		if err := c.before(t); err != nil {
			return Outcome{}, err
		}
	}
	began := time.Now()
	result, failure := c.play(t, llm, agent.Task{Text: c.task, Person: person, AutoApply: true, Protocol: options.Protocol, Budget: options.Budget})
	if ctx.Err() != nil || failure != nil && result.Run == "" {
		return Outcome{}, errors.Join(ctx.Err(), failure)
	}
	o := Outcome{Case: c.Name, Status: result.Status, Cost: Cost{result.ModelCalls, result.Tokens, time.Since(began).Seconds()}}
	if o.Why, err = c.grade(t); err != nil {
		return o, err
	}
	if o.Passed = o.Why == ""; failure != nil {
		if o.Error = failure.Error(); !o.Passed && result.ModelCalls == 0 {
			o.Why = o.Error
		}
	}
	return o, keep(t, options, c.Name, result.Run, func(steps []agent.Step) caseTranscript { return caseTranscript{o, steps} })
}

type caseTranscript struct {
	Outcome
	Steps []agent.Step `json:"steps"`
}

func (c Case) play(t *trial, llm llms.Model, task agent.Task) (agent.Result, error) {
	ctx, stop := context.WithCancel(t.ctx)
	defer stop()
	if t.stop = stop; c.during != nil {
		task.OnStep = func(step agent.Step) { c.during(t, step) }
	}
	result, err := agent.Run(ctx, t.room, llm, task)
	if result.Status != agent.Cancelled || t.ctx.Err() != nil {
		return result, err
	}
	task.Resume, task.OnStep = result.Run, nil
	return agent.Run(t.ctx, t.room, llm, task)
}
