package structure

import (
	"strings"
	"unicode"
)

// maxHeaderRows is the most rows that headings take.
const maxHeaderRows = 4

// isTitle reports whether a row stands above a table, and is no part of it: a title, a note or a labelled constant.
func (g *grid) isTitle(row int, s span) bool {
	filled, first := s.count(row, g.isFilled), s.find(row, g.isFilled)
	if s.width() == 1 {
		return false
	}
	if filled == 1 {
		return !g.isLoneHeading(row, first, s)
	}
	if g.isHeadings(row, s) {
		isPair := filled == 2 && first == s.left && g.isFilled(row, first+1)
		return isPair && s.width() > 3 && s.count(row+1, g.isFilled) > 3 && g.isHeader(row+1, s)
	}
	for below := row + 1; below <= row+maxHeaderRows && !g.isBlankRow(below, s); below++ {
		if s.count(below, g.isFilled) > filled && g.isHeadings(below, s) && g.contrast(below, s) > 0 {
			return true
		}
	}
	return false
}

// isLoneHeading reports whether the only cell of a row heads a group of columns, or the figures beside a column of labels.
func (g *grid) isLoneHeading(row, col int, s span) bool {
	if col == s.left || !g.isText(row, col) {
		return false
	}
	if s.width() == 2 {
		return g.isNumber(row+1, col)
	}
	return g.extent(row, col).Cols() > 1 && g.isHeadings(row+1, s)
}

// isHeadings reports whether a row holds nothing but text and periods.
func (g *grid) isHeadings(row int, s span) bool {
	texts, filled := s.count(row, g.isText), s.count(row, g.isFilled)
	if texts == filled {
		return filled > 0
	}
	periods, ok := g.periodsIn(row, s)
	return ok && texts+periods.count(row, g.isNumber) == filled
}

// isHeader reports whether a row names the columns below it. A row of text does, unless it reads like the rows below.
func (g *grid) isHeader(row int, s span) bool {
	if !g.isHeadings(row, s) {
		return false
	}
	return s.count(row, g.isNumber) > 0 || g.contrast(row, s) > 0 || g.standsOut(row, s) || s.find(row, g.isLikeRecord) < 0
}

// contrast returns how many of a row's texts stand above a column of something else.
func (g *grid) contrast(row int, s span) int {
	return s.count(row, func(row, col int) bool { return g.isText(row, col) && g.holdsFigures(row+1, col) })
}

// holdsFigures reports whether a column, from a row down, starts with more numbers and booleans than texts.
func (g *grid) holdsFigures(top, col int) bool {
	lead := 0
	for row := top; row < top+sampleRows; row++ {
		switch g.kind(row, col) {
		case Empty:
			if lead != 0 {
				return lead > 0
			}
		case Text:
			lead--
		default:
			lead++
		}
	}
	return lead > 0
}

// standsOut reports whether a row is bold or filled with colour where the next two are not.
func (g *grid) standsOut(row int, s span) bool {
	col := s.find(row, g.isFilled)
	own, next, third := g.style(row, col), g.style(row+1, col), g.style(row+2, col)
	return own.Font.Bold && !next.Font.Bold || own.Fill != next.Fill && own.Fill != third.Fill
}

// isLikeRecord reports whether a text is repeated below, or is a code or an address of the same pattern as the next.
func (g *grid) isLikeRecord(row, col int) bool {
	text := g.value(row, col).Text()
	if text == "" {
		return false
	}
	for below := row + 1; below <= row+4*sampleRows && g.isFilled(below, col); below++ {
		if g.value(below, col).Text() == text {
			return true
		}
	}
	return pattern(text) != "" && pattern(text) == pattern(g.value(row+1, col).Text())
}

// pattern returns a text's digits as 9 and its signs as they are, or "" if it has neither a digit nor an @.
func pattern(text string) string {
	if !strings.ContainsAny(text, "0123456789@") {
		return ""
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '9'
		case unicode.IsLetter(r):
			return -1
		default:
			return r
		}
	}, text)
}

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
	_, hasPeriods := g.periodsIn(row, s)
	if hasPeriods {
		return true
	}
	if s.count(row, g.isFilled) == 1 && s.find(row, g.isFilled) == s.left && s.width() > 1 {
		return false // a section heading
	}
	for col := s.left; col <= s.right; col++ {
		above := g.extent(top, col)
		if above.Bottom >= row && !g.isFilled(row, col) || row == top+1 && above.Cols() > 1 && g.isText(row, col) && g.isText(row, col+1) && g.isSubheader(row, s) {
			return true
		}
	}
	return g.contrast(row, s) > 0 && g.isSubheader(row, s)
}

// isSubheader tells a row of headings from a first record that has words such as "n/a" in place of its figures.
func (g *grid) isSubheader(row int, s span) bool {
	isLabel := g.isText(row, s.left) && g.isText(row-1, s.left) && g.isText(row+1, s.left)
	return !isLabel || g.standsOut(row, s) || s.count(row-1, g.isFilled) < s.count(row, g.isFilled)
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
	if extent.Cols() > 1 {
		if extent.Right >= col {
			return start
		}
		return col
	}
	// With no merge, a heading runs on over the blanks beside it if it is one of several such groups.
	isGroups := row < o.first-1 && 2*o.count(row, g.isFilled) <= o.width() && o.count(row, g.isFilled) > 1
	if isGroups && start > o.left && g.isFilled(o.first-1, col) && g.repeatsHeading(o, col) {
		return start
	}
	return col
}

// repeatsHeading reports whether another column has the same words in the header's last row.
func (g *grid) repeatsHeading(o outline, col int) bool {
	own := g.value(o.first-1, col)
	return o.count(o.first-1, func(row, other int) bool { return g.value(row, other) == own }) > 1
}
