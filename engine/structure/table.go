package structure

import (
	"cmp"
	"fmt"
	"strings"

	"cellroom/engine/sheet"
)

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

// title returns the first of the lone texts that stand just above a table, or "".
func (g *grid) title(o outline) string {
	const maxTitleRows, maxGap, maxLength = 6, 2, 100
	s := span{max(o.left-1, 0), o.right}
	title, gap := "", 0
	for row := o.top - 1; row >= max(o.top-maxTitleRows, 0) && gap <= maxGap; row-- {
		col := s.find(row, g.isFilled)
		if col < 0 {
			gap++
			continue
		}
		if !g.isLoose(row, col) {
			break
		}
		text := g.text(row, col)
		if g.isText(row, col) && !g.isFilled(row, col+1) && len(text) <= maxLength && !noteStart.MatchString(text) {
			title, gap = text, maxGap
		}
	}
	return title
}

// names are those that a table's fields have taken, in lower case.
type names map[string]bool

// add takes a name, with a number after it if it is taken already.
func (taken names) add(name string) string {
	unique := name
	for n := 2; taken[strings.ToLower(unique)]; n++ {
		unique = fmt.Sprintf("%s %d", name, n)
	}
	taken[strings.ToLower(unique)] = true
	return unique
}

// nameLinesApart adds its section to each label that a model repeats in others, and a number if that is not enough.
func nameLinesApart(lines []Field) {
	sections := map[string]string{}
	repeated := map[string]bool{}
	for _, line := range lines {
		label := strings.ToLower(line.Name)
		section, seen := sections[label]
		repeated[label] = repeated[label] || seen && section != line.Section
		sections[label] = line.Section
	}
	taken := names{"period": true}
	for i, line := range lines {
		if repeated[strings.ToLower(line.Name)] && line.Section != "" {
			line.Name += " (" + line.Section + ")"
		}
		lines[i].Name = taken.add(line.Name)
	}
}
