package structure

import (
	"cmp"
	"iter"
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
	for at := range g.unclaimed() {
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

// unclaimed yields the cells that hold a value, in reading order, but skips rows that the tables found so far take whole.
func (g *grid) unclaimed() iter.Seq[sheet.Addr] {
	return func(yield func(sheet.Addr) bool) {
		for rest := g.area; rest.Valid(); {
			scanned := rest
			rest.Top = rest.Bottom + 1
			for at := range g.sheet.Values(scanned) {
				if at.Row < g.openFrom {
					rest.Top = g.openFrom
					break
				}
				if !yield(at) {
					return
				}
			}
		}
	}
}

// claim keeps later tables out of an outline. A model's label may have been passed over before its periods were reached.
func (g *grid) claim(o outline) outline {
	for col := o.left; col <= o.right; col++ {
		g.freeFrom[col] = o.bottom + 1
	}
	g.openFrom = sheet.MaxRows
	for col := g.area.Left; col <= g.area.Right; col++ {
		if g.sheet.Height(col, col) > g.freeFrom[col] {
			g.openFrom = min(g.openFrom, g.freeFrom[col])
		}
	}
	from, _ := slices.BinarySearchFunc(g.loose, sheet.Addr{Row: o.top}, compareAddrs)
	kept := slices.DeleteFunc(g.loose[from:], o.rows(o.top, o.bottom).Contains)
	g.loose = g.loose[:from+len(kept)]
	return o
}

// isLoose reports whether a cell holds a value that is in no table.
func (g *grid) isLoose(row, col int) bool {
	_, found := slices.BinarySearchFunc(g.loose, sheet.Addr{Row: row, Col: col}, compareAddrs)
	return found
}

func compareAddrs(a, b sheet.Addr) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// outlineAt returns the table whose first row this is. It returns false for a title, a note or a lone row.
func (g *grid) outlineAt(row int, s span) (outline, bool) {
	o := outline{span: s, top: row, first: row, periodRow: -1}
	_, hasMoreRows := g.nextRow(row, s, maxListGap)
	_, hasPeriods := g.periodsIn(row, s)
	if !hasMoreRows && !hasPeriods || g.isTitle(row, s) {
		return o, false
	}
	if g.isHeader(row, s) {
		o.first = g.headerEnd(row, s)
		o = g.withPeriods(o)
	}
	if o.hasPeriods() {
		o.last = g.modelEnd(o)
		o.bottom = o.last
		return g.withFiguresRight(o), o.last >= o.first
	}
	o.left = g.labelsLeft(o)
	if o.width() == 1 && !g.startsLoneColumn(o) {
		return o, false
	}
	o.bottom = g.listEnd(o)
	if o.bottom < o.first || o.bottom == o.top {
		return o, false
	}
	o = g.withFiguresRight(g.withMargins(o))
	o.last = g.lastRecord(o)
	return o, o.width() > 1 || g.startsLoneColumn(o)
}
