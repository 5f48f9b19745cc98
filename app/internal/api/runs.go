package api

import (
	"encoding/json"
	"fmt"
	"slices"

	"cellroom/agent"
	"cellroom/engine/room"
)

const (
	mostRuns     = 10
	historyDepth = 1000 // runs from before this many commits are not shown, since their outcome would be incomplete
	longestStep  = 2000 // characters of a call's arguments, and of its reply
)

// runStates returns the latest runs, oldest first. Their outcomes are as the room has them now:
// accepting a proposal, or undoing a commit, changes them.
func (s *session) runStates(seen sight, members []room.Member) (states list[runState], err error) {
	runs, err := s.room.Runs(s.person, mostRuns)
	if len(runs) == 0 || err != nil {
		return nil, err
	}
	standing, err := s.standing.get(seen.Revision, s.standingCommits)
	if err != nil {
		return nil, err
	}
	for _, run := range slices.Backward(runs) {
		if seen.Revision-run.Began > historyDepth {
			continue
		}
		state := runState{ID: run.ID, Task: run.Task, Status: run.Status, Applied: standing[run.ID]}
		own, isOwn := s.runs.get(run.ID)
		present := slices.ContainsFunc(members, func(m room.Member) bool { return m.Run == run.ID })
		switch {
		case own.cancel != nil:
			state.Status = "running"
		case run.Status == "" && present && !isOwn:
			state.Status = "elsewhere"
		case run.Status == "":
			state.Status = "interrupted"
		}
		if state.Tokens, state.Seconds = own.tokens, own.took.Seconds(); own.err != nil {
			state.Problem = own.err.Error()
		}
		for _, proposal := range seen.proposals {
			if proposal.Actor.Run == run.ID {
				state.Pending = append(state.Pending, proposal.Cells...)
			}
		}
		if state.Steps, err = s.steps(run.ID); err != nil {
			return nil, err
		}
		states = append(states, state)
	}
	return states, nil
}

// standingCommits returns, for each run, a line for each of its commits that has not been undone.
func (s *session) standingCommits() (map[string][]string, error) {
	history, err := s.room.History(historyDepth)
	standing, undone := map[string][]string{}, map[int]bool{}
	for _, entry := range history {
		switch {
		case undone[entry.Revision]:
		case entry.Undoes != 0:
			undone[entry.Undoes] = true
		case entry.Actor.Run != "":
			standing[entry.Actor.Run] = slices.Insert(standing[entry.Actor.Run], 0, entry.Summary)
		}
	}
	return standing, err
}

func (s *session) steps(run string) (steps list[runStep], err error) {
	records, err := s.room.Steps(s.person, run)
	for _, record := range records {
		var step agent.Step
		if err := json.Unmarshal(record, &step); err != nil {
			return nil, fmt.Errorf("reading a step of run %s: %w", run, err)
		}
		shown := runStep{Text: step.Text, Summary: step.Summary, Failed: step.Failed}
		if step.Tool != "" {
			shown.Detail = fmt.Sprintf("%s %.*s\n\n%.*s", step.Tool, longestStep, step.Arguments, longestStep, step.Reply)
		}
		steps = append(steps, shown)
	}
	return steps, err
}
