package cli

import (
	"fmt"
	"strings"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// census counts what a workbook holds, and lists the results that Cellroom could not calculate.
type census struct {
	Sheets       []string `json:"sheets"`
	Cells        int      `json:"cells"`
	Formulas     int      `json:"formulas"`
	Uncalculable []string `json:"uncalculable"`
	Circular     []string `json:"circular"`
}

func censusOf(book *workbook.Workbook) census {
	c := census{Uncalculable: []string{}, Circular: []string{}}
	for _, s := range book.Sheets() {
		c.Sheets = append(c.Sheets, s.Name)
		for cell := range book.Cells(sheet.Range{Sheet: s.ID, Rect: sheet.Everything()}) {
			if c.Cells++; !cell.HasFormula() {
				continue
			}
			switch c.Formulas++; cell.Doubt() {
			case workbook.Uncalculable:
				c.Uncalculable = append(c.Uncalculable, book.Address(cell.At.Range()))
			case workbook.Circular:
				c.Circular = append(c.Circular, book.Address(cell.At.Range()))
			}
		}
	}
	return c
}

func (c census) String() string {
	return fmt.Sprintf("%s, %s, %s", count(len(c.Sheets), "sheet"), count(c.Cells, "cell"), count(c.Formulas, "formula"))
}

func (c census) warn(p *page) {
	if n := len(c.Uncalculable); n > 0 {
		p.line("%s cannot be calculated here (another file or an unknown function). Stored results are kept: %s", count(n, "formula"), some(c.Uncalculable))
	}
	if n := len(c.Circular); n > 0 {
		p.line("%s in a cycle: %s", count(n, "formula"), some(c.Circular))
	}
}

func some(items []string) string {
	const most = 8
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}
