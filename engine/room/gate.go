package room

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cellroom/engine/internal/follow"
	"cellroom/engine/room/internal/store"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// patience is how often slow work is done again outside the write lock, before it is done inside.
const patience = 2

var errOvertaken = errors.New("a commit that matters came in during the what-if")

// Submit puts an edit through the gate. If it returns no error, the edit is on the disk: applied, or waiting as a
// proposal or a draft. Otherwise nothing was written, and the error is a *Conflict, a *Locked, a *sheet.Refusal or a fault.
func (r *Room) Submit(edit Edit) (Receipt, error) {
	return r.SubmitContext(context.Background(), edit)
}

// SubmitContext is Submit for an edit that may be given up. It calculates first, and writes nothing if ctx ends before that is done.
func (r *Room) SubmitContext(ctx context.Context, edit Edit) (Receipt, error) {
	var err error
	if edit.Changes, err = check(edit); err != nil {
		return Receipt{}, err
	}
	for attempt := 0; ; attempt++ {
		s, err := r.now()
		if err != nil {
			return Receipt{}, err
		}
		// The slow work comes before the write lock. A refusal is found again inside, where it counts.
		p := passage{Edit: edit, entered: true, mayRetry: attempt < patience}
		if _ = p.rehearse(ctx, s); ctx.Err() != nil {
			return Receipt{}, ctx.Err()
		}

		var receipt Receipt
		err = r.write(func(t *txn) (err error) {
			receipt, err = t.once(edit.Request, func() (Receipt, error) { return t.admit(&p) })
			return err
		})
		if receipt.after != nil {
			receipt.Changes = p.Changes
		}
		if !errors.Is(err, errOvertaken) {
			return receipt, r.noteConflict(edit.Actor, err)
		}
	}
}

func check(edit Edit) ([]sheet.Change, error) {
	switch {
	case edit.Actor.Name == "":
		return nil, sheet.Refuse("no_actor", "An edit needs the name of whoever makes it.")
	case len(edit.Changes) == 0:
		return nil, sheet.Refuse("no_changes", "There is nothing to change.")
	case edit.Base < Latest || edit.Base == Latest && edit.Actor.Agent && edit.Actor.Run == "":
		return nil, sheet.Refuse("base_version_required", "Read the cells first, and give the revision of that read as baseVersion.")
	}
	if err := cmp.Or(checkNotes(edit.Changes), checkResults(edit)); err != nil {
		return nil, err
	}
	return workbook.Check(edit.Changes...)
}

// passage is an edit in the gate.
type passage struct {
	Edit
	approver string          // the person who accepts it, if it comes from review
	accepted *store.Proposal // the proposal that it comes from
	unseen   *store.Proposal // the same, unless the person has looked at what was edited under it
	undoes   int
	entered  bool // a person or an agent made it, and it is no undo and no copy of a file
	restores bool // its results come from another room as they are, with the values that their cells hold
	joined   bool // it is one step with the commit before it
	waited   bool // it has followed its cells since Base, so that only edits can conflict with it

	mayRetry bool
	builtOn  []string
	trial    *trial // the what-if, as the author sees the room
	risk     Cause  // why the what-if calls for review, whatever the switch says
}

// admit is the gate. Every change to a room's contents comes through here.
func (t *txn) admit(p *passage) (Receipt, error) {
	t.changes = true

	// 1. Valid?
	if p.Base > t.view.Revision {
		return Receipt{}, sheet.Refuse("unknown_version", "The room is at revision %d, so %d cannot have been read. Read the cells again.", t.view.Revision, p.Base)
	}
	if err := cmp.Or(t.checkExpected(p.Expects), t.checkSheetNames(p)); err != nil {
		return Receipt{}, err
	}
	if err := t.revalidate(p); err != nil {
		return Receipt{}, err
	}
	if err := t.judge(p); err != nil {
		return Receipt{}, err
	}
	seen := p.trial.from
	builtOn := dependencies(seen, p.Changes)
	p.builtOn = idsOf(builtOn)
	reach := footprintOf(t.view.tabs, changesOf(builtOn), p.Changes)
	stale, err := t.staleness(p, reach)
	if err != nil {
		return Receipt{}, err
	}

	// 2. Locked by someone else?
	lock, locked := t.lockOn(reach.targets(), p.Actor, Actor{Name: p.approver})
	byCell := !p.NoDraft && !p.Confidential && !isStructural(p.Changes) && len(builtOn) == 0 && stale.unaddressed == ""
	if byCell && (locked || p.AsDraft) {
		return t.draft(p, lock, stale.ranges)
	}
	if locked {
		return Receipt{}, t.locked(lock)
	}

	// 3. Stale?
	if stale.actual > 0 {
		return Receipt{}, stale.conflict(t.view)
	}

	// 4. Needs review?
	cause, err := t.reviewCause(p, reach, len(builtOn) > 0)
	if err != nil {
		return Receipt{}, err
	}
	if cause != "" {
		return t.propose(p, store.Proposal{Cause: string(cause), BuiltOn: p.builtOn})
	}

	// 5. Commit.
	return t.commit(p)
}

