package api

import (
	"context"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

type fillRequest struct {
	target
	To  *sheet.Rect      `json:"to,omitempty"` // with the cells to start from, or apart from them; if left out, down as far as the neighbours go
	How workbook.Filling `json:"how" oneof:"series other copies"`
}

func (s *session) fill(ctx context.Context, request fillRequest) (editReply, error) {
	return s.edit(ctx, request.target, func(_ *room.View, book *workbook.Workbook) (plan, error) {
		from, to := request.Range, request.Range
		if request.To != nil {
			to.Rect = *request.To
		} else {
			to.Bottom = max(to.Bottom, book.Region(sheet.Cell{Sheet: from.Sheet, Addr: from.Corner()}).Bottom)
			for cell := range book.Cells(sheet.Range{Sheet: from.Sheet, Rect: sheet.Rows.With(to.Rect, from.Bottom+1, to.Bottom)}) {
				if cell.At.Row > from.Bottom+1 { // what stands further down, such as a total, is left alone
					to.Bottom = cell.At.Row - 1
				}
				break
			}
		}
		if to == from {
			return plan{}, nil
		}
		if !to.Overlaps(from.Rect) { // the lines between the two are hidden, and stay as they are
			changes, _, err := book.Copy(from, to, workbook.PasteAll)
			return planOf(book.SparingFiltered(changes)...), err
		}
		how := request.How
		if isFiltered(book, to) { // a series would count the rows that do not show
			how = workbook.FillCopies
		}
		changes, err := book.Fill(from, to.Rect, how)
		p := planOf(book.SparingFiltered(changes)...)
		if request.How != workbook.FillCopies {
			p.selected = &to
		}
		return p, err
	})
}
