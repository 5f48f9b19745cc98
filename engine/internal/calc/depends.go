package calc

import (
	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// DependsOn returns a test of whether a formula, written for a cell of the target's sheet, would read the target,
// through any number of names and other formulas. It needs no calculation, and holds while the book is unchanged.
func DependsOn(book *cells.Book, target sheet.Cell) func(*formula.Formula, sheet.Addr) bool {
	type reader struct {
		formula *formula.Formula
		at      place
	}
	goal := place{sheetIndex(book, target.Sheet), target.Addr}
	programs := newPrograms(book)
	searched := map[region]bool{} // those that do not lead to the target, or are being searched
	return func(f *formula.Formula, at sheet.Addr) bool {
		pending := []reader{{f, place{goal.sheet, at}}}
		for len(pending) > 0 {
			next := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			for _, reach := range programs.of(book, next.formula, next.at.sheet).reaches {
				read, onSheet := reach.at(next.at.Addr)
				if !onSheet || searched[read] {
					continue
				}
				if read.meets(goal.region()) {
					clear(searched)
					return true
				}
				searched[read] = true
				for addr, other := range book.Sheets[read.sheet].Formulas(read.Rect) {
					at := place{read.sheet, addr}
					if read.Size() == 1 || !searched[at.region()] {
						searched[at.region()] = true
						pending = append(pending, reader{other, at})
					}
				}
			}
		}
		return false
	}
}
