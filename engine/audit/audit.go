// Package audit finds likely mistakes in a workbook, and their repairs. It uses no model and changes nothing.
//
// A rule is one file. Precision comes first: a rule must know ordinary modelling when it sees it.
package audit

import (
	"cmp"
	"slices"
	"sync"

	"cellroom/engine/internal/calc"
	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// Finding is one suspected mistake.
type Finding struct {
	Kind       Kind
	Confidence Confidence
	Cells      []sheet.Range // the suspects alone
	Detail     string        // a plain explanation
	Fix        []sheet.Write // one write a cell, or none when the neighbours do not agree on a repair
}

// IsCertain reports whether the finding has a fix that may be applied unseen.
func (f Finding) IsCertain() bool { return f.Confidence == High && len(f.Fix) > 0 }

// Repair returns the fix as a change set.
func (f Finding) Repair() []sheet.Change {
	changes := make([]sheet.Change, len(f.Fix))
	for i, write := range f.Fix {
		changes[i] = write
	}
	return changes
}

// Kind names the rule that made a finding.
type Kind string

// The kinds of finding.
const (
	HardcodedInRun  Kind = "hardcoded_in_formula_run"
	OddFormulaInRun Kind = "odd_formula_in_run"
)

// Confidence says how sure a finding is.
type Confidence string

// The levels of confidence.
const (
	High   Confidence = "high"   // its fix may be applied unseen
	Medium Confidence = "medium" // a person should look
	Low    Confidence = "low"    // a smell, and often meant
)

func (c Confidence) rank() int { return slices.Index([]Confidence{Low, Medium, High}, c) }

var rules = []func(*inspection) []Finding{hardcodedInRun, oddFormulaInRun}

// Run returns every finding, the surest first and otherwise in reading order.
func Run(wb *workbook.Workbook) []Finding {
	var findings []Finding
	for _, s := range wb.Engine().Book().Sheets {
		in := inspect(wb.Engine(), s)
		var found []Finding
		for _, rule := range rules {
			found = append(found, rule(in)...)
		}
		slices.SortStableFunc(found, func(a, b Finding) int { return readingOrder(a.Cells[0].Corner(), b.Cells[0].Corner()) })
		findings = append(findings, found...)
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return b.Confidence.rank() - a.Confidence.rank() })
	return findings
}

func readingOrder(a, b sheet.Addr) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// An inspection is one sheet under audit, with what several rules need worked out once.
type inspection struct {
	engine *calc.Engine
	book   *cells.Book
	sheet  *cells.Sheet
	breaks func() []runBreak
}

func inspect(engine *calc.Engine, s *cells.Sheet) *inspection {
	in := &inspection{engine: engine, book: engine.Book(), sheet: s}
	in.breaks = sync.OnceValue(func() []runBreak { return findBreaks(s) })
	return in
}

// cell is empty for an address off the sheet.
func (in *inspection) cell(at sheet.Addr) cells.Cell {
	if !at.Valid() {
		return cells.Cell{}
	}
	return in.sheet.Cell(at)
}
