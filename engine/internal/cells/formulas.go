package cells

import (
	"iter"

	"cellroom/engine/internal/formula"
	"cellroom/engine/sheet"
)

// Formula returns a cell's formula, or nil.
func (s *Sheet) Formula(at sheet.Addr) *formula.Formula {
	if b := s.block(at.Col, at.Row/BlockRows); b != nil {
		return get(b.formulas, at.Row%BlockRows)
	}
	return nil
}

// Flags returns a cell's flags.
func (s *Sheet) Flags(at sheet.Addr) Flags {
	if b := s.block(at.Col, at.Row/BlockRows); b != nil {
		return get(b.flags, at.Row%BlockRows)
	}
	return 0
}

// Blocks yields the whole area of each block that meets area, column by column.
func (s *Sheet) Blocks(area sheet.Rect) iter.Seq[sheet.Rect] {
	return func(yield func(sheet.Rect) bool) {
		for col := area.Left; col <= min(area.Right, len(s.columns)-1); col++ {
			for band := area.Top / BlockRows; band <= min(area.Bottom/BlockRows, s.bands(col)-1); band++ {
				whole := sheet.Rect{Top: band * BlockRows, Left: col, Bottom: (band+1)*BlockRows - 1, Right: col}
				if s.block(col, band) != nil && !yield(whole) {
					return
				}
			}
		}
	}
}

// Formulas yields the formulas in area, column by column. It passes over blocks of constants at no cost.
func (s *Sheet) Formulas(area sheet.Rect) iter.Seq2[sheet.Addr, *formula.Formula] {
	return scanField(s, area, func(b *block) []*formula.Formula { return b.formulas })
}

// Flagged yields the cells in area that have any flag, column by column.
func (s *Sheet) Flagged(area sheet.Rect) iter.Seq2[sheet.Addr, Flags] {
	return scanField(s, area, func(b *block) []Flags { return b.flags })
}

func scanField[T comparable](s *Sheet, area sheet.Rect, field func(*block) []T) iter.Seq2[sheet.Addr, T] {
	return func(yield func(sheet.Addr, T) bool) {
		var zero T
		for whole := range s.Blocks(area) {
			items := field(s.block(whole.Left, whole.Top/BlockRows))
			for i := max(area.Top-whole.Top, 0); i < min(area.Bottom-whole.Top+1, len(items)); i++ {
				if items[i] != zero && !yield(sheet.Addr{Row: whole.Top + i, Col: whole.Left}, items[i]) {
					return
				}
			}
		}
	}
}
