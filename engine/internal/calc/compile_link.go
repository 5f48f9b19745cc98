package calc

import (
	"slices"

	"cellroom/engine/internal/cells"
	"cellroom/engine/internal/formula"
	"cellroom/engine/internal/functions"
	"cellroom/engine/sheet"
)

// linked compiles a reference to another workbook, which is read from the values that the file keeps of it.
// Nothing in this workbook can change those, so it has no reach.
func (c *compiler) linked(r formula.Ref) expression {
	s := c.book.Link(r.Book).Sheet(r.Sheet)
	if s == nil || r.LastSheet != "" {
		return c.unlinked()
	}
	if !r.Top.Abs || !r.Bottom.Abs {
		c.varying++
	}
	return expression{several: r.Shape != formula.ShapeCell, run: func(e *evaluator) functions.Value {
		area, ok := r.Rect(e.At)
		if !ok || !s.Knows(area) {
			e.Uncalculable = true
			return functions.Error(sheet.ErrRef)
		}
		return functions.NewRange(s.Sheet, area).Value()
	}}
}

func (c *compiler) linkedName(n *formula.Name) expression {
	r, ok := c.book.LinkedName(n.Book, n.Sheet, n.Name)
	if !ok {
		return c.unlinked()
	}
	return c.linked(r)
}

// unlinked compiles a reference to a part of another workbook of which the file keeps nothing.
func (c *compiler) unlinked() expression {
	c.external = true
	return c.uncalculable(sheet.ErrRef)
}

// settleLinked is Settle for a sheet of another workbook. OFFSET can lead to cells of it that are not known.
func (e *evaluator) settleLinked(s *cells.Sheet, area sheet.Rect) {
	knows := func(linked *cells.LinkedSheet) bool { return linked.Sheet == s && linked.Knows(area) }
	if !slices.ContainsFunc(e.Book.Links, func(l cells.Link) bool { return slices.ContainsFunc(l.Sheets, knows) }) {
		e.Uncalculable = true
	}
}
