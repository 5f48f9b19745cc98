package workbook

import (
	"cellroom/engine/internal/numfmt"
	"cellroom/engine/sheet"
)

// Show returns a value as a cell of this workbook would show it under a number format.
func (w *Workbook) Show(value sheet.Value, numberFormat string) string {
	return numfmt.Format(value, numberFormat, w.book.Settings.Date1904).Text
}
