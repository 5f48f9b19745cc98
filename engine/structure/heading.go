package structure

import "strings"

// maxHeaderRows is the most rows that headings take.
const maxHeaderRows = 4

// headerEnd returns the row after the last one of a header.
func (g *grid) headerEnd(top int, s span) int {
	row := top + 1
	for row < top+maxHeaderRows && g.continuesHeader(top, row, s) {
		row++
	}
	return row
}

// continuesHeader reports whether a row holds more headings: those under merged ones, periods, or units above figures.
func (g *grid) continuesHeader(top, row int, s span) bool {
	if !g.isHeadings(row, s) {
		return false
	}
	periods, hasPeriods := g.periodsIn(row, s)
	if hasPeriods {
		return g.arePeriodsUnderHeadings(row, s, periods)
	}
	isSection := s.count(row, g.isFilled) == 1 && (g.isFilled(row, s.left) || g.contrast(row, s) == 0)
	if isSection || s.width() == 1 {
		return false
	}
	isMergedDown := func(row, col int) bool { return g.extent(top, col).Bottom >= row }
	isUnderGroup := func(row, col int) bool {
		return g.extent(row-1, col).Cols() > 1 && g.isText(row, col) && g.isText(row, col+1)
	}
	if s.find(row, isMergedDown) >= 0 || s.find(row, isUnderGroup) >= 0 {
		return true
	}
	isMiddle := !g.isFilled(row, s.left) && g.isHeadings(row+1, s) && g.contrast(row+1, s) > 1
	return isMiddle || g.contrast(row, s) > 0 && g.isSubheader(row, s)
}

// arePeriodsUnderHeadings tells a row of periods from a first record that holds some, such as a start and an end.
func (g *grid) arePeriodsUnderHeadings(row int, s, periods span) bool {
	rows := g.figureRows(row+1, periods)
	if len(rows) == 0 || periods.find(rows[0], g.isNumber) == periods.find(rows[0], g.isDate) {
		return false
	}
	return s.count(row-1, g.isFilled) < s.width() || !g.isFilled(row, s.left) || g.isText(row, periods.left) || g.standsOut(row, s)
}

// isSubheader tells a row of headings from a first record that has words such as "n/a" in place of its figures.
func (g *grid) isSubheader(row int, s span) bool {
	if s.find(row, g.isPlaceholder) >= 0 && g.isLabel(row, s.left) {
		return false
	}
	continuesLabels := g.isText(row, s.left) && g.isText(row-1, s.left) && g.isText(row+1, s.left)
	return !continuesLabels || g.standsOut(row, s) || s.count(row-1, g.isFilled) < s.count(row, g.isFilled)
}

// heading returns the words above a column, from the top down, and the row of the last of them.
func (g *grid) heading(o outline, col int) (string, int) {
	var words []string
	last := o.first - 1
	for row := o.top; row < o.first; row++ {
		text := g.text(row, g.headingColumn(o, row, col))
		if text != "" {
			words = append(words, text)
			last = row
		}
	}
	return strings.Join(words, " "), last
}

// headingColumn returns the column of the cell that speaks for this one in a header: itself, or the first of its group.
func (g *grid) headingColumn(o outline, row, col int) int {
	start := col
	for start > o.left && !g.isFilled(row, start) {
		start--
	}
	extent := g.extent(row, start)
	if extent.Right >= col {
		return start
	}
	// With no merge, a heading runs on over the blanks beside it if the headings under it are repeated in another group.
	mayRunOn := extent.Cols() == 1 && row < o.first-1 && start > o.left && g.isFilled(o.first-1, col)
	if mayRunOn && o.count(row, g.isFilled) > 1 && g.repeatsHeading(o, col) {
		return start
	}
	return col
}

// repeatsHeading reports whether another column has the same words in the header's last row.
func (g *grid) repeatsHeading(o outline, col int) bool {
	own := g.value(o.first-1, col)
	return o.count(o.first-1, func(row, other int) bool { return g.value(row, other) == own }) > 1
}
