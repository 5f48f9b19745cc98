package api

import (
	"context"
	"errors"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

func (s *session) layout(_ context.Context, request layoutRequest) (layoutReply, error) {
	book, err := s.workbook()
	if err != nil {
		return layoutReply{}, err
	}
	on, _ := book.Sheet(request.Sheet) // one just deleted is empty, until the page hears of it
	reply := layoutReply{Layout: on.Layout}
	if used, ok := book.Used(request.Sheet); ok {
		reply.Last = sheet.Addr{Row: used.Bottom, Col: used.Right}
	}
	return reply, nil
}

func (s *session) tile(_ context.Context, area sheet.Range) (tile, error) {
	if !area.Valid() || area.Size() > largestTile {
		return tile{}, sheet.Refuse("bad_range", "A tile must lie on the sheet and hold at most %d cells.", largestTile)
	}
	seen, err := s.sight()
	if err != nil {
		return tile{}, err
	}
	proposed, err := s.proposedIn(seen, area)
	cut := cutTile(seen.Workbook(), area, proposed)
	cut.Revision = seen.Revision
	return cut, err
}

// proposedIn returns the cells of area that wait in review, as they would be. Drafts do not show: locked cells stay readable.
func (s *session) proposedIn(seen sight, area sheet.Range) (map[sheet.Addr]workbook.Cell, error) {
	cells := map[sheet.Addr]workbook.Cell{}
	for _, proposal := range seen.proposals {
		for _, r := range proposal.Ranges {
			if !proposal.InPlace || proposal.Cause == room.CauseLocked || !r.Meets(area) {
				continue
			}
			view, err := s.proposed.get(seen.stamp(), func() (*room.View, error) { return s.room.Proposed(s.person) })
			if err != nil {
				return nil, err
			}
			shared, _ := r.Intersect(area.Rect)
			for at := range shared.Addrs() {
				cells[at] = view.Workbook().Cell(sheet.Cell{Sheet: area.Sheet, Addr: at})
			}
		}
	}
	return cells, nil
}

func (s *session) selectRange(_ context.Context, area sheet.Range) (totals, error) {
	if !area.Valid() {
		return totals{}, offSheet()
	}
	s.selection.Store(&area)
	book, err := s.workbook()
	if err != nil {
		return totals{}, err
	}
	return totalsOf(book, area), nil
}

func offSheet() error { return sheet.Refuse("bad_range", "That range does not lie on the sheet.") }

func (s *session) locate(_ context.Context, request locateRequest) (sheet.Range, error) {
	book, err := s.workbook()
	switch step := request.Step; {
	case err != nil:
		return sheet.Range{}, err
	case !request.From.Valid():
		return sheet.Range{}, offSheet()
	case step != sheet.Addr{}:
		return edge(book, request.From, step).Range(), nil
	}
	found, err := rangeNamed(book, request.From.Sheet, request.Name)
	if on, _ := book.Sheet(found.Sheet); on.Hidden && found.Sheet != request.From.Sheet {
		return found, sheet.Refuse("hidden_sheet", "%s is on a hidden sheet.", book.Address(found))
	}
	return found, err
}

func (s *session) write(_ context.Context, request writeRequest) (writeReply, error) {
	if !request.Range.Valid() {
		return writeReply{}, offSheet()
	}
	book, err := s.workbook()
	if err != nil {
		return writeReply{}, err
	}
	receipt, err := s.room.Submit(room.Edit{Actor: s.actor(), Changes: book.Typed(request.Range, request.Input), Base: request.Base})
	if conflict, ok := errors.AsType[*room.Conflict](err); ok {
		return s.explain(conflict, request.Range)
	}
	return writeReply{Outcome: string(receipt.Outcome), Revision: receipt.Revision, Actor: receipt.Lock.Holder.Name}, err
}

// explain says what stands in the first cell of a conflict, and who put it there.
func (s *session) explain(conflict *room.Conflict, target sheet.Range) (writeReply, error) {
	if len(conflict.Ranges) > 0 {
		target = conflict.Ranges[0]
	}
	first := sheet.Cell{Sheet: target.Sheet, Addr: target.Corner()}
	reply := writeReply{Outcome: "conflict", Revision: conflict.View.Revision, Current: conflict.View.Workbook().Cell(first).Typed()}
	edits, err := s.room.CellHistory(first, 1)
	if len(edits) > 0 && edits[0].Revision == conflict.View.Version(first.Range()) {
		reply.Actor = edits[0].Actor.Name
	}
	return reply, err
}

func (s *session) undo(_ context.Context, request undoRequest) (undoReply, error) {
	var (
		undone room.Undone
		err    error
	)
	switch {
	case request.Run != "":
		undone, err = s.room.UndoRun(s.person, request.Run)
	case request.Redo:
		undone, err = s.room.Redo(s.person)
	default:
		undone, err = s.room.Undo(s.person)
	}
	return undoReply{Revision: undone.Revision, Changed: undone.Ranges, Skipped: undone.Skipped}, err
}

func (s *session) unlock(_ context.Context, request unlockRequest) (nothing, error) {
	_, err := s.room.Break(s.person, request.Lock)
	return nothing{}, err
}
