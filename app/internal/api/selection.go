package api

import (
	"strings"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// totalsOf adds a selection up, and shows the figures in the format of its first number.
// As in Excel, hidden rows are left out, and an error leaves only the count.
func totalsOf(book *workbook.Workbook, area sheet.Range) totals {
	var (
		count, numbers int
		sum            float64
		format         string
		failed         bool
	)
	on, _ := book.Sheet(area.Sheet)
	for cell := range book.Cells(area) {
		if isHidden(on.Layout, cell.At.Addr) {
			continue
		}
		count++
		failed = failed || cell.Value().Kind() == sheet.KindError
		if cell.Value().Kind() == sheet.KindNumber {
			if numbers == 0 {
				format = cell.Style().NumberFormat
			}
			numbers++
			sum += cell.Value().Number()
		}
	}
	if numbers == 0 || failed {
		return totals{Count: count}
	}
	show := func(n float64) string { return strings.TrimSpace(book.Show(sheet.Number(n), format)) }
	return totals{count, show(sum), show(sum / float64(numbers))}
}

func isHidden(layout sheet.Layout, at sheet.Addr) bool {
	return bandAt(layout.Rows, at.Row).Hidden || bandAt(layout.Cols, at.Col).Hidden
}

// edge returns where Ctrl+arrow leads: to the end of the run of filled cells, or else to the next one, or else to the sheet's edge.
func edge(book *workbook.Workbook, from sheet.Cell, step sheet.Addr) sheet.Cell {
	on, _ := book.Sheet(from.Sheet)
	inRun := !book.Cell(from).IsEmpty()
	last := from
	for at := from; ; {
		at.Row, at.Col = at.Row+step.Row, at.Col+step.Col
		if !at.Valid() {
			return last
		}
		if isHidden(on.Layout, at.Addr) {
			continue
		}
		switch filled := !book.Cell(at).IsEmpty(); {
		case filled && !inRun:
			return at
		case !filled && inRun && last != from:
			return last
		case !filled:
			inRun = false
		}
		last = at
	}
}

// rangeNamed reads what was typed in the name box, where a bare address is on the sheet in sight.
func rangeNamed(book *workbook.Workbook, on sheet.ID, name string) (sheet.Range, error) {
	if rect, ok := sheet.ParseRect(strings.TrimSpace(name)); ok {
		return sheet.Range{Sheet: on, Rect: rect}, nil
	}
	return book.Range(name)
}
