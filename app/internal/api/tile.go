package api

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// largestTile bounds the work that one request can ask for.
const largestTile = 1 << 14

// tiler gathers a tile's cells, and each of their styles once.
type tiler struct {
	tile
	book     *workbook.Workbook
	proposed map[sheet.Addr]workbook.Cell
	layout   sheet.Layout
	indexes  map[sheet.Style]int
	taken    map[sheet.Addr]bool
}

// cutTile returns the cells of area. Those in proposed are shown as they would be.
func cutTile(book *workbook.Workbook, area sheet.Range, proposed map[sheet.Addr]workbook.Cell) tile {
	on, _ := book.Sheet(area.Sheet)
	t := tiler{book: book, proposed: proposed, layout: on.Layout, indexes: map[sheet.Style]int{}, taken: map[sheet.Addr]bool{}}
	add := func(at sheet.Addr) { t.add(book.Cell(sheet.Cell{Sheet: area.Sheet, Addr: at})) }
	for at := range area.Addrs() {
		add(at)
	}
	for _, merge := range on.Layout.Merges {
		if merge.Overlaps(area.Rect) {
			add(merge.Corner())
		}
	}
	for _, cell := range nearestBeside(book, area) {
		t.add(cell)
	}
	return t.tile
}

// nearestBeside returns, for each of area's rows, the nearest cell on either side that holds anything.
// Only those can spill their text into it.
func nearestBeside(book *workbook.Workbook, area sheet.Range) []workbook.Cell {
	const farthestSpill = 64
	left, right := area, area
	left.Left, left.Right = max(area.Left-farthestSpill, 0), area.Left-1
	right.Left, right.Right = area.Right+1, min(area.Right+farthestSpill, sheet.MaxCols-1)

	before := slices.Collect(book.Cells(left))
	slices.Reverse(before)
	sameRow := func(a, b workbook.Cell) bool { return a.At.Row == b.At.Row }
	return slices.Concat(slices.CompactFunc(before, sameRow), slices.CompactFunc(slices.Collect(book.Cells(right)), sameRow))
}

var kindNames = [...]string{sheet.KindNumber: "number", sheet.KindText: "text", sheet.KindBool: "bool", sheet.KindError: "error"}

func (t *tiler) add(cell workbook.Cell) {
	at := cell.At.Addr
	next, isProposed := t.proposed[at]
	if t.taken[at] || (cell.IsEmpty() && cell.StyleID() == 0 && !isProposed) {
		return
	}
	t.taken[at] = true

	shown := tileCell{Addr: at, Input: cell.Typed()}
	if isProposed {
		cell, shown.Proposed = next, new(next.Typed())
	}
	style := cell.Style()
	if _, known := t.indexes[style]; !known {
		t.indexes[style] = len(t.Styles)
		t.Styles = append(t.Styles, style)
	}
	shown.Style = t.indexes[style]
	shown.Text, shown.Color = cell.Shown()
	shown.Kind = kindNames[cell.Value().Kind()]
	if cell.Value().Kind() == sheet.KindNumber && style.NumberFormat == "" {
		shown.Text = fitGeneral(shown.Text, cell.Value().Number(), t.digitsAt(at))
	}
	t.Cells = append(t.Cells, shown)
}

// digitsAt returns how many digits fit across a cell, or the merge that it leads.
func (t *tiler) digitsAt(at sheet.Addr) int {
	const usualWidth, padding = 9.14, 0.7
	last, width := at.Col, 0.0
	if i := slices.IndexFunc(t.layout.Merges, func(r sheet.Rect) bool { return r.Corner() == at }); i >= 0 {
		last = t.layout.Merges[i].Right
	}
	for col := at.Col; col <= last; col++ {
		width += cmp.Or(bandAt(t.layout.Cols, col).Size, t.layout.ColWidth, usualWidth)
	}
	return int(width - padding)
}

// fitGeneral shortens a number that has no format until it fits, as Excel does: fewer decimals, then an exponent.
func fitGeneral(text string, n float64, digits int) string {
	if len(text) <= digits {
		return text
	}
	if size := math.Abs(n); size >= 1e-4 && size < 1e11 {
		for decimals := digits; decimals >= 0; decimals-- {
			if short := trimZeros(strconv.FormatFloat(n, 'f', decimals, 64)); len(short) <= digits {
				return short
			}
		}
	}
	for decimals := 5; decimals >= 0; decimals-- {
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(n, 'E', decimals, 64), "E")
		if short := trimZeros(mantissa) + "E" + exponent; len(short) <= digits {
			return short
		}
	}
	return text
}

func trimZeros(number string) string {
	if !strings.Contains(number, ".") {
		return number
	}
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
}

// bandAt returns the band that holds a row or column, or the zero Band.
func bandAt(bands []sheet.Band, index int) sheet.Band {
	i, _ := slices.BinarySearchFunc(bands, index, func(band sheet.Band, index int) int { return band.Last - index })
	if i < len(bands) && bands[i].First <= index {
		return bands[i]
	}
	return sheet.Band{}
}
