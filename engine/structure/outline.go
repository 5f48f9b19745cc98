package structure

import (
	"cmp"
	"slices"

	"cellroom/engine/sheet"
)

// outline is where a table lies, before its fields are read.
type outline struct {
	span
	name string // an Excel table's, or ""

	top    int // the first row of the header, or else of the body
	first  int // the first row of the body
	last   int // the last row of the body
	bottom int // the last row of the totals, or else of the body

	periods   span // the columns that periods head, if periodRow is not negative
	periodRow int
}

func (o outline) hasHeader() bool  { return o.first > o.top }
func (o outline) hasPeriods() bool { return o.periodRow >= 0 }

// sampleRows is how many rows are read to judge what a column holds.
const sampleRows = 8

// outlines finds the tables, in reading order. Each cell that no table holds yet is tried as the start of one.
func (g *grid) outlines() []outline {
	var found []outline
	declared := g.excelTables()
	tried := sheet.Addr{Row: -1}
	for at := range g.sheet.Values(g.area) {
		for len(declared) > 0 && declared[0].Area.Top <= at.Row {
			found = append(found, g.claim(g.excelOutline(declared[0])))
			declared = declared[1:]
		}
		if !g.isFree(at.Row, at.Col) || !g.isFilled(at.Row, at.Col) {
			continue
		}
		if at.Row > tried.Row || at.Col > tried.Col {
			s := g.spanAround(at)
			tried = sheet.Addr{Row: at.Row, Col: s.right}
			o, ok := g.outlineAt(at.Row, s)
			if ok {
				found = append(found, g.claim(o))
			}
		}
		if g.isFree(at.Row, at.Col) {
			g.loose = append(g.loose, at)
		}
	}
	for _, t := range declared {
		found = append(found, g.claim(g.excelOutline(t)))
	}
	slices.SortStableFunc(found, func(a, b outline) int { return cmp.Or(a.top-b.top, a.left-b.left) })
	return found
}

func (g *grid) claim(o outline) outline {
	for col := o.left; col <= o.right; col++ {
		g.freeFrom[col] = o.bottom + 1
	}
	return o
}

// spanAround returns the columns that a cell is joined to, by what stands in its row and the next few.
func (g *grid) spanAround(at sheet.Addr) span {
	s := span{at.Col, at.Col}
	bottom := at.Row
	for {
		for g.holdsAny(s.left-1, at.Row, bottom) {
			s.left--
		}
		for g.holdsAny(s.right+1, at.Row, bottom) {
			s.right++
		}
		if bottom == at.Row+sampleRows || bottom >= g.floor(at.Row, s) || g.isBlankRow(bottom+1, span{s.left - 1, s.right + 1}) {
			return s
		}
		bottom++
	}
}

// holdsAny reports whether some rows of a column are free, and hold a value.
func (g *grid) holdsAny(col, top, bottom int) bool {
	if !g.isFree(top, col) {
		return false
	}
	for row := top; row <= bottom; row++ {
		if g.isFilled(row, col) {
			return true
		}
	}
	return false
}

// outlineAt returns the table whose first row this is. It returns false for a title, a note or a lone row.
func (g *grid) outlineAt(row int, s span) (outline, bool) {
	o := outline{span: s, top: row, first: row, periodRow: -1}
	if g.isTitle(row, s) {
		return o, false
	}
	if g.isHeader(row, s) {
		o.first = g.headerEnd(row, s)
		o = g.withPeriods(o)
	}
	if o.first > g.floor(row, o.span) {
		return o, false
	}
	if o.hasPeriods() {
		o.last = g.modelEnd(o)
		o.bottom = o.last
		return o, o.last >= o.first
	}
	o.bottom = g.listEnd(o)
	o.last = g.lastRecord(o)
	o = g.withoutMargins(o)
	return o, g.isList(o)
}

// withoutMargins leaves out the columns at either side that have no heading and little in them, such as a remark.
func (g *grid) withoutMargins(o outline) outline {
	isMargin := func(col int) bool {
		if g.holdsAny(col, o.top, o.first-1) {
			return false
		}
		rows, filled := min(o.last-o.first+1, 4*sampleRows), 0
		for row := o.first; row < o.first+rows; row++ {
			if g.isFilled(row, col) {
				filled++
			}
		}
		return filled == 0 || filled == 1 && rows > 2
	}
	for o.width() > 1 && isMargin(o.right) {
		o.right--
	}
	for o.width() > 1 && isMargin(o.left) {
		o.left++
	}
	return o
}

// isList reports whether an outline holds enough to be more than a few notes.
func (g *grid) isList(o outline) bool {
	records := o.last - o.first + 1
	switch {
	case o.width() == 1:
		return records >= 2 && !g.isProse(o)
	case o.hasHeader():
		return records >= 1
	default:
		return records >= 2
	}
}

// isProse reports whether most of a single column reads as sentences.
func (g *grid) isProse(o outline) bool {
	rows, notes := min(o.last-o.top+1, sampleRows), 0
	for row := o.top; row < o.top+rows; row++ {
		if isNote(g.value(row, o.left).Text()) {
			notes++
		}
	}
	return 2*notes >= rows
}
