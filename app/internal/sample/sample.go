// Package sample builds the workbook that a newcomer tries first: the five-year plan of an invented
// coffee roaster, with a few planted mistakes for the audit to find.
package sample

import (
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// FileName is what the sample is saved as.
const FileName = "Sample plan.xlsx"

const (
	planSheet sheet.ID = 1 + iota
	assumptionsSheet
	vendorsSheet
)

// mistakes are of the kinds that real models collect: a figure pasted over a formula, and a reference that slipped.
var mistakes = []struct {
	sheet       sheet.ID
	cell, typed string
}{
	{planSheet, "D12", "512000"},
	{planSheet, "E18", "=D8*Assumptions!E17"},
	{vendorsSheet, "G11", "41800"},
}

// Workbook returns the sample.
func Workbook() (*workbook.Workbook, error) {
	b := correct()
	for _, mistake := range mistakes {
		b.sheet = mistake.sheet
		b.enter(mistake.cell, mistake.typed)
	}
	return b.finish()
}

func correct() *builder {
	b := &builder{blank: workbook.New("Plan")}
	b.add(sheet.AddSheet{Sheet: assumptionsSheet, Name: "Assumptions", Index: 1})
	b.add(sheet.AddSheet{Sheet: vendorsSheet, Name: "Vendors", Index: 2})
	assumptions(b)
	plan(b)
	vendors(b)
	return b
}
