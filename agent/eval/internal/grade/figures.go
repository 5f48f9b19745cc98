package grade

import (
	"math"
	"slices"
	"strings"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// Column expects a new column anywhere on the sheet, with a heading, and live formulas that give what this one does beside a range.
// Where it gives "", anything but an error will do. Each formula must refer to the cells in uses.
func Column(beside, formula string, uses ...string) Check {
	return newField("column", beside, formula, uses, func(at, through sheet.Cell) sheet.Cell {
		at.Col = through.Col
		return at
	})
}

// Line is Column for a new row.
func Line(beside, formula string) Check {
	return newField("line", beside, formula, nil, func(at, through sheet.Cell) sheet.Cell {
		at.Row = through.Row
		return at
	})
}

// newField tries the column or row through each added cell. project moves a cell sideways into that.
func newField(noun, beside, formula string, uses []string, project func(at, through sheet.Cell) sheet.Cell) Check {
	return Check{find: func(c *comparison) error {
		r := c.want.area(beside)
		values, err := c.want.values(r, formula)
		if err != nil {
			return err
		}
		cells := c.movedCells(r)
		last := cells[len(cells)-1]
		fault := mistakef("there is no new %s", noun)
		for _, added := range c.added {
			if project(last, added.At) != added.At {
				continue
			}
			field := make([]sheet.Cell, len(cells))
			for i, at := range cells {
				field[i] = project(at, added.At)
			}
			fault = c.holdFigures(field, values, uses)
			if fault != nil {
				continue
			}
			start := project(sheet.Cell{Sheet: r.Sheet}, added.At)
			end := project(sheet.Cell{Sheet: r.Sheet, Addr: sheet.Addr{Row: sheet.MaxRows - 1, Col: sheet.MaxCols - 1}}, added.At)
			if !c.hasLabel(span(start, field[0])) {
				return mistakef("the new %s has no heading", noun)
			}
			c.claimed = append(c.claimed, span(start, end))
			return nil
		}
		return fault
	}}
}

func span(from, to sheet.Cell) sheet.Range {
	return sheet.Range{Sheet: from.Sheet, Rect: from.Rect().Union(to.Rect())}
}

func (c *comparison) hasLabel(r sheet.Range) bool {
	for cell := range c.got.Cells(r) {
		if cell.Value().Kind() == sheet.KindText && !cell.HasFormula() {
			return true
		}
	}
	return false
}

// Filled is Column for cells that the request names. They may have labels next to them.
func Filled(cells, formula string, uses ...string) Check {
	return Check{find: func(c *comparison) error {
		r := c.want.area(cells)
		values, err := c.want.values(r, formula)
		if err != nil {
			return err
		}
		for _, added := range c.added {
			near := sheet.Range{Sheet: r.Sheet, Rect: r.Offset(-1, -1).Union(r.Offset(0, 1))}
			if added.At.Range().Meets(near) && added.Value().Kind() == sheet.KindText {
				c.claimed = append(c.claimed, added.At.Range())
			}
		}
		filled := c.movedCells(r)
		c.claimed = append(c.claimed, span(filled[0], filled[len(filled)-1]))
		return c.holdFigures(filled, values, uses)
	}}
}

// Totals expects live sums of each column of a range, in one of the two rows below it. The rest of that row is free.
func Totals(body string) Check {
	return Check{find: func(c *comparison) error {
		r := c.want.area(body)
		first, last := r, r
		first.Right = r.Left
		last.Top = r.Bottom
		sums, err := c.want.values(last, "SUM("+first.Rect.String()+")")
		if err != nil {
			return err
		}
		cells := c.movedCells(last)
		gap := 1
		if c.got.Cell(below(cells[0], gap)).IsEmpty() {
			gap++
		}
		for i, at := range cells {
			cells[i] = below(at, gap)
		}
		row := everything(r.Sheet)
		row.Top, row.Bottom = cells[0].Row, cells[0].Row
		c.claimed = append(c.claimed, row)
		return c.holdFigures(cells, sums, nil)
	}}
}

func below(at sheet.Cell, rows int) sheet.Cell {
	at.Row += rows
	return at
}

// InsertedAfter expects a new column with this heading and nothing else, straight after the one that a cell heads.
func InsertedAfter(neighbour, heading string) Check {
	return Check{find: func(c *comparison) error {
		at := c.movedCells(c.want.area(neighbour))[0]
		at.Col++
		if !matches(c.got.Cell(at), sheet.Text(heading)) {
			return mistakef("%s holds %.60q, not %q", c.address(at), c.got.Cell(at).Value(), heading)
		}
		c.claimed = append(c.claimed, at.Range())
		return nil
	}}
}

func (c *comparison) holdFigures(cells []sheet.Cell, values []sheet.Value, uses []string) error {
	for i, at := range cells {
		cell := c.got.Cell(at)
		switch {
		case values[i] == sheet.Text("") && cell.Value().Kind() != sheet.KindError:
			continue
		case !matches(cell, values[i]):
			return mistakef("%s holds %.60q (%.80s), not %.60q", c.address(at), cell.Value(), cell.Typed(), values[i])
		case !c.isLive(cell):
			return mistakef("%s is typed in, and will not follow its inputs", c.address(at))
		}
		for _, input := range uses {
			used := c.movedCells(c.want.area(input))[0]
			if !cell.IsSpilled() && !slices.ContainsFunc(c.got.Precedents(at), used.Range().Meets) {
				return mistakef("%s does not refer to %s", c.address(at), c.address(used))
			}
		}
	}
	return nil
}

func (c *comparison) isLive(cell workbook.Cell) bool {
	return cell.IsSpilled() || len(c.got.Precedents(cell.At)) > 0
}

// matches takes text in any case, a number rounded to cents, and a ratio as a plain number of percent.
func matches(cell workbook.Cell, want sheet.Value) bool {
	got := cell.Value()
	if want.Kind() != sheet.KindNumber {
		return strings.EqualFold(strings.TrimSpace(got.String()), strings.TrimSpace(want.String()))
	}
	n := want.Number()
	if math.Abs(n) >= 1 {
		return equal(got, want) || equal(got, sheet.Number(math.Round(n*100)/100))
	}
	return equal(got, want) || equal(got, sheet.Number(n*100)) && !strings.Contains(cell.Style().NumberFormat, "%")
}
