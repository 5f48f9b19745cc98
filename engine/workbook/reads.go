package workbook

import (
	"slices"
	"strings"

	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// MayRead reports whether a formula, written for a cell, refers to a sheet, through names and tables too,
// or could choose to with INDIRECT.
func (w *Workbook) MayRead(at sheet.Cell, text string, id sheet.ID) bool {
	f, err := formula.Parse(text, at.Addr, sheet.Dynamic)
	if err != nil {
		return false
	}
	for node := range formula.Walk(f.Root()) {
		if call, ok := node.(*formula.Call); ok && strings.EqualFold(call.Name, "INDIRECT") {
			return true
		}
	}
	return slices.ContainsFunc(w.engine.Reads(f, at), func(r sheet.Range) bool { return r.Sheet == id })
}
