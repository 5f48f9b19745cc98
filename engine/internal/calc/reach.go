package calc

import (
	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// reach is the cells that one part of a formula may read, for any cell that the formula stands in.
type reach struct {
	sheet      int
	rows, cols extent
}

// extent is the smallest stretch of rows or columns that covers a fixed stretch and one relative to the formula.
// Either may be empty, which its ends say by lying far apart the wrong way round.
type extent struct {
	fixedLow, fixedHigh int
	low, high           int
}

const far = 4 * sheet.MaxRows

func extentOf(ends ...formula.Coord) extent {
	x := extent{far, -far, far, -far}
	for _, end := range ends {
		if end.Abs {
			x.fixedLow, x.fixedHigh = min(x.fixedLow, end.N), max(x.fixedHigh, end.N)
		} else {
			x.low, x.high = min(x.low, end.N), max(x.high, end.N)
		}
	}
	return x
}

func fixed(n int) formula.Coord { return formula.Coord{N: n, Abs: true} }

func (x extent) hull(o extent) extent {
	return extent{min(x.fixedLow, o.fixedLow), max(x.fixedHigh, o.fixedHigh), min(x.low, o.low), max(x.high, o.high)}
}

// from returns what is read by the formulas at first to last.
func (x extent) from(first, last int) (low, high int) {
	return min(x.fixedLow, first+x.low), max(x.fixedHigh, last+x.high)
}

// readers is the inverse of from: it returns where a formula must stand to read some of low to high.
func (x extent) readers(low, high int) (first, last int) {
	first, last = low-x.high, high-x.low
	if x.fixedHigh >= low {
		first = -far
	}
	if x.fixedLow <= high {
		last = far
	}
	return first, last
}

// length returns how many rows or columns x covers, if that is the same wherever the formula stands.
func (x extent) length() (int, bool) {
	isFixed, isRelative := x.fixedLow <= x.fixedHigh, x.low <= x.high
	return max(x.fixedHigh-x.fixedLow, x.high-x.low) + 1, isFixed != isRelative
}

// stretchedTo returns what is read from the start of x for as far as model is long.
func (x extent) stretchedTo(model extent) extent {
	want, known := model.length()
	have, steady := x.length()
	switch {
	case x == model || (known && steady && have >= want):
	case known && steady:
		x.fixedHigh, x.high = x.fixedHigh+want-have, x.high+want-have
	default:
		x = x.hull(extentOf(fixed(sheet.MaxRows - 1)))
	}
	return x
}

// from returns what is read by the formulas in an area. It may run off the sheet.
func (r reach) from(area sheet.Rect) region {
	read := region{sheet: r.sheet}
	read.Top, read.Bottom = r.rows.from(area.Top, area.Bottom)
	read.Left, read.Right = r.cols.from(area.Left, area.Right)
	return read
}

// at returns what is read by the formula in one cell, if any of that lies on the sheet.
func (r reach) at(cell sheet.Addr) (region, bool) {
	area, ok := r.from(cell.Rect()).Intersect(sheet.Everything())
	return region{r.sheet, area}, ok
}

// isTall reports whether r can cover more than a block's rows.
func (r reach) isTall() bool {
	rows, steady := r.rows.length()
	return !steady || rows > cells.BlockRows
}