// validate tries the edit on the room as its author sees it.
func (p *passage) validate(s state) error { return p.rehearse(context.Background(), s) }

// rehearse is validate for as long as ctx lasts. Where nothing can end it, calculating is left to whoever first looks.
func (p *passage) rehearse(ctx context.Context, s state) error {
	seen := s.view
	if !p.waited {
		seen = s.viewOf(p.Actor)
	}
	trial, err := seen.try(p.Changes, workbook.Now(), p.entered)
	if err == nil && ctx.Done() != nil {
		err = trial.calculate(ctx)
	}
	if err == nil && p.Actor.Agent {
		p.risk, err = preflight(trial, p.ReplaceFormula)
	}
	if err == nil {
		p.trial = trial
	}
	return err
}

// revalidate keeps the what-if done before the write lock, unless something that matters to it has happened since.
func (t *txn) revalidate(p *passage) error {
	if p.trial == nil {
		return p.validate(t.state)
	}
	seen := p.trial.from
	own := slices.DeleteFunc(t.pendingOf(p.Actor), func(q store.Proposal) bool { return q.Held != "" })
	if !slices.Equal(idsOf(own), idsOf(seen.pending)) {
		return p.validate(t.state)
	}
	if seen.Revision == t.view.Revision {
		return nil
	}
	if !p.Actor.Agent {
		return p.validate(t.state)
	}
	for commit, err := range t.CommitsAfter(seen.Revision) {
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(commit.Changes(), mattersToWhatIf) {
			continue
		}
		if p.mayRetry {
			return errOvertaken
		}
		return p.validate(t.state)
	}
	return nil
}

// mattersToWhatIf reports whether a change could make another one circular, break it, or put a formula in its way.
func mattersToWhatIf(change sheet.Change) bool {
	switch c := change.(type) {
	case sheet.Write:
		return slices.ContainsFunc(c.Inputs, func(input sheet.Input) bool { return input.Formula != "" })
	case sheet.Format, sheet.Draw, sheet.Note:
		return false
	}
	return true
}

// commit appends the edit to the log, and has everything that waits follow it.
func (t *txn) commit(p *passage) (Receipt, error) {
	if err := t.supersede(p); err != nil {
		return Receipt{}, err
	}
	before, kept := t.view, p.trial
	if kept.from != before {
		var err error
		if kept, err = before.try(p.Changes, p.trial.view.moment, p.entered); err != nil {
			return Receipt{}, err
		}
	}
	at := kept.view.moment
	commit := store.Commit{
		Entry: store.Entry{
			Revision: kept.view.Revision, Time: at.Clock, Actor: p.Actor, Approver: p.approver, Reason: p.Reason,
			Summary: describe(before.tabs, p.Changes), Undoes: p.undoes, Joined: p.joined,
		},
		Seed: int64(at.Seed), Records: kept.records,
	}
	if isStructural(p.Changes) {
		commit.Tabs = before.tabs
	}
	if err := t.Append(commit); err != nil {
		return Receipt{}, err
	}
	if err := t.staySaved(p, before.Revision); err != nil {
		return Receipt{}, err
	}
	t.view = kept.view
	t.debt += replayCost(p.Changes)
	if err := t.followLocks(p.Actor, follow.StepsOf(before.tabs, p.Changes...)); err != nil {
		return Receipt{}, err
	}
	return Receipt{Outcome: Applied, Revision: t.view.Revision, before: before, after: t.view}, t.followProposals(commit, p.accepted)
}

// once has admit answer a request the first time, and repeats that answer ever after.
func (t *txn) once(request string, admit func() (Receipt, error)) (Receipt, error) {
	if request == "" {
		return admit()
	}
	answer, repeated, err := t.Answer(request)
	if err != nil {
		return Receipt{}, err
	}
	if repeated {
		return Receipt{Outcome: Outcome(answer.Outcome), Revision: answer.Revision, Proposal: answer.Proposal}, nil
	}
	receipt, err := admit()
	if err != nil {
		return receipt, err
	}
	return receipt, t.SetAnswer(request, store.Answer{Outcome: string(receipt.Outcome), Revision: receipt.Revision, Proposal: receipt.Proposal})
}

// noteConflict logs a conflict, which its own transaction could not, and returns err.
func (r *Room) noteConflict(actor Actor, err error) error {
	if conflict, ok := errors.AsType[*Conflict](err); ok {
		_ = r.write(func(t *txn) error { return t.log(actor, "conflict", conflict.what) }) // the conflict is the news
	}
	return err
}
