package agent

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cellroom/agent/plan"
	"cellroom/engine/room"
	"cellroom/engine/sheet"
)

// tasks returns the entries of each of the planned path's tasks.
func (p *planning) tasks() (tasks [][]entry) {
	for _, e := range p.where(func(e entry) bool { return e.Planned != nil }) {
		if e.Kind == KindTask {
			tasks = append(tasks, nil)
		}
		tasks[len(tasks)-1] = append(tasks[len(tasks)-1], e)
	}
	return tasks
}

// current returns the entries of the task under way.
func (p *planning) current() []entry {
	tasks := p.tasks()
	return tasks[len(tasks)-1]
}

// previous returns the entries of the task before that, or nil.
func (p *planning) previous() []entry {
	tasks := p.tasks()
	if len(tasks) < 2 {
		return nil
	}
	return tasks[len(tasks)-2]
}

// takeUp stores a new message as a task, or goes on with the last one.
func (p *planning) takeUp() error {
	text := strings.TrimSpace(p.task.Text)
	if len(p.entries) > 0 {
		awaitsMessage := p.record.Status == string(Done) || p.record.Status == string(Question)
		goesOn := text == "" || text == p.current()[0].Text && !awaitsMessage
		switch {
		case goesOn && p.entries[len(p.entries)-1].Planned == nil:
			return errForLoop
		case goesOn: // adding a step also stops any other process that is still at work on the run
			return p.note(entry{Step: Step{Kind: KindNotice, Text: "Resumed"}, Planned: &plannedStep{}})
		}
	}
	return p.note(entry{Step: Step{Kind: KindTask, Text: cmp.Or(text, p.record.Task)}, Protocol: Planned, Planned: &plannedStep{Selection: p.task.Selection}})
}

// earlier returns how the previous task ended, or nothing if it did not.
func (p *planning) earlier() plannedStep {
	for _, e := range slices.Backward(p.previous()) {
		if e.Kind == KindAnswer {
			return *e.Planned
		}
	}
	return plannedStep{}
}

// plansOfTask reads the task's message as a choice, as a follow-up, or as requests of its own.
func (p *planning) plansOfTask(ctx context.Context) (plans []plan.Plan, err error) {
	task, earlier := p.current()[0], p.earlier()
	for i, choice := range earlier.Choices {
		if strings.EqualFold(task.Text, choice.Label) || task.Text == strconv.Itoa(i+1) {
			return append([]plan.Plan{choice.Plan}, earlier.Rest...), nil
		}
	}
	edits := slices.DeleteFunc(p.previous(), func(e entry) bool { return e.Kind != KindTool || e.Failed || e.Planned.Plan.Request != earlier.Request })
	followUp := plan.FollowUp{Request: task.Text}
	if earlier.Request != "" {
		followUp, err = p.planner.FollowUp(ctx, plan.Earlier{Request: earlier.Request, Wrote: len(edits) > 0, Question: earlier.Asks}, task.Text)
	}
	if err == nil && followUp.Corrects {
		err = p.withdraw(edits)
	}
	for _, request := range plan.Split(followUp.Request) {
		plans = append(plans, plan.Plan{Request: request, Selection: task.Planned.Selection})
	}
	if len(edits) > 0 && followUp.Request == task.Text && task.Planned.Selection == p.previous()[0].Planned.Selection {
		plans[0].Selection = p.selectionAfter(edits[len(edits)-1], plans[0])
	}
	return plans, err
}

var pointsBack = regexp.MustCompile(`(?i)\b(?:that|it|those|them)\b`)

// selectionAfter returns the cells that a plan has just made if the next one says "that", and otherwise its own selection.
func (p *planning) selectionAfter(done entry, next plan.Plan) sheet.Range {
	view, err := p.room.ViewOf(p.session.Actor)
	if err != nil || done.Planned.Made == "" || !pointsBack.MatchString(next.Request) {
		return next.Selection
	}
	made, err := view.Workbook().Range(done.Planned.Made)
	if err != nil {
		return next.Selection // they have been rejected, with their sheet
	}
	return made
}

// withdraw takes back the edits that a correction replaces. One that is applied, and changed what was there, is the person's to undo.
func (p *planning) withdraw(edits []entry) error {
	waiting, err := p.room.Proposals(p.task.Person)
	if err != nil {
		return err
	}
	applied, err := p.room.AppliedBy(p.record.ID)
	if err != nil {
		return err
	}
	for _, edit := range slices.Backward(edits) {
		id := edit.Planned.Proposal
		switch {
		case slices.ContainsFunc(waiting, func(proposal room.Proposal) bool { return proposal.ID == id }):
			if err := p.room.Reject(room.Decision{Person: p.task.Person, Proposal: id}); err != nil {
				return err
			}
		case len(applied) > edit.Planned.Applied && !edit.Planned.Plan.OnlyAdds():
			return &plan.Question{Text: "The earlier change is already applied. Undo it, and then give the whole request again."}
		}
		p.session.Expects = slices.DeleteFunc(p.session.Expects, func(expected string) bool { return expected == id })
	}
	return nil
}
