package structure

import (
	"regexp"
	"strings"
)

// maxListGap is the most blank rows that a list runs on over.
const maxListGap = 2

// listEnd returns the last row of a list, with its totals but with no note below.
func (g *grid) listEnd(o outline) int {
	floor := g.floor(o.top, o.span)
	figures := g.figureColumns(o)
	last := o.first - 1
	for {
		next, ok := g.nextRow(last, o.span, maxListGap)
		if !ok || next > floor {
			break
		}
		if next > last+1 && !g.resumes(o, last, next, figures) || next > o.first && g.interrupts(o, next, figures) {
			break
		}
		last = next
	}
	for last > o.first && g.isFootnote(o, last) {
		last--
	}
	return last
}

// figureColumns returns the columns of a list that start with something other than text.
func (g *grid) figureColumns(o outline) []int {
	var columns []int
	for col := o.left; col <= o.right; col++ {
		if g.holdsFigures(o.first, col) {
			columns = append(columns, col)
		}
	}
	return columns
}

// interrupts reports whether a row, with no blank one above it, is the header of another list.
func (g *grid) interrupts(o outline, row int, figures []int) bool {
	if len(figures) == 0 {
		return false
	}
	for _, col := range figures {
		if !g.isText(row, col) {
			return false
		}
	}
	return g.isHeadings(row, o.span) && g.contrast(row, o.span) > 0 && g.standsOut(row, o.span)
}

// resumes reports whether a list goes on in the next row, after blank ones.
func (g *grid) resumes(o outline, last, next int, figures []int) bool {
	if last < o.first {
		return o.width() > 1 && !g.startsTable(next, o.span, true)
	}
	if g.isTotal(next, o) {
		return true
	}
	if g.isGrandTotal(last, o) || g.sticksOut(next, o.span) && !g.sticksOut(last, o.span) {
		return false
	}
	if o.width() > 1 && o.count(next, g.isFilled) == 1 { // the name of a group, if records follow
		after, ok := g.nextRow(next, o.span, 1)
		if !ok || !o.hasHeader() {
			return false
		}
		next = after
	}
	return g.isRecord(o, last, next, figures)
}

// isRecord reports whether a row is filled in as the list's records are.
func (g *grid) isRecord(o outline, last, row int, figures []int) bool {
	filled := o.count(row, g.isFilled)
	if 2*filled <= min(o.count(last, g.isFilled), o.count(o.first, g.isFilled)) {
		return false
	}
	if len(figures) == 0 {
		return g.isHeadings(row, o.span) && !g.startsTable(row, o.span, false)
	}
	alike, unlike := 0, 0
	for _, col := range figures {
		kind := g.kind(row, col)
		switch {
		case kind == Empty:
		case kind == Text, kind != g.kind(last, col) && kind != g.kind(o.first, col) && g.isFilled(last, col):
			unlike++
		default:
			alike++
		}
	}
	return alike > unlike && !g.isHeadings(row, o.span)
}

// startsTable reports whether a row is plainly a header, or with orTitle, the title above one.
func (g *grid) startsTable(row int, s span, orTitle bool) bool {
	if orTitle && s.count(row, g.isFilled) == 1 {
		row, _ = g.nextRow(row, s, 1)
	}
	return g.isHeadings(row, s) && (s.count(row, g.isNumber) > 0 || g.contrast(row, s) > 0 || g.standsOut(row, s))
}

// sticksOut reports whether a row goes on beyond some columns, into cells that no table holds.
func (g *grid) sticksOut(row int, s span) bool {
	return g.holdsAny(s.left-1, row, row) || g.holdsAny(s.right+1, row, row)
}

// isFootnote reports whether the last row of a list is blank, or a remark and no record.
func (g *grid) isFootnote(o outline, row int) bool {
	col := o.find(row, g.isFilled)
	if col < 0 {
		return true
	}
	if o.width() == 1 || o.count(row, g.isFilled) > 1 || !g.isText(row, col) {
		return false
	}
	return isNote(g.value(row, col).Text()) || g.isTotal(row-1, o) || g.isBlankRow(row-1, o.span) || g.startsTable(row+1, o.span, false)
}

var noteStart = regexp.MustCompile(`(?i)^\s*(\*|†|\(\w\)|(notes?|sources?|nb)\b)`)

// isNote reports whether a text reads as a sentence or a footnote.
func isNote(text string) bool {
	const sentenceWords = 7
	words := len(strings.Fields(text))
	return words >= sentenceWords || words > 2 && strings.HasSuffix(text, ".") || words > 1 && noteStart.MatchString(text)
}
