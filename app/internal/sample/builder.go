package sample

import (
	"fmt"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

const (
	whole   = `#,##0_);(#,##0);"–"_)`
	cents   = `#,##0.00_)`
	percent = `0.0%_)`

	navy  = "#1F3A5F"
	grey  = "#66707A"
	mist  = "#E9EEF5"
	input = "#0B3FD1" // modellers set what may be changed in blue
)

var (
	rule = sheet.Border{Line: "thin", Color: "#9AA7B8"}

	plain   = sheet.Style{Alignment: sheet.Alignment{Indent: 1, Horizontal: "left"}}
	aside   = sheet.Style{Font: sheet.Font{Italic: true, Color: grey}, Alignment: plain.Alignment}
	total   = sheet.Style{Font: sheet.Font{Bold: true}, Borders: sheet.Borders{Top: rule}}
	section = sheet.Style{Font: sheet.Font{Bold: true, Color: navy}, Fill: mist}
	heading = sheet.Style{Font: sheet.Font{Bold: true, Color: "#FFFFFF"}, Fill: navy, Alignment: sheet.Alignment{Vertical: "center"}}
	result  = sheet.Style{Font: total.Font, Borders: sheet.Borders{Top: rule, Bottom: sheet.Border{Line: "double", Color: navy}}}
)

// builder gathers the changes that a person would make by typing the workbook in, a row at a time.
type builder struct {
	blank   *workbook.Workbook
	changes []sheet.Change
	sheet   sheet.ID
	row     int // as numbered on screen
}

func (b *builder) add(changes ...sheet.Change) { b.changes = append(b.changes, changes...) }

func (b *builder) finish() (*workbook.Workbook, error) {
	return b.blank.Apply(workbook.Now(), b.changes...)
}

func (b *builder) area(name string) sheet.Range {
	rect, _ := sheet.ParseRect(name) // a bad name gives a range that Apply refuses
	return sheet.Range{Sheet: b.sheet, Rect: rect}
}

// across names some columns of the current row.
func (b *builder) across(first, last string) string {
	return fmt.Sprintf("%s%d:%s%[2]d", first, b.row, last)
}

func (b *builder) enter(name, typed string) { b.add(b.blank.Typed(b.area(name), typed)...) }

// enterEach types one text after another into the current row, from a column on.
func (b *builder) enterEach(col int, texts ...string) {
	for i, text := range texts {
		b.enter(sheet.Addr{Row: b.row - 1, Col: col + i}.String(), text)
	}
}

func (b *builder) style(name string, style sheet.Style) {
	b.add(sheet.Format{Range: b.area(name), Style: style, Parts: sheet.WholeStyle})
}

// figures styles cells that hold numbers, or head a column of them.
func (b *builder) figures(name string, style sheet.Style, numberFormat string) {
	style.NumberFormat = numberFormat
	style.Alignment.Horizontal, style.Alignment.Indent = "right", 0
	b.style(name, style)
}

// begin starts a sheet with its title, and leaves the current row at that of its headings.
func (b *builder) begin(id sheet.ID, title, subtitle string, widths ...float64) {
	b.sheet, b.row = id, 4
	layout := sheet.Layout{
		FrozenRows: b.row, FrozenCols: 1, NoGrid: true,
		Rows: []sheet.Band{{First: 0, Last: 0, Size: 25}, {First: 2, Last: 2, Size: 8}, {First: 3, Last: 3, Size: 19}},
	}
	for col, width := range widths {
		layout.Cols = append(layout.Cols, sheet.Band{First: col, Last: col, Size: width})
	}
	b.add(sheet.Arrange{Sheet: id, Layout: layout})
	b.enter("A1", title)
	b.style("A1", sheet.Style{Font: sheet.Font{Bold: true, Size: 15, Color: navy}})
	b.enter("A2", subtitle)
	b.style("A2", sheet.Style{Font: sheet.Font{Color: grey}})
	b.style(b.across("A", sheet.ColumnName(len(widths)-1)), heading)
}

// label starts the next row.
func (b *builder) label(text string, style sheet.Style) {
	b.row++
	b.enterEach(0, text)
	b.style(b.across("A", "A"), style)
}

func (b *builder) section(title, lastColumn string) {
	b.label(title, section)
	b.style(b.across("A", lastColumn), section)
}
