package api

import (
	"context"
	"slices"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

type copyReply struct {
	Clip     workbook.Clip `json:"clip"`
	Revision int           `json:"revision"`
	Partial  bool          `json:"partial"` // there are too many cells for other programs, and the clip holds only their address
}

func (s *session) copyCells(_ context.Context, area sheet.Range) (copyReply, error) {
	view, err := s.room.View()
	if err != nil {
		return copyReply{}, err
	}
	if !area.Valid() {
		return copyReply{}, offSheet()
	}
	clip, whole := view.Workbook().Clip(area)
	if !whole {
		clip.Text = view.Workbook().Address(area)
	}
	return copyReply{clip, view.Revision, !whole}, nil
}

// pasteRequest brings either cells that were copied in this room, or another program's clip.
type pasteRequest struct {
	target
	What workbook.Paste `json:"what" oneof:"all values formats"`
	From *target        `json:"from,omitempty"` // with the revision at which it was copied
	Cut  bool           `json:"cut,omitempty"`
	Clip workbook.Clip  `json:"clip,omitzero"`
}

func (s *session) paste(ctx context.Context, request pasteRequest) (editReply, error) {
	return s.edit(ctx, request.target, func(view *room.View, book *workbook.Workbook) (p plan, err error) {
		from, to, rows := request.From, request.Range, 0
		switch {
		case from == nil:
			p.changes, to, err = book.Paste(request.Clip, to, request.What)
			rows = to.Rows()
			if to == request.Range && len(p.changes) > 0 && isFill(p.changes[0], to) {
				rows = 1
			}
		case !from.Range.Valid():
			return p, offSheet()
		case view.Version(from.Range) > from.Base:
			return p, sheet.Refuse("stale_copy", "%s has changed or moved since it was copied, so nothing was pasted. Copy it again.", book.Address(from.Range))
		case request.Cut:
			move := sheet.Move{From: from.Range, To: sheet.Cell{Sheet: to.Sheet, Addr: to.Corner()}, Stretches: true}
			if to, rows = move.Target(), from.Range.Rows(); isFiltered(book, from.Range) {
				return p, sheet.Refuse("filtered", "A filter hides some of the rows that were cut. Clear it first, or copy them instead.")
			} else if to != from.Range {
				p.changes = []sheet.Change{move}
			}
		default:
			p.changes, to, err = copyUnfiltered(book, from.Range, to, request.What)
			rows = from.Range.Rows()
		}
		if err == nil && rows > 1 && isFiltered(book, to) {
			err = sheet.Refuse("filtered", "A filter hides some of the rows of %s, and the paste would overwrite them unseen. Clear the filter first.", to.Rect)
		}
		return plan{changes: book.SparingFiltered(p.changes), selected: &to}, err
	})
}

func isFill(change sheet.Change, r sheet.Range) bool {
	write, ok := change.(sheet.Write)
	return ok && write.Range == r && len(write.Inputs) == 1
}

func isFiltered(book *workbook.Workbook, r sheet.Range) bool {
	return !slices.Equal(book.Unfiltered(r), []sheet.Range{r})
}

// copyUnfiltered is Copy for the rows that no filter hides, which close up where they land.
func copyUnfiltered(book *workbook.Workbook, from, to sheet.Range, what workbook.Paste) (changes []sheet.Change, covered sheet.Range, err error) {
	if !isFiltered(book, from) {
		return book.Copy(from, to, what)
	}
	covered = sheet.Cell{Sheet: to.Sheet, Addr: to.Corner()}.Range()
	next := covered
	for _, part := range book.Unfiltered(from) {
		copied, area, err := book.Copy(part, next, what)
		if err != nil {
			return nil, to, err
		}
		for _, change := range copied {
			if _, isLayout := change.(sheet.Arrange); !isLayout { // each would take the one before back
				changes = append(changes, change)
			}
		}
		covered.Rect, next.Rect = covered.Union(area.Rect), next.Offset(area.Rows(), 0)
	}
	return changes, covered, nil
}
