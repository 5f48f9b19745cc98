package structure

// A report sets its labels and figures apart with blank columns, where two lists side by side each have labels of their own.
const (
	maxLabelReach = 8 // columns from a table's figures to its labels
	maxSpacers    = 2 // blank columns between two of figures
)

// figureRows returns the first few rows, from the top down to any other header, that hold a number in some columns.
func (g *grid) figureRows(top int, s span) []int {
	var rows []int
	for row, blank := top, 0; len(rows) < 2*sampleRows && blank < 2*sampleRows; row++ {
		if len(rows) > 0 && blank > 0 && g.isHeadings(row, s) {
			break
		}
		blank++
		if s.find(row, g.isNumber) >= 0 {
			rows, blank = append(rows, row), 0
		}
	}
	return rows
}

// labelsOf returns the first column of the labels that stand left of some figures, over any spacers.
// It returns false unless most rows of figures have one. Where there are no figures yet, any labels will do.
func (g *grid) labelsOf(o outline, figures span) (int, bool) {
	rows := g.figureRows(o.first, figures)
	if len(rows) == 0 {
		return o.left, o.left < figures.left
	}
	left, labelled := figures.left, 0
	for col := figures.left - 1; col >= figures.left-maxLabelReach && g.isFree(o.top, col); col-- {
		if !g.holdsLabel(col, o.first, rows[len(rows)-1]) {
			if col < o.left && 2*labelled > len(rows) {
				break
			}
			continue
		}
		left, labelled = col, 0
		for _, row := range rows {
			if (span{left, figures.left - 1}).find(row, g.isLabel) >= 0 {
				labelled++
			}
		}
	}
	return min(left, o.left), 2*labelled > len(rows)
}

func (g *grid) holdsLabel(col, top, bottom int) bool {
	for row := top; row <= bottom; row++ {
		if g.isLabel(row, col) {
			return true
		}
	}
	return false
}

// isUnlabelled reports whether some columns, from a row down, start with figures and have no words among them.
func (g *grid) isUnlabelled(top int, s span) bool {
	rows := g.figureRows(top, s)
	if len(rows) == 0 || rows[0] > top+sampleRows {
		return false
	}
	labelled := 0
	for _, row := range rows {
		if s.find(row, g.isLabel) >= 0 {
			labelled++
		}
	}
	return 2*labelled < len(rows)
}

// labelsLeft returns the first column of a list, which is that of the labels beside it if it has none of its own.
func (g *grid) labelsLeft(o outline) int {
	figures := o.span
	if !o.hasHeader() {
		figures.right = figures.left // units or remarks may follow them
	}
	if !g.isUnlabelled(o.first, figures) {
		return o.left
	}
	left, ok := g.labelsOf(o, figures)
	firstRow := g.figureRows(o.first, figures)[0]
	if !ok || (span{left, o.left - 1}).find(firstRow, g.isNumber) >= 0 { // those labels have figures of their own
		return o.left
	}
	return left
}

// labelsFigures reports whether a lone column holds the labels of figures to its right, and so is no list itself.
func (g *grid) labelsFigures(o outline) bool {
	beside := span{o.left + 1, o.left + maxLabelReach}
	labels, figures := 0, 0
	for row := o.top; row <= o.top+sampleRows; row++ {
		if !g.isLabel(row, o.left) {
			continue
		}
		labels++
		col := beside.find(row, g.isFilled)
		if !g.isFree(o.top, col) || !g.isNumber(row, col) {
			continue
		}
		if !g.isText(o.top, col) || g.runFrom(row, col).find(row, g.isLabel) < 0 {
			figures++
		}
	}
	return figures > 0 && 2*figures >= labels
}

// withFiguresRight returns a table with the further columns of figures that stand beyond spacers, row for row with it.
func (g *grid) withFiguresRight(o outline) outline {
	for {
		next, ok := g.nextColumns(o)
		if !ok || !g.isUnlabelled(o.first, next) || !g.isLevel(o, next) {
			return o
		}
		o.right = next.right
	}
}

// nextColumns returns the columns that hold anything in a table's first rows, beyond the spacers to its right.
func (g *grid) nextColumns(o outline) (span, bool) {
	bottom := min(o.first+sampleRows, o.bottom)
	for col := o.right + 1; col <= o.right+1+maxSpacers && g.isFree(o.top, col); col++ {
		if !g.holdsAny(col, o.top, bottom) {
			continue
		}
		next := span{col, col}
		for g.holdsAny(next.right+1, o.top, bottom) {
			next.right++
		}
		return next, col > o.right+1 && !g.meetsExcelTable(span{o.right + 1, next.right}.rows(o.top, o.bottom))
	}
	return span{}, false
}

// isLevel reports whether some columns start and end with a list. Two short lists may do so by chance, so those stay apart.
func (g *grid) isLevel(o outline, s span) bool {
	const minRows = 5
	if s.width() > 1 && o.bottom-o.first+1 < minRows || g.kind(o.first, s.left) == Date {
		return false
	}
	if o.hasHeader() && g.isBlankRow(o.first-1, s) || !o.hasHeader() && s.find(o.top, g.isNumber) < 0 {
		return false
	}
	return !g.isBlankRow(o.bottom, s) && g.isBlankRow(o.bottom+1, s)
}

// withMargins fits a list's sides to its records. A remark that touches one is taken in, so that it moves with its row,
// and a column that holds nothing in its rows is left out.
func (g *grid) withMargins(o outline) outline {
	touches := func(col int) bool {
		return g.holdsAny(col, o.top, o.bottom) && !g.meetsExcelTable(span{col, col}.rows(o.top, o.bottom))
	}
	for o.width() > 1 && !touches(o.right) {
		o.right--
	}
	for o.width() > 1 && !touches(o.left) {
		o.left++
	}
	for touches(o.right + 1) {
		o.right++
	}
	for touches(o.left - 1) {
		o.left--
	}
	return o
}
