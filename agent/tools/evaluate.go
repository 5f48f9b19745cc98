package tools

import (
	"context"
	"strings"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

var evaluate = define(Tool{
	Name:        "evaluate",
	Description: "Calculate a formula, or see what ops would change. It writes nothing.",
}, func(_ context.Context, s *Session, a struct {
	Formula string `json:"formula,omitempty" jsonschema:"as if on the first sheet, after any ops"`
	Ops     []op   `json:"ops,omitempty"`
},
) (Reply, error) {
	if a.Formula == "" && len(a.Ops) == 0 {
		return Reply{}, sheet.Refuse("bad_arguments", "Give a formula, or ops.")
	}
	view, err := s.view()
	if err != nil {
		return Reply{}, err
	}
	before := view.Workbook()
	changes, err := writesOf(before, a.Ops...)
	if err != nil {
		return Reply{}, err
	}
	after, err := whatIf(before, changes...)
	if err != nil {
		return Reply{}, err
	}
	result := struct {
		status
		Values []sheet.Value `json:"values,omitempty"` // the formula's result, or the first of an array, row by row
		effect
	}{status: succeeded, effect: effectOf(before, after, changes)}
	if a.Formula != "" {
		result.Values, err = valuesOf(after, strings.TrimPrefix(a.Formula, "="))
	}
	return answer(result, "Tried a what-if"), err
})

func whatIf(book *workbook.Workbook, changes ...sheet.Change) (*workbook.Workbook, error) {
	changes, err := workbook.Check(changes...)
	if err != nil {
		return nil, err
	}
	return book.Apply(workbook.Now(), changes...)
}

// valuesOf enters a formula beyond the used cells of the first sheet, where it has room to spill.
func valuesOf(book *workbook.Workbook, formula string) (values []sheet.Value, err error) {
	used, _ := book.Used(book.Sheets()[0].ID)
	at := sheet.Cell{Sheet: used.Sheet, Addr: sheet.Addr{Row: min(used.Bottom+2, sheet.MaxRows-1), Col: min(used.Right+2, sheet.MaxCols-1)}}
	if book, err = whatIf(book, sheet.Fill(at.Range(), sheet.Input{Formula: formula})); err != nil {
		return nil, err
	}
	for c := range book.Cells(sheet.Range{Sheet: at.Sheet, Rect: sheet.Rect{Top: at.Row, Left: at.Col, Bottom: sheet.MaxRows - 1, Right: sheet.MaxCols - 1}}) {
		if values = append(values, c.Value()); len(values) == mostHits {
			break
		}
	}
	return values, nil
}
