package plan

import (
	"slices"

	"cellroom/agent/plan/internal/phrase"
	"cellroom/engine/sheet"
	"cellroom/engine/structure"
	"cellroom/engine/workbook"
)

var extendAction = &action{
	name: "extend", sign: extendSign, purpose: "carry a forecast on by more periods",
	compile: (*draft).extend, onlyAdds: true,
}

func extendSign(c cues) sign {
	isNamed := c.says("extend", "roll")
	goesOn := c.table.IsModel() && c.says("forward", "another", "next", "more", "further", "carry", "project")
	return signOf(c.edits && (isNamed || goesOn), isNamed && c.table.IsModel() && !c.wantsField)
}

// extend copies a model's last period onward, with its formulas and formats, and carries the headings on.
func (d *draft) extend() (Step, error) {
	const maxPeriods = 120
	if !d.table.IsModel() {
		return Step{}, ask("%s does not run across periods, so there is none to add.", d.table.Name)
	}
	periods, count := d.table.Periods.Cells, 1
	for _, n := range d.request.Numbers() {
		if n.Value >= 1 && n.Value <= maxPeriods && !n.IsPercent && !d.isInName(n.Span) {
			count = int(n.Value)
			d.explain(n.Span)
		}
	}
	count *= d.periodsInSpokenUnit()
	last := sheet.Range{Sheet: periods.Sheet, Rect: sheet.Rect{Top: d.table.Header.Top, Bottom: d.table.Body.Bottom, Left: periods.Right, Right: periods.Right}}
	added := last
	added.Left, added.Right = last.Right+1, last.Right+count
	if !d.isFree(added) {
		return Step{}, ask("%s is not empty, so the periods cannot go on there. Insert columns first.", d.book.Address(added))
	}
	d.call("copy_range", arguments{From: d.book.Address(last), To: d.book.Address(added)})
	headings, err := d.nextHeadings(periods, count)
	if err != nil {
		return Step{}, err
	}
	if headings != nil {
		d.write(op{Cell: d.book.Address(cellAt(periods.Sheet, periods.Top, added.Left)), Value: grid{headings}})
	}
	after, err := d.try()
	if err != nil {
		return Step{}, err
	}
	final := after.Cell(cornerOf(cellAt(periods.Sheet, periods.Top, added.Right))).Text()
	for _, date := range d.spokenDates() {
		if !d.request.Has(final) {
			d.doubt("The request speaks of %s, and the plan ends at %s. Say how many periods to add.", d.request.Written(date.Span), final)
		}
	}
	return d.edit(added, "Carry %s on by %s, to %s, with the last period's formulas and inputs.", d.table.Name, plural(count, "period"), final), nil
}

// periodsInSpokenUnit returns 12 if the request counts in years and the model runs in months, and so on.
func (d *draft) periodsInSpokenUnit() int {
	periods := d.cellsOf(d.fields[0])
	months := d.monthsApart(periods[max(len(periods)-2, 0):])
	switch {
	case months > 0 && 12%months == 0 && d.says("year"):
		return 12 / months
	case months == 1 && d.says("quarter"):
		return 3
	}
	return 1
}

// monthsApart returns the months from the first of two periods to the second, or 0 if their headings do not show that.
func (d *draft) monthsApart(periods []sheet.Value) int {
	var months []int
	for _, period := range periods {
		dates := phrase.Read(period.String()).Dates()
		day, isDay := d.dateIn(period)
		switch {
		case isDay && kindOfFormat(d.fields[0].NumberFormat) == structure.Date:
			months = append(months, int(day.Month()))
		case len(dates) == 1:
			months = append(months, int(dates[0].Start().Month()))
		}
	}
	if len(months) < 2 {
		return 0
	}
	return (months[1] - months[0] + 12) % 12
}

// nextHeadings returns the headings that follow a model's last two, or nil if formulas make them.
func (d *draft) nextHeadings(periods sheet.Range, count int) (headings []sheet.Value, err error) {
	from := periods
	from.Left = max(periods.Left, periods.Right-1)
	if d.book.Cell(cornerOf(cellAt(from.Sheet, from.Top, from.Right))).HasFormula() {
		return nil, nil
	}
	to := from.Rect
	to.Right += count
	changes, err := d.book.Fill(from, to, workbook.FillSeries)
	if err != nil {
		return nil, err
	}
	filled, err := d.view.With(changes...)
	if err != nil {
		return nil, err
	}
	for col := from.Right + 1; col <= to.Right; col++ {
		heading := filled.Workbook().Cell(cornerOf(cellAt(from.Sheet, from.Top, col)))
		if slices.Contains(d.table.Periods.Categories, heading.Text()) && d.doubts == nil {
			d.doubt("The heading %s repeats an earlier one.", heading.Text())
		}
		headings = append(headings, asConstant(heading.Value()))
	}
	return headings, nil
}
