package calc

import (
	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
)

// DropPlaceholders has a book's stored results count for nothing if they are placeholders from a program that does not
// calculate: every one is 0 or empty, and some formula gives something else.
func DropPlaceholders(book *cells.Book) {
	if !hasStoredResults(book) || !allResultsAreZero(book) {
		return
	}
	fresh := book.Fork()
	dropStored(fresh)
	if !allResultsAreZero(New(fresh, sheet.Moment{}).book) {
		dropStored(book)
	}
}

func hasStoredResults(book *cells.Book) bool {
	for _, s := range book.Sheets {
		for _, flags := range s.Flagged(sheet.Everything()) {
			if flags&cells.Stored != 0 {
				return true
			}
		}
	}
	return false
}

func allResultsAreZero(book *cells.Book) bool {
	for _, s := range book.Sheets {
		for at := range s.Formulas(sheet.Everything()) {
			v := s.Value(at)
			if v.Number() != 0 || v.Text() != "" && v.Text() != "0" {
				return false
			}
		}
	}
	return true
}

// dropStored leaves the values, so that a formula which cannot be calculated here shows its placeholder as out of date.
func dropStored(book *cells.Book) {
	for _, s := range book.Sheets {
		for at, flags := range s.Fork().Flagged(sheet.Everything()) {
			s.SetResult(at, s.Value(at), flags&^cells.Stored)
		}
	}
}
