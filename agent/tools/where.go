package tools

import (
	"context"
	"regexp"
	"slices"

	"cellroom/agent/internal/rowwise"
	"cellroom/engine/sheet"
	"cellroom/engine/structure"
	"cellroom/engine/workbook"
)

var (
	firstRow  = regexp.MustCompile(`(?i)\b[A-Z]{1,3}1\b`)
	secondRow = regexp.MustCompile(`(?i)\b[A-Z]{1,3}2\b`)
)

// usedRows returns r without the rows below all that its sheet holds.
func usedRows(book *workbook.Workbook, r sheet.Range) sheet.Range {
	used, _ := book.Used(r.Sheet)
	r.Bottom = max(min(r.Bottom, used.Bottom), r.Top)
	return r
}

// belowHeader returns the part of whole columns that a formula is meant for. Models write it for row 1 or, with the
// header in mind, for row 2; taking one for the other would act on the wrong rows.
func belowHeader(r sheet.Range, formula string) sheet.Range {
	if r.Rows() == sheet.MaxRows && secondRow.MatchString(formula) && !firstRow.MatchString(formula) {
		r.Top++
	}
	return r
}

// rowsWhere returns the rows of r in which a formula is true. The header of whole columns is never among them.
func rowsWhere(ctx context.Context, book *workbook.Workbook, r sheet.Range, formula string) ([]int, error) {
	rows, err := rowwise.Where(ctx, book, usedRows(book, belowHeader(r, formula)), formula)
	if r.Rows() == sheet.MaxRows {
		first, _ := slices.BinarySearch(rows, structure.HeaderRows(book, r))
		rows = rows[first:]
	}
	return rows, err
}

// runsOf returns the parts of r that these rows, given in order, take.
func runsOf(r sheet.Range, rows []int) (runs []sheet.Range) {
	for _, row := range rows {
		if n := len(runs) - 1; n >= 0 && runs[n].Bottom == row-1 {
			runs[n].Bottom = row
		} else {
			runs = append(runs, sheet.Range{Sheet: r.Sheet, Rect: sheet.Rows.With(r.Rect, row, row)})
		}
	}
	return runs
}
