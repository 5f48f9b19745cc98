package tools

import (
	"context"
	"slices"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

var evaluate = define(Tool{
	Name:        "evaluate",
	Description: "Calculate a formula, or see what ops would change. It writes nothing.",
	ability:     "try what-ifs",
}, func(ctx context.Context, s *Session, a struct {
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
	changes, err := writesOf(ctx, before, a.Ops...)
	if err != nil {
		return Reply{}, err
	}
	after, err := whatIf(ctx, before, changes...)
	if err != nil {
		return Reply{}, err
	}
	result := struct {
		status
		Values []sheet.Value `json:"values,omitempty"` // the formula's result, or the first of an array, row by row
		effect
	}{status: succeeded, effect: effectOf(before, after, changes)}
	if a.Formula != "" {
		result.Values, err = valuesOf(after, a.Formula)
	}
	return answer(result, "Tried a what-if"), err
})

func whatIf(ctx context.Context, book *workbook.Workbook, changes ...sheet.Change) (*workbook.Workbook, error) {
	changes, err := workbook.Check(changes...)
	if err != nil {
		return nil, err
	}
	editor := book.Edit()
	for _, change := range changes {
		if err := editor.Apply(change); err != nil {
			return nil, err
		}
	}
	return editor.FinishContext(ctx, workbook.Now())
}

// valuesOf calculates a formula on the first sheet.
func valuesOf(book *workbook.Workbook, formula string) ([]sheet.Value, error) {
	rows, err := book.Spill(sheet.Cell{Sheet: book.Sheets()[0].ID}, formula)
	values := slices.Concat(rows[:min(len(rows), mostHits)]...)
	return values[:min(len(values), mostHits)], err
}
