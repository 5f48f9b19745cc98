package tools

import (
	"context"
	"slices"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// calculated returns a write with results in place of its formulas, calculated against the cells as they are.
func calculated(ctx context.Context, book *workbook.Workbook, w sheet.Write) (sheet.Write, error) {
	corner, formula := sheet.Cell{Sheet: w.Range.Sheet, Addr: w.Range.Corner()}, w.Inputs[0].Formula
	var values []sheet.Value
	switch {
	case len(w.Inputs) > 1:
		for at := range w.Range.Addrs() {
			input := w.Inputs[len(values)]
			if input.Formula != "" {
				rows, err := book.Spill(sheet.Cell{Sheet: corner.Sheet, Addr: at}, input.Formula)
				if err != nil {
					return w, err
				}
				input.Value = rows[0][0]
			}
			values = append(values, input.Value)
		}
	case formula == "":
		return w, nil
	case w.Range.Size() == 1: // an array takes the room that it needs
		rows, err := book.Spill(corner, formula)
		if err != nil {
			return w, err
		}
		values, w.Range.Bottom, w.Range.Right = slices.Concat(rows...), corner.Row+len(rows)-1, corner.Col+len(rows[0])-1
	default:
		if w.Range.Rows() == sheet.MaxRows {
			w.Range = usedRows(book, belowHeader(w.Range, formula))
		}
		if values = wholeArray(book, w); values != nil {
			break
		}
		results, err := book.Results(w.Range, formula)
		if err != nil {
			return w, err
		}
		for _, v := range results {
			if err := ctx.Err(); err != nil {
				return w, err
			}
			values = append(values, v)
		}
	}
	return constants(book, w.Range, values)
}

// constants refuses an error in place of data: with no formula behind it, nothing could bring the data back.
func constants(book *workbook.Workbook, r sheet.Range, values []sheet.Value) (sheet.Write, error) {
	w := sheet.Write{Range: r, Inputs: make([]sheet.Input, 0, len(values))}
	for at := range r.Addrs() {
		v, old := values[len(w.Inputs)], book.Cell(sheet.Cell{Sheet: r.Sheet, Addr: at})
		if v.Kind() == sheet.KindError && !old.IsEmpty() && old.Value().Kind() != sheet.KindError {
			return w, sheet.Refuse("error_value", "%s would be replaced by %s. Wrap the formula in IFERROR, to keep what it cannot handle.", line(book, old), v)
		}
		if v == sheet.Text("") {
			v = sheet.Value{}
		}
		w.Inputs = append(w.Inputs, sheet.Input{Value: v})
	}
	return w, nil
}

// doubtsBehindValues returns the cells in doubt that the formulas of valid ops read, where only their results are written.
func doubtsBehindValues(book *workbook.Workbook, ops []op) []workbook.Cell {
	var read []sheet.Range
	for _, o := range ops {
		if !o.AsValues {
			continue
		}
		r, _ := book.Range(o.Cell)
		w, _, _ := o.Value.writeTo(book, r)
		sources, _ := book.Sources(w)
		read = append(read, sources...)
	}
	return book.InDoubt(read...)
}
