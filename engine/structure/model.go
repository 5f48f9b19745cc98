package structure

import (
	"cmp"
	"strings"

	"cellroom/engine/sheet"
)

const (
	maxModelGap   = 4    // blank rows that a model runs on over
	maxLabelReach = 8    // columns from a model's periods to its labels
	maxLines      = 2000 // rows of a model; a longer table is a list, whatever its headings
)

// withPeriods returns an outline as a model's, if a row of its header holds periods and labels stand to their left.
func (g *grid) withPeriods(o outline) outline {
	for row := o.first - 1; row >= o.top; row-- {
		periods, ok := g.periodsIn(row, o.span)
		if !ok {
			continue
		}
		periods.right = min(g.extent(row, periods.right).Right, g.area.Right)
		left, ok := g.labelsBeside(o, periods)
		if !ok {
			return o
		}
		o.left, o.right = left, max(o.right, periods.right)
		for g.holdsAny(o.right+1, o.top, o.first-1) {
			o.right++
		}
		o.periods, o.periodRow = periods, row
		return o
	}
	return o
}

// labelsBeside returns the first column of a model: that of its labels, which may stand some way left of its figures.
func (g *grid) labelsBeside(o outline, periods span) (int, bool) {
	var rows []int // the first that hold figures
	for row := o.first; row < o.first+4*sampleRows && len(rows) < sampleRows; row++ {
		if periods.find(row, g.isNumber) >= 0 {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return o.left, o.left < periods.left
	}
	left, texts := o.left, 0
	for col := periods.left - 1; col >= periods.left-maxLabelReach && g.isFree(o.top, col); col-- {
		found := 0
		for row := o.first; row <= rows[len(rows)-1]; row++ {
			if g.isText(row, col) && isLabel(g.value(row, col).Text()) {
				found++
			}
		}
		if found == 0 && 2*texts >= len(rows) && col < o.left {
			break
		}
		if found > 0 {
			left, texts = min(left, col), texts+found
		}
	}
	return left, texts > 0
}

// isLabel tells words from the signs that stand beside figures, such as $.
func isLabel(text string) bool { return strings.Trim(text, "$£€¥%()-–* ") != "" }

// modelEnd returns the last row of a model: the last with figures before a long gap or the next header.
func (g *grid) modelEnd(o outline) int {
	floor := g.floor(o.top, o.span)
	last := o.first - 1
	for row := last; ; {
		next, ok := g.nextRow(row, o.span, maxModelGap)
		if !ok || next > floor || g.endsModel(o, next, next > row+1 || row > last) {
			return last
		}
		isAttached := next == last+1 && g.isFilled(next, o.left) && !isNote(g.label(next, o.span))
		if o.periods.find(next, g.isFilled) >= 0 || isAttached && g.isBlankRow(next+1, o.span) {
			last = next
		}
		row = next
	}
}

// endsModel reports whether a row belongs to something else below a model. Only after a break can a list's header do so.
func (g *grid) endsModel(o outline, row int, afterBreak bool) bool {
	col := o.periods.find(row, g.isFilled)
	if col < 0 {
		return false
	}
	if g.isPeriod(row, col) && g.isHeadings(row, o.span) {
		_, hasPeriods := g.periodsIn(row, o.span)
		if hasPeriods && (afterBreak || g.value(row, col) == g.value(o.periodRow, col) || g.isText(row, col)) {
			return true
		}
	}
	return afterBreak && row > o.first+1 && isLabel(g.value(row, col).Text()) && g.isHeadings(row, o.span) && g.contrast(row, o.span) > 0
}

// lines returns a model's labelled rows that hold figures.
func (g *grid) lines(o outline) []Field {
	var (
		lines   []Field
		section string
	)
	labels := g.labelColumns(o)
	for row := o.first; row <= o.last; row++ {
		col := labels.find(row, g.isLabelled)
		if col < 0 {
			continue
		}
		label := strings.TrimRight(g.text(row, col), ": ")
		if (span{labels.right + 1, o.right}).find(row, g.isFigure) < 0 {
			section = label
			continue
		}
		if o.periods.find(row, g.isFigure) < 0 {
			continue
		}
		line := g.field(o.periods.rows(row, row), nil)
		line.Name, line.Heading, line.Section = cmp.Or(label, g.text(row, col)), g.cell(row, col), section
		lines = append(lines, line)
	}
	nameLinesApart(lines)
	return lines
}

func (g *grid) isLabelled(row, col int) bool { return isLabel(g.value(row, col).Text()) }

// isFigure reports whether a cell holds a number, a boolean, or the error that stands in place of one.
func (g *grid) isFigure(row, col int) bool { return g.isFilled(row, col) && !g.isText(row, col) }

// labelColumns returns the columns in which a model's labels stand.
func (g *grid) labelColumns(o outline) span { return span{o.left, o.periods.left - 1} }

// periodField returns a model's headings as a line.
func (g *grid) periodField(o outline, columns []Field) Field {
	f := g.field(o.periods.rows(o.periodRow, o.periodRow), nil)
	f.Name, f.Categories = "Period", nil
	f.Heading = sheet.Cell{Sheet: g.sheet.ID, Addr: sheet.Addr{Row: o.periodRow, Col: o.left}}
	for col := o.periods.left; col <= o.periods.right; col++ {
		heading, _ := g.heading(o, col)
		if heading != "" {
			f.Categories = append(f.Categories, columns[col-o.left].Name)
		}
	}
	return f
}
