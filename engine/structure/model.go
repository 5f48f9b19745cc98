package structure

import "math"

const (
	maxModelGap     = 4    // blank rows that a model runs on over
	maxOtherColumns = 4    // headed columns, beyond one for each period, that are not periods
	maxLines        = 2000 // rows of a model; a longer table is a list, whatever its headings
)

// withPeriods returns an outline as a model's, if a row of its header holds periods and labels stand to their left.
func (g *grid) withPeriods(o outline) outline {
	for row := o.first - 1; row >= o.top; row-- {
		periods, ok := g.periodsIn(row, o.span)
		if !ok {
			continue
		}
		periods = g.withoutYearTotal(row, periods)
		periods.right = g.lastUnder(o, row, periods)
		left, isLabelled := g.labelsOf(o, periods)
		if !isLabelled || !g.isMostlyPeriods(o, row, periods) {
			return o
		}
		o.left, o.right = left, max(o.right, periods.right)
		for g.holdsAny(o.right+1, o.top, o.first-1) {
			o.right++
		}
		o.periods, o.periodRow = periods, row
		return o
	}
	return o
}

// lastUnder returns the last column under a row of periods: that to which the last is merged, if no other table is in the way.
func (g *grid) lastUnder(o outline, row int, periods span) int {
	last := periods.left
	for last < g.extent(row, periods.right).Right && g.isFree(o.top, last+1) {
		last++
	}
	return last
}

// isMostlyPeriods tells a model from a wide list that has a few periods among its columns.
func (g *grid) isMostlyPeriods(o outline, row int, periods span) bool {
	others := span{o.left, periods.left - 1}.count(row, g.isFilled) + span{periods.right + 1, o.right}.count(row, g.isFilled)
	return others <= periods.width()+maxOtherColumns
}

// modelEnd returns the last row of a model: the last with figures before a long gap or the next header.
func (g *grid) modelEnd(o outline) int {
	floor := g.floor(o.top, o.span)
	last := o.first - 1
	for row := last; ; {
		next, ok := g.nextRow(row, o.span, maxModelGap)
		if !ok || next > floor || g.endsModel(o, next, next > row+1 || row > last) {
			return last
		}
		standsApart := next > last+1 && last >= o.first && g.isLoneFigure(o, next)
		if o.periods.find(next, g.isFilled) >= 0 && !standsApart || next == last+1 && g.isUnfilledLine(o, next) {
			last = next
		}
		row = next
	}
}

// isLoneFigure reports whether a row has a figure in the first of several periods and in no other, as an assumption has.
func (g *grid) isLoneFigure(o outline, row int) bool {
	return o.periods.width() > 2 && g.isFigure(row, o.periods.left) && o.periods.count(row, g.isFilled) == 1
}

// isUnfilledLine reports whether a row with nothing under the periods is a line, and not a note or the title of what follows.
func (g *grid) isUnfilledLine(o outline, row int) bool {
	return o.find(row, g.isFigure) >= 0 || !isNote(g.label(row, o.span)) && !g.endsModel(o, row+1, true)
}

// endsModel reports whether a row is the header of something else below a model. Only after a break can a list's be.
func (g *grid) endsModel(o outline, row int, afterBreak bool) bool {
	col := o.periods.find(row, g.isFilled)
	if col < 0 || g.isFigure(row, col) && !g.isPeriod(row, col) || !g.isHeadings(row, o.span) {
		return false
	}
	periods, hasPeriods := g.periodsIn(row, o.span)
	if !hasPeriods {
		return afterBreak && row > o.first+1 && g.isLabel(row, col) && g.contrast(row, o.span) > 1
	}
	if g.isText(row, periods.left) || g.value(row, periods.left) == g.value(o.periodRow, periods.left) {
		return true
	}
	// Figures may look like years, and a line may hold dates.
	step := g.value(row, periods.left+1).Number() - g.value(row, periods.left).Number()
	return afterBreak && (math.Abs(step) == 1 || g.kind(row, periods.left) == Date || !g.isFilled(row, periods.left+1))
}

// periodField returns a model's headings as a line.
func (g *grid) periodField(o outline, columns []Field) Field {
	f := g.field(o.periods.rows(o.periodRow, o.periodRow), nil)
	f.Name, f.Heading, f.Categories = "Period", g.cell(o.periodRow, o.left), nil
	for col := o.periods.left; col <= o.periods.right; col++ {
		heading, _ := g.heading(o, col)
		if heading != "" {
			f.Categories = append(f.Categories, columns[col-o.left].Name)
		}
	}
	return f
}
