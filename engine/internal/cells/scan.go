package cells

import (
	"iter"

	"cellroom/engine/sheet"
)

// ByColumn yields the cells in area that hold anything, even only a style, column by column.
// This is the fast order. Its cost follows the cells that exist, not the size of area.
func (s *Sheet) ByColumn(area sheet.Rect) iter.Seq2[sheet.Addr, Cell] {
	return func(yield func(sheet.Addr, Cell) bool) {
		for col := area.Left; col <= min(area.Right, len(s.columns)-1); col++ {
			for band := area.Top / BlockRows; band <= min(area.Bottom/BlockRows, s.bands(col)-1); band++ {
				b, top := s.block(col, band), band*BlockRows
				for i := max(area.Top-top, 0); i < min(area.Bottom-top+1, b.length()); i++ {
					if c := b.cell(i); c != (Cell{}) && !yield(sheet.Addr{Row: top + i, Col: col}, c) {
						return
					}
				}
			}
		}
	}
}

// ByRow yields the same cells as ByColumn, in reading order.
func (s *Sheet) ByRow(area sheet.Rect) iter.Seq2[sheet.Addr, Cell] {
	return func(yield func(sheet.Addr, Cell) bool) {
		right, bands := min(area.Right, len(s.columns)-1), 0
		for col := area.Left; col <= right; col++ {
			bands = max(bands, s.bands(col))
		}
		var cols []int
		for band := area.Top / BlockRows; band <= min(area.Bottom/BlockRows, bands-1); band++ {
			top, length := band*BlockRows, 0
			cols = cols[:0]
			for col := area.Left; col <= right; col++ {
				if n := s.block(col, band).length(); n > 0 {
					cols, length = append(cols, col), max(length, n)
				}
			}
			for i := max(area.Top-top, 0); i < min(area.Bottom-top+1, length); i++ {
				for _, col := range cols {
					if c := s.block(col, band).cell(i); c != (Cell{}) && !yield(sheet.Addr{Row: top + i, Col: col}, c) {
						return
					}
				}
			}
		}
	}
}

// bands returns how many blocks tall a column is.
func (s *Sheet) bands(col int) int {
	if c := get(s.columns, col); c != nil {
		return len(c.blocks)
	}
	return 0
}

// Used returns the smallest rectangle from A1 that holds every value and formula, or false for an empty sheet.
func (s *Sheet) Used() (sheet.Rect, bool) {
	used := sheet.Rect{Bottom: -1, Right: -1}
	for col := range s.columns {
		if row := s.LastRow(col); row >= 0 {
			used.Bottom, used.Right = max(used.Bottom, row), col
		}
	}
	return used, used.Valid()
}

// LastRow returns the last row of a column that holds a value or formula, or -1.
func (s *Sheet) LastRow(col int) int {
	for band := s.bands(col) - 1; band >= 0; band-- {
		b := s.block(col, band)
		for i := b.length() - 1; i >= 0; i-- {
			if !b.cell(i).IsEmpty() {
				return band*BlockRows + i
			}
		}
	}
	return -1
}

// Unshared yields the area of each block that s does not share with an earlier fork, column by column.
// Every cell that differs between the two lies in one of them. With nil for earlier, it yields all blocks.
func (s *Sheet) Unshared(earlier *Sheet) iter.Seq[sheet.Rect] {
	if earlier == nil {
		earlier = &Sheet{}
	}
	return func(yield func(sheet.Rect) bool) {
		for col := range max(len(s.columns), len(earlier.columns)) {
			if get(s.columns, col) == get(earlier.columns, col) {
				continue
			}
			for band := range max(s.bands(col), earlier.bands(col)) {
				area := sheet.Rect{Top: band * BlockRows, Left: col, Bottom: (band+1)*BlockRows - 1, Right: col}
				if s.block(col, band) != earlier.block(col, band) && !yield(area) {
					return
				}
			}
		}
	}
}
