package workbook

import "cellroom/engine/sheet"

// Precedents returns the ranges that a cell's formula refers to, through names and tables too.
func (w *Workbook) Precedents(at sheet.Cell) []sheet.Range { return w.engine.Precedents(at) }

// Dependents returns the formulas that refer directly to any cell of r.
func (w *Workbook) Dependents(r sheet.Range) []sheet.Range { return w.engine.Dependents(r) }
