package structure

import (
	"cmp"
	"fmt"
	"strings"

	"cellroom/engine/sheet"
)

// tables returns the area's tables, in reading order.
func (g *grid) tables() []Table {
	var tables []Table
	for _, o := range g.outlines() {
		tables = append(tables, g.table(o))
	}
	return tables
}

// table reads the fields within an outline.
func (g *grid) table(o outline) Table {
	t := Table{
		Name: cmp.Or(o.name, g.title(o), g.sheet.Name),
		Body: g.rangeOf(o.rows(o.first, o.last)),
	}
	if o.hasHeader() {
		t.Header = g.rangeOf(o.rows(o.top, o.first-1))
	}
	if o.hasPeriods() && t.Body.Rows() <= maxLines {
		t.Lines = g.lines(o)
	}
	if !t.IsModel() {
		t.Subtotals = g.subtotals(o)
	}
	if o.bottom > o.last {
		top, _ := g.nextRow(o.last, o.span, o.bottom-o.last-1)
		t.Totals = g.rangeOf(o.rows(max(top, o.last+1), o.bottom))
	}
	t.Columns = g.columns(o, t.Subtotals)
	if t.IsModel() {
		t.Periods = g.periodField(o, t.Columns)
	}
	return t
}

func (g *grid) columns(o outline, subtotals []int) []Field {
	columns := make([]Field, 0, o.width())
	taken := names{}
	for col := o.left; col <= o.right; col++ {
		f := g.field(span{col, col}.rows(o.first, o.last), subtotals)
		heading, row := g.heading(o, col)
		f.Name = taken.add(cmp.Or(heading, "Column "+sheet.ColumnName(col)))
		if o.hasHeader() {
			f.Heading = g.cell(row, col)
		}
		columns = append(columns, f)
	}
	return columns
}

// names counts the uses of each name that a table's fields have taken, in lower case.
type names map[string]int

// add takes a name, with a number after it if it is taken already.
func (taken names) add(name string) string {
	key := strings.ToLower(name)
	taken[key]++
	if taken[key] == 1 {
		return name
	}
	return taken.add(fmt.Sprintf("%s %d", name, taken[key]))
}
