package workbook

import (
	"strings"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/numfmt"
	"cellroom/engine/sheet"
)

// Show returns a value under a number format, as Cell.Text would.
func (w *Workbook) Show(value sheet.Value, numberFormat string) string {
	return numfmt.Format(value, numberFormat, w.book.Settings.Date1904).Text
}

// ShowLocally is Show in the workbook's locale, as Cell.Shown would.
func (w *Workbook) ShowLocally(value sheet.Value, numberFormat string) string {
	return showLocally(value, numberFormat, w.book.Settings).Text
}

func showLocally(value sheet.Value, format string, settings cells.Settings) numfmt.Rendered {
	if settings.Locale.DayFirst && isShortDate(format) {
		format = strings.Replace(format, "m/d", "dd/mm", 1)
	}
	return numfmt.FormatIn(settings.Locale, value, format, settings.Date1904)
}
