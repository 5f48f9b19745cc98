package api

import (
	"context"
	"time"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// target is the part of a request that says what a command of the grid works on.
type target struct {
	Range sheet.Range `json:"range"`
	Base  int         `json:"base"` // the revision that the person was looking at
}

type editReply struct {
	Outcome  string       `json:"outcome" oneof:"applied drafted unchanged"`
	Revision int          `json:"revision"`
	Actor    string       `json:"actor,omitempty"`  // who holds the lock that a draft waits for
	Select   *sheet.Range `json:"select,omitempty"` // what to select afterwards
	Note     string       `json:"note,omitempty"`   // what was done that does not show at a glance
}

// plan is what a command comes to.
type plan struct {
	changes  []sheet.Change
	selected *sheet.Range
	note     string
}

func planOf(changes ...sheet.Change) plan { return plan{changes: changes} }

// edit puts a command through the gate as one change set, so that one Undo takes it back.
func (s *session) edit(ctx context.Context, on target, prepare func(*room.View, *workbook.Workbook) (plan, error)) (editReply, error) {
	view, err := s.room.View()
	if err != nil {
		return editReply{}, err
	}
	if _, exists := view.Workbook().Sheet(on.Range.Sheet); !exists || !on.Range.Valid() {
		return editReply{}, offSheet()
	}
	p, err := prepare(view, view.Workbook())
	if err != nil || len(p.changes) == 0 {
		return editReply{Outcome: "unchanged", Revision: view.Revision, Select: p.selected, Note: p.note}, err
	}
	receipt, err := s.submit(ctx, room.Edit{Changes: p.changes, Base: max(on.Base, 0)})
	return editReply{string(receipt.Outcome), receipt.Revision, receipt.Lock.Holder.Name, p.selected, p.note}, err
}

const (
	quickEdit = 400 * time.Millisecond // how long an edit may take before the page offers to stop it
	lastEdit  = 10 * time.Second       // how long one may go on once its person has left the room
)

// submit puts the person's changes through the gate. The host's Stop gives them up, and a page that closes does not.
func (s *session) submit(ctx context.Context, edit room.Edit) (receipt room.Receipt, err error) {
	if err := s.checkFormulas(edit.Changes); err != nil {
		return receipt, err
	}
	edit.Actor = s.actor()
	title := "Calculating"
	if s.role != roleHost {
		title += " an edit by " + s.person
	}
	ctx, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(s.lifetime, func() { time.AfterFunc(lastEdit, giveUp) })()
	err = s.server.trackAfter(ctx, quickEdit, title, func(ctx context.Context) (err error) {
		receipt, err = s.room.SubmitContext(ctx, edit)
		return err
	})
	return receipt, err
}

func unknownCommand(name string) error {
	return sheet.Refuse("bad_request", "%q is not one of the grid's commands.", name)
}

// arranged returns the change that gives a sheet the layout which edit makes of its own.
func arranged(book *workbook.Workbook, id sheet.ID, edit func(*sheet.Layout)) sheet.Arrange {
	on, _ := book.Sheet(id)
	edit(&on.Layout)
	return sheet.Arrange{Sheet: id, Layout: on.Layout, Tables: on.Tables}
}
