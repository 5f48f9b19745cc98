package follow

import (
	"slices"
	"strconv"
	"strings"

	"cellroom/engine/sheet"
)

// Arrangement returns a sheet's layout and tables after the step.
func (s *Step) Arrangement(a sheet.Arrange) sheet.Arrange {
	next := sheet.Arrange{Sheet: a.Sheet, Layout: a.Layout}
	next.Layout.Merges, next.Layout.Filter = nil, s.filter(a.Sheet, a.Layout.Filter)
	for _, merge := range a.Layout.Merges {
		if area, ok := s.area(a.Sheet, merge); ok && area.Size() > 1 {
			next.Layout.Merges = append(next.Layout.Merges, area)
		}
	}
	next.Layout.Pivots = nil
	for _, pivot := range a.Layout.Pivots {
		if area, ok := s.area(a.Sheet, pivot); ok {
			next.Layout.Pivots = append(next.Layout.Pivots, area)
		}
	}
	shift, shifted := s.change.(sheet.Shift)
	shifted = shifted && shift.Sheet == a.Sheet
	for _, table := range a.Tables {
		area, ok := s.list(a.Sheet, table.Area)
		if !ok {
			continue
		}
		if shifted {
			table = shiftTable(shift, table, area)
		}
		table.Area = area
		next.Tables = append(next.Tables, table)
	}
	if shifted && shift.Axis == sheet.Rows {
		next.Layout.Rows, next.Layout.FrozenRows = shiftBands(shift, a.Layout.Rows), shiftFrozen(shift, a.Layout.FrozenRows)
	} else if shifted {
		next.Layout.Cols, next.Layout.FrozenCols = shiftBands(shift, a.Layout.Cols), shiftFrozen(shift, a.Layout.FrozenCols)
	}
	return next
}

func (s *Step) filter(on sheet.ID, f sheet.Filter) (next sheet.Filter) {
	area, alive := s.list(on, f.Area)
	if !alive || f.Area == (sheet.Rect{}) {
		return next
	}
	next.Area = area
	for _, column := range f.Columns {
		if s.shifts(on, sheet.Cols) {
			to, alive := s.Cell(sheet.Cell{Sheet: on, Addr: sheet.Addr{Col: column.Col}})
			if column.Col = to.Col; !alive {
				continue
			}
		} else {
			column.Col += area.Left - f.Area.Left
		}
		next.Columns = append(next.Columns, column)
	}
	return next
}

// area follows a merge, a filter, a pivot table or a table, none of which can leave its sheet.
func (s *Step) area(on sheet.ID, r sheet.Rect) (sheet.Rect, bool) {
	next, alive := s.Reference(sheet.Range{Sheet: on, Rect: r})
	return next.Rect, alive && next.Sheet == on
}

// list follows a table or a filter, which grows when its last rows are moved down.
func (s *Step) list(on sheet.ID, r sheet.Rect) (sheet.Rect, bool) {
	stretched, _ := s.movedEnd(sheet.Range{Sheet: on, Rect: r}, sheet.Rows)
	if stretched.Bottom > r.Bottom {
		return stretched, true
	}
	return s.area(on, r)
}

func shiftBands(c sheet.Shift, bands []sheet.Band) []sheet.Band {
	var next []sheet.Band
	for _, band := range bands {
		if band.First, band.Last = stretch(c, band.First, band.Last); band.First <= band.Last {
			next = append(next, band)
		}
	}
	return next
}

func shiftFrozen(c sheet.Shift, frozen int) int {
	if c.At >= frozen {
		return frozen
	}
	return max(frozen+c.Count, c.At)
}

// shiftTable keeps a table's column names and its totals row in step with its new area.
func shiftTable(c sheet.Shift, table sheet.Table, area sheet.Rect) sheet.Table {
	if c.Axis == sheet.Rows {
		if c.Count < 0 && c.Span().Contains(sheet.Addr{Row: table.Area.Bottom}) {
			table.TotalsRows = 0
		}
		return table
	}
	at, grown := min(max(c.At-table.Area.Left, 0), len(table.Columns)), area.Cols()-table.Area.Cols()
	table.Columns = slices.Delete(slices.Clone(table.Columns), at, min(at+max(-grown, 0), len(table.Columns)))
	for n := 1; grown > 0; n++ {
		name := "Column" + strconv.Itoa(n)
		if !slices.ContainsFunc(table.Columns, func(taken string) bool { return strings.EqualFold(taken, name) }) {
			table.Columns = slices.Insert(table.Columns, at, name)
			at, grown = at+1, grown-1
		}
	}
	return table
}
