package audit

import (
	"slices"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/internal/numfmt"
	"cellroom/engine/sheet"
)

// A total is a formula that gathers one stretch of its own column from above, or of its own row from the left.
type total struct {
	at        sheet.Addr
	formula   *formula.Formula
	function  string
	ref       int // which of the formula's references the stretch is
	area      sheet.Rect
	direction direction
}

var gatherers = []string{"SUM", "AVERAGE", "SUBTOTAL", "MIN", "MAX", "MEDIAN", "COUNT"}

// gathering is a range that a formula gives to one of the gatherers.
type gathering struct {
	function string
	ref      int
	formula.Ref
}

// gatherings returns the ranges on its own sheet that a formula gathers.
func (in *inspection) gatherings(f *formula.Formula) []gathering {
	found, known := in.gathered[f]
	if known {
		return found
	}
	for node := range formula.Walk(f.Root()) {
		call, ok := node.(*formula.Call)
		if !ok || !slices.Contains(gatherers, call.Name) {
			continue
		}
		for _, arg := range call.Args {
			if r, ok := arg.(*formula.Reference); ok && r.Sheet == "" && r.Book == "" && r.Shape == formula.ShapeArea {
				found = append(found, gathering{call.Name, slices.Index(f.Refs(), r.Ref), r.Ref})
			}
		}
	}
	in.gathered[f] = found
	return found
}

func (in *inspection) totalAt(at sheet.Addr) (total, bool) {
	f := in.cell(at).Formula
	if f == nil || f.Mode() == sheet.Array || len(in.gatherings(f)) != 1 {
		return total{}, false
	}
	g := in.gatherings(f)[0]
	area, ok := g.Rect(at)
	t := total{at, f, g.function, g.ref, area, down}
	if area.Top == at.Row {
		t.direction = along
	}
	_, last := t.span()
	inLine := t.direction.axis().With(area, 0, 0) == t.direction.axis().With(at.Rect(), 0, 0)
	return t, ok && g.ref >= 0 && inLine && last < t.place()
}

func (in *inspection) findTotals() (totals []total) {
	var plain *formula.Formula // most formulas gather nothing, and their copies come in runs
	for at, f := range in.sheet.Formulas(sheet.Everything()) {
		if f == plain {
			continue
		}
		if t, ok := in.totalAt(at); ok {
			totals = append(totals, t)
		} else if len(in.gatherings(f)) != 1 {
			plain = f
		}
	}
	return totals
}

// span returns the first and last row, or column, of the stretch.
func (t total) span() (first, last int) { return t.direction.axis().Of(t.area) }

// place returns the total's own row, or column.
func (t total) place() int {
	own, _ := t.direction.axis().Of(t.at.Rect())
	return own
}

// cellAt returns the cell of the total's line in a row, or column.
func (t total) cellAt(place int) sheet.Addr { return t.direction.from(t.at, place-t.place()) }

// over returns the formula with another stretch.
func (t total) over(first, last int) *formula.Formula {
	refs := t.formula.Refs()
	ref, was, until := &refs[t.ref], t.area.Top, t.area.Bottom
	low, high := &ref.Top, &ref.Bottom
	if t.direction == along {
		low, high, was, until = &ref.Left, &ref.Right, t.area.Left, t.area.Right
	}
	low.N, high.N = low.N+first-was, high.N+last-until
	return t.formula.WithRefs(refs)
}

// reads reports whether the formula in one cell refers to any of an area on its own sheet.
func (in *inspection) reads(at sheet.Addr, area sheet.Rect) bool {
	f := in.cell(at).Formula
	return f != nil && slices.ContainsFunc(f.Refs(), func(ref formula.Ref) bool {
		r, ok := ref.Rect(at)
		return ok && ref.Sheet == "" && ref.Book == "" && r.Overlaps(area)
	})
}

func isNumber(c cells.Cell) bool { return c.Value.Kind() == sheet.KindNumber }

// isAmount reports whether a cell holds a number that would change a sum, and that is no date or year.
func (in *inspection) isAmount(at sheet.Addr) bool {
	c := in.cell(at)
	if n := c.Value.Number(); !isNumber(c) || n == 0 {
		return false
	}
	n, format := c.Value.Number(), in.style(at).NumberFormat
	isYear := n == float64(int(n)) && n >= 1900 && n <= 2100 && (format == "" || format == "0")
	return !isYear && !numfmt.HasDay(format)
}

func (in *inspection) style(at sheet.Addr) sheet.Style { return in.book.Style(in.sheet.StyleAt(at)) }

// areAlike reports whether two cells look like items of one list.
func (in *inspection) areAlike(a, b sheet.Addr) bool {
	x, y := in.style(a), in.style(b)
	return numfmt.IsPercent(x.NumberFormat) == numfmt.IsPercent(y.NumberFormat) && x.Font.Bold == y.Font.Bold && x.Fill == y.Fill
}
