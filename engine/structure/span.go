package structure

import "cellroom/engine/sheet"

// span is a stretch of columns.
type span struct{ left, right int }

func (s span) width() int { return s.right - s.left + 1 }

func (s span) rows(top, bottom int) sheet.Rect {
	return sheet.Rect{Top: top, Left: s.left, Bottom: bottom, Right: s.right}
}

// count returns how many cells of a row pass a test.
func (s span) count(row int, test func(row, col int) bool) int {
	n := 0
	for col := s.left; col <= s.right; col++ {
		if test(row, col) {
			n++
		}
	}
	return n
}

// find returns the column of the first cell of a row that passes a test, or -1.
func (s span) find(row int, test func(row, col int) bool) int {
	for col := s.left; col <= s.right; col++ {
		if test(row, col) {
			return col
		}
	}
	return -1
}

func (g *grid) isBlankRow(row int, s span) bool { return s.find(row, g.isFilled) < 0 }

// nextRow returns the first row below this one that holds anything, if no more than maxBlank rows lie between.
func (g *grid) nextRow(row int, s span, maxBlank int) (int, bool) {
	for next := row + 1; next <= row+1+maxBlank; next++ {
		if !g.isBlankRow(next, s) {
			return next, true
		}
	}
	return 0, false
}

// holdsAny reports whether some rows of a column are free, and hold a value.
func (g *grid) holdsAny(col, top, bottom int) bool {
	if !g.isFree(top, col) {
		return false
	}
	for row := top; row <= bottom; row++ {
		if g.isFilled(row, col) {
			return true
		}
	}
	return false
}

// spanAround returns the columns that a cell is joined to, by what stands in its row and the next few.
func (g *grid) spanAround(at sheet.Addr) span {
	s := span{at.Col, at.Col}
	for bottom := at.Row; ; bottom++ {
		for g.holdsAny(s.left-1, at.Row, bottom) {
			s.left--
		}
		for g.holdsAny(s.right+1, at.Row, bottom) || g.isMergedOn(at.Row, s) {
			s.right++
		}
		if bottom == at.Row+sampleRows || bottom >= g.floor(at.Row, s) {
			return s
		}
		wider := span{s.left - 1, s.right + 1}
		isHeaderApart := bottom == at.Row && s.count(at.Row, g.isFilled) > 2 && g.isHeadings(at.Row, s) && !g.isPlainHeader(at.Row+2, s)
		if g.isBlankRow(bottom+1, wider) && !isHeaderApart {
			return s
		}
	}
}

// isMergedOn reports whether the last of several values in a row is merged across to a further one, as in a form.
func (g *grid) isMergedOn(row int, s span) bool {
	col := s.right
	for col > s.left && !g.isFilled(row, col) {
		col--
	}
	end := g.extent(row, col).Right
	return end > s.right && g.isFree(row, s.right+1) && g.holdsAny(end+1, row, row) && g.extent(row+1, col).Right == end
}

// runFrom returns the filled cells that follow one another along a row.
func (g *grid) runFrom(row, col int) span {
	s := span{col, col}
	for g.isFilled(row, s.right+1) {
		s.right++
	}
	return s
}
