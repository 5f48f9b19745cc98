package structure

import (
	"slices"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// TablesIn returns the tables in a range, as if its sheet held nothing else.
func TablesIn(book *workbook.Workbook, r sheet.Range) []Table {
	return newGrid(book, r.Sheet, r.Rect).tables()
}

// Header is the rows that name the columns of a range.
type Header struct {
	sheet.Range
	names []string
}

// Name returns the words above a column on one line, or "" if there are none. The zero Header has none.
func (h Header) Name(col int) string {
	if col < h.Left || col-h.Left >= len(h.names) {
		return ""
	}
	return h.names[col-h.Left]
}

// maxHeaderDepth is how far down a range its header is looked for.
const maxHeaderDepth = 40

// HeaderOf returns the header of the main table at the top of a range, below any title, across all the range's columns.
// It returns false if that table has none. Its cost does not grow with the rows.
func HeaderOf(book *workbook.Workbook, r sheet.Range) (Header, bool) {
	g := newGrid(book, r.Sheet, sheet.Rows.With(r.Rect, r.Top, min(r.Bottom, r.Top+maxHeaderDepth)))
	o, ok := g.mainOutline()
	if !ok || !o.hasHeader() {
		return Header{}, false
	}
	h := Header{Range: g.rangeOf(sheet.Rows.With(r.Rect, o.top, o.first-1))}
	for col := r.Left; col <= g.area.Right; col++ {
		name := g.text(o.first-1, col)
		if col >= o.left && col <= o.right {
			name, _ = g.heading(o, col)
		}
		h.names = append(h.names, name)
	}
	return h, true
}

// mainOutline returns the first table that is over half as wide as the widest. In an area too small to hold a table,
// a first row of headings is taken for one.
func (g *grid) mainOutline() (outline, bool) {
	outlines := g.outlines()
	if len(outlines) > 0 {
		widest := slices.MaxFunc(outlines, func(a, b outline) int { return a.width() - b.width() })
		return outlines[slices.IndexFunc(outlines, func(o outline) bool { return 2*o.width() > widest.width() })], true
	}
	all := span{g.area.Left, g.area.Right}
	widest := g.area.Top
	for row := g.area.Top; row <= g.area.Bottom; row++ {
		if all.count(row, g.isFilled) > all.count(widest, g.isFilled) {
			widest = row
		}
	}
	return outline{span: all, top: widest, first: widest + 1}, g.isHeadings(widest, all)
}

// HeaderRows returns how many rows at the top of a range are plainly no records: a header, and any title above it.
// As in Excel's Sort, text above more text is a header only if it stands out, or is an Excel table's.
func HeaderRows(book *workbook.Workbook, r sheet.Range) int {
	g := newGrid(book, r.Sheet, sheet.Rows.With(r.Rect, r.Top, min(r.Bottom, r.Top+maxHeaderDepth)))
	all := span{g.area.Left, g.area.Right}
	for row := r.Top; row <= r.Top+maxTitleRows; row++ {
		isDeclared := func(t sheet.Table) bool { return t.HeaderRows > 0 && t.Area.Top == row && t.Area.Overlaps(r.Rect) }
		if slices.ContainsFunc(g.sheet.Tables, isDeclared) {
			return row + 1 - r.Top
		}
		mayBeTitle := all.width() > 1 && all.count(row, g.isFilled) <= 1 && all.find(row, g.isFigure) < 0
		if mayBeTitle && (g.isBlankRow(row, all) || g.isTitle(row, all)) {
			continue
		}
		if !g.isPlainHeader(row, all) && !g.isMixedHeader(row, all) {
			break
		}
		return g.headerEnd(row, all) - r.Top
	}
	// A lone heading above figures looks like a title until no header follows it.
	if g.isPlainHeader(r.Top, all) {
		return 1
	}
	return 0
}

// WithoutTotals returns a list's rows without the totals that end them. The range starts at the first record.
func WithoutTotals(book *workbook.Workbook, r sheet.Range) sheet.Range {
	g := newGrid(book, r.Sheet, r.Rect)
	for _, t := range g.sheet.Tables {
		if t.TotalsRows > 0 && t.Area.Bottom == r.Bottom && t.Area.Overlaps(r.Rect) {
			r.Bottom -= t.TotalsRows
			return r
		}
	}
	// A total's range may start in the header, or above the rows that were asked for.
	r.Bottom = g.lastRecord(outline{span: span{g.area.Left, g.area.Right}, top: 0, first: r.Top, bottom: r.Bottom})
	return r
}
