package calc

import (
	"cmp"
	"slices"

	"github.com/tidwall/rtree"

	"cellroom/engine/internal/cells"
	"cellroom/engine/sheet"
)

// arrays is a pass's working copy of those of a sheet's Header.Arrays that have more than one cell.
type arrays struct {
	areas   rtree.RTreeGN[int, sheet.Rect]
	changed bool
}

func (p *pass) arraysOf(i int) *arrays {
	if p.arrays[i] == nil {
		p.arrays[i] = &arrays{}
		for _, area := range p.book.Sheets[i].Arrays {
			p.arrays[i].add(area)
		}
	}
	return p.arrays[i]
}

func (a *arrays) add(area sheet.Rect) {
	if low, high := (region{0, area}).corners(); area.Size() > 1 {
		a.areas.Insert(low, high, area)
	}
}

func (a *arrays) replace(old, area sheet.Rect) {
	low, high := region{0, old}.corners()
	a.areas.Delete(low, high, old)
	a.add(area)
	a.changed = true
}

func (a *arrays) meeting(area sheet.Rect) []sheet.Rect {
	if a.areas.Len() == 0 {
		return nil
	}
	return search(&a.areas, region{0, area})
}

// from returns the area that the formula in a cell fills, and whether that is more than the cell itself.
func (a *arrays) from(corner sheet.Addr) (sheet.Rect, bool) {
	if a.areas.Len() == 0 {
		return corner.Rect(), false
	}
	for _, area := range a.meeting(corner.Rect()) {
		if area.Corner() == corner {
			return area, true
		}
	}
	return corner.Rect(), false
}

// saveArrays brings each sheet's Header.Arrays up to date.
func (p *pass) saveArrays() {
	for i, a := range p.arrays {
		if a == nil || !a.changed {
			continue
		}
		s := p.book.Sheets[i]
		areas := a.meeting(sheet.Everything())
		for _, area := range s.Arrays {
			if area.Size() == 1 && s.Formula(area.Corner()).Mode() == sheet.Array {
				areas = append(areas, area)
			}
		}
		slices.SortFunc(areas, func(a, b sheet.Rect) int { return cmp.Or(a.Top-b.Top, a.Left-b.Left) })
		s.Arrays, a.changed = areas, false
	}
}

// dropDeadArrays clears the areas whose formula has been overwritten, or has been given another area.
func (p *pass) dropDeadArrays(i int) {
	s := p.book.Sheets[i]
	latest := make(map[sheet.Addr]int, len(s.Arrays))
	for n, area := range s.Arrays {
		latest[area.Corner()] = n
	}
	var alive []sheet.Rect
	for n, area := range s.Arrays {
		if f := s.Formula(area.Corner()); f != nil && f.Mode() != sheet.Legacy && latest[area.Corner()] == n {
			alive = append(alive, area)
		} else {
			p.vacate(region{i, area})
			p.queue = append(p.queue, region{i, area})
		}
	}
	if len(alive) < len(s.Arrays) {
		s.Arrays, p.arrays[i] = alive, nil
	}
}

// vacate clears the spilled cells in a region.
func (p *pass) vacate(r region) {
	s := p.book.Sheets[r.sheet]
	for at, flags := range s.Flagged(r.Rect) {
		if flags&cells.Spilled != 0 && s.Formula(at) == nil {
			p.store(place{r.sheet, at}, sheet.Value{}, 0)
		}
	}
	p.vacated = append(p.vacated, r)
}

// fill writes a result to its formula's cell, and to the rest of its area or spill.
func (p *pass) fill(at place, o outcome) {
	a, result := p.arraysOf(at.sheet), o.array
	old, wasArray := a.from(at.Addr)
	if len(p.blocked) > 0 {
		delete(p.blocked, at)
	}
	if result == nil && !wasArray {
		p.store(at, o.value, o.flags)
		return
	}
	area := old
	if p.formulaAt(at).Mode() == sheet.Dynamic {
		if area = at.Rect(); result != nil {
			area.Bottom, area.Right = at.Row+result.Rows()-1, at.Col+result.Cols()-1
		}
		if !p.isClear(at, area, old) {
			if p.blocked == nil {
				p.blocked = map[place]sheet.Rect{}
			}
			p.blocked[at], area, result, o.value = area, at.Rect(), nil, sheet.Error(sheet.ErrSpill)
		}
		p.resize(at.sheet, old, area)
	}
	s := p.book.Sheets[at.sheet]
	for cell := range area.Addrs() {
		v := o.value
		if result != nil {
			v = result.Stretched(cell.Row-at.Row, cell.Col-at.Col)
		}
		if cell == at.Addr {
			p.store(at, shown(v), o.flags)
		} else if !isInput(s.Cell(cell)) {
			p.store(place{at.sheet, cell}, shown(v), cells.Spilled|o.flags&cells.OutOfDate)
			p.pending.remove(place{at.sheet, cell})
		}
	}
}

func (p *pass) resize(i int, old, area sheet.Rect) {
	if area == old {
		return
	}
	p.filled = p.filledCells() + area.Size() - old.Size()
	p.arraysOf(i).replace(old, area)
	for _, lost := range old.Without(area) {
		p.vacate(region{i, lost})
	}
	for _, won := range area.Without(old) {
		p.grown = append(p.grown, region{i, won})
	}
}

// isClear reports whether a formula may spill over an area, given the one that it fills now.
func (p *pass) isClear(at place, area, own sheet.Rect) bool {
	if area.Size() == 1 {
		return true
	}
	s := p.book.Sheets[at.sheet]
	if !area.Valid() || p.filledCells()+area.Size()-own.Size() > cells.MaxCells || slices.ContainsFunc(s.Layout.Merges, area.Overlaps) ||
		slices.ContainsFunc(s.Tables, func(t sheet.Table) bool { return t.Area.Overlaps(area) }) ||
		slices.ContainsFunc(p.arraysOf(at.sheet).meeting(area), func(other sheet.Rect) bool { return other != own }) {
		return false
	}
	for cell, c := range s.ByColumn(area) {
		if cell != at.Addr && isInput(c) {
			return false
		}
	}
	return true
}

// filledCells returns about how many cells the book's arrays fill, so that spills cannot take up all memory.
func (p *pass) filledCells() int {
	if p.filled == 0 {
		p.filled = 1
		for _, s := range p.book.Sheets {
			for _, area := range s.Arrays {
				p.filled += area.Size()
			}
		}
	}
	return p.filled
}

func isInput(c cells.Cell) bool {
	return c.Formula != nil || (!c.Value.IsBlank() && c.Flags&cells.Spilled == 0)
}

// shown returns a result as a cell holds it: a formula that reads a blank gives 0.
func shown(v sheet.Value) sheet.Value {
	if v.IsBlank() {
		return sheet.Number(0)
	}
	return v
}

// spillOf returns the area that the formula in a cell fills.
func (p *pass) spillOf(at place) sheet.Rect {
	area, _ := p.arraysOf(at.sheet).from(at.Addr)
	return area
}
