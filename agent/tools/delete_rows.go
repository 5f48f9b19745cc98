package tools

import (
	"context"
	"fmt"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

const removeDuplicates = "remove_duplicates"

// deleteRows carries out the actions of change_structure that pick their own rows.
func (s *Session) deleteRows(ctx context.Context, view *room.View, a structuring) (Reply, error) {
	book := view.Workbook()
	r, err := book.Range(a.Range)
	if err != nil {
		return Reply{}, err
	}
	var (
		rows []int
		why  = "where " + shorten(a.Where)
	)
	switch {
	case a.Action == "delete_rows":
		rows, err = rowsWhere(ctx, book, r, a.Where)
	case a.Where != "":
		err = sheet.Refuse("bad_arguments", "where goes only with delete_rows.")
	default:
		why = "that repeat earlier ones"
		rows, err = duplicatesIn(ctx, book, usedRows(book, r), a)
	}
	if err != nil {
		return Reply{}, err
	}
	changes, err := book.DeleteRows(r.Sheet, rows)
	if err != nil {
		return Reply{}, err
	}
	held, ok := within(book, r)
	if !ok {
		held = r
	}
	a.outcome = fmt.Sprintf("deleted the rows of %s %s, %d in all", book.Address(held), why, len(rows))
	return s.submit(ctx, view, a.writing, room.Edit{Changes: changes})
}

// duplicatesIn refuses if a repeated row holds anything beside r, which would go with it unasked.
func duplicatesIn(ctx context.Context, book *workbook.Workbook, r sheet.Range, a structuring) ([]int, error) {
	keys, r, err := a.keysIn(ctx, book, r)
	if err != nil {
		return nil, err
	}
	if used, _ := within(book, r); len(keys) == 0 {
		for col := r.Left; col <= used.Right; col++ {
			keys = append(keys, workbook.SortKey{Col: col})
		}
	}
	rows := book.Duplicates(r, keys...)
	for _, run := range runsOf(sheet.Range{Sheet: r.Sheet, Rect: sheet.Everything()}, rows) {
		for _, beside := range run.Without(r.Rect) {
			for c := range book.Cells(sheet.Range{Sheet: r.Sheet, Rect: beside}) {
				return nil, sheet.Refuse("cells_beside", "Whole rows are deleted, and %s lies beside the range. Take its column into the range and name the keys, "+
					"or write the distinct rows over the range with query_table.", book.Address(c.At.Range()))
			}
		}
	}
	return rows, nil
}
