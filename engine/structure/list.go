package structure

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
		if next > last+1 && !g.resumes(o, last, next, figures) {
			break
		}
		if next > o.first && g.interrupts(o, next, figures) {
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

// interrupts reports whether a row is the header of another list.
func (g *grid) interrupts(o outline, row int, figures []int) bool {
	if len(figures) == 0 {
		return false
	}
	for _, col := range figures {
		if !g.isText(row, col) {
			return false
		}
	}
	repeatsHeader := o.hasHeader() && g.value(row, figures[0]) == g.value(o.first-1, figures[0])
	isBold := g.style(row, figures[0]).Font.Bold && !g.style(row+1, figures[0]).Font.Bold
	return (repeatsHeader || isBold) && g.isPlainHeader(row, o.span)
}

// resumes reports whether a list goes on in the next row, after blank ones.
func (g *grid) resumes(o outline, last, next int, figures []int) bool {
	if last < o.first {
		return o.width() > 1 && g.headsRecords(o, next)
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

// headsRecords reports whether the rows that follow a header and a gap are its own, and no table with another header.
func (g *grid) headsRecords(o outline, row int) bool {
	for range maxTitleRows {
		if o.count(row, g.isFilled) > 1 {
			return !g.isPlainHeader(row, o.span)
		}
		row++
	}
	return false
}

// isRecord reports whether a row is filled in as the list's records are.
func (g *grid) isRecord(o outline, last, row int, figures []int) bool {
	filled := o.count(row, g.isFilled)
	if 2*filled <= min(o.count(last, g.isFilled), o.count(o.first, g.isFilled)) {
		return false
	}
	if g.isText(o.first, o.left) && g.isFigure(row, o.left) && !g.isFigure(last, o.left) {
		return false
	}
	if len(figures) == 0 {
		return g.isHeadings(row, o.span) && !g.isPlainHeader(row, o.span)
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
	return (alike > unlike || unlike == 0 && filled > 1) && !g.isPlainHeader(row, o.span)
}

// sticksOut reports whether a row goes on beyond some columns, into cells that no table holds.
func (g *grid) sticksOut(row int, s span) bool {
	return g.holdsAny(s.left-1, row, row) || g.holdsAny(s.right+1, row, row)
}
