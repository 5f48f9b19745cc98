// Package structure finds what a reader sees in a workbook: lists, models that run across periods, the keys that join
// them, and labelled constants. It reads cells alone, and needs no model.
package structure

import (
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// Book is the structure of a workbook's visible sheets, in the order of their tabs and then of reading.
type Book struct {
	Tables    []Table
	Constants []Constant
	Joins     []Join
}

// Table is a list of records under headings. If its columns are periods, it is also a model, and has lines.
type Table struct {
	Name   string      // an Excel table's name, else its title, else its sheet's name
	Header sheet.Range // one row, more if the headings take more, or the zero Range if there are none
	Body   sheet.Range // all between the header and the totals, across the same columns
	Totals sheet.Range // the rows of totals under a list, or the zero Range; a model's totals are lines like any other

	Subtotals []int // the rows inside a list's body that add up other rows, and so are no records

	Columns []Field // one for each column of the body, from left to right

	Lines   []Field // a model's labelled rows that hold figures, each across the periods alone
	Periods Field   // the headings of those periods, as a line named Period whose categories are all of them
}

// IsModel reports whether the table's rows are lines that run across periods.
func (t Table) IsModel() bool { return len(t.Lines) > 0 }

// Kind says what most of a field's cells hold.
type Kind string

// The kinds of field.
const (
	Empty   Kind = "empty"
	Text    Kind = "text"
	Number  Kind = "number"
	Percent Kind = "percent"
	Date    Kind = "date" // with or without a time of day
	Time    Kind = "time"
	Boolean Kind = "boolean"
)

// Field is a column of a table, or a line of a model.
type Field struct {
	Name    string     // on one line, never empty, and in any case unlike the names of its fellows
	Heading sheet.Cell // the cell that names it, or the zero Cell in a list with no header
	Cells   sheet.Range
	Section string // the section heading that a model's line stands under, or ""

	Kind         Kind
	NumberFormat string // of its first cell of that kind
	Example      string // that cell, as it is displayed

	// Categories are all of a text field's values, in the order in which they first appear, if there are no more than
	// MaxCategories. Values that differ only in case or in stray spaces count as one, and have none of those spaces.
	Categories []string
}

// MaxCategories is the most values that a field lists.
const MaxCategories = 40

// Constant is a lone number or date with a label beside it, or a defined name of one cell: a rate, a date, a limit.
type Constant struct {
	Name string // on one line
	Cell sheet.Cell
}

// Join says that each value of a column names at most one record of another table.
type Join struct {
	From, To       int // in Book.Tables
	FromKey, ToKey int // in their Columns
}

// Find returns the structure of a workbook.
func Find(book *workbook.Workbook) Book {
	var (
		found Book
		grids []*grid
	)
	for _, s := range book.Sheets() {
		if s.Hidden {
			continue
		}
		g := newGrid(book, s.ID, sheet.Everything())
		grids = append(grids, g)
		found.Tables = append(found.Tables, g.tables()...)
	}
	found.Joins = findJoins(book, found.Tables)
	found.Constants = findConstants(book, grids, found)
	return found
}
