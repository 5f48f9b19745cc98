package grade

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// Summary expects a live figure for each group of a list, anywhere, with the group's keys to its left or above it.
// The formulas are for the first of rows: figure gives that row's group's figure, and each of keys a cell that names the group.
func Summary(rows, figure string, keys ...string) Check {
	return summary(rows, figure, keys, matches)
}

// SummaryByMonth is Summary for the months of a date, which may be labelled by a date, a name or a number.
func SummaryByMonth(rows, figure, date string) Check {
	return summary(rows, figure, []string{`TEXT(` + date + `,"yyyy-mm")`}, namesMonth)
}

func summary(rows, figure string, keys []string, names func(workbook.Cell, sheet.Value) bool) Check {
	return Check{find: func(c *comparison) error {
		r := c.want.area(rows)
		figures, err := c.want.values(r, figure)
		if err != nil {
			return err
		}
		groups := make([][]sheet.Value, len(figures))
		for _, key := range keys {
			values, err := c.want.values(r, key)
			if err != nil {
				return err
			}
			for i, value := range values {
				groups[i] = append(groups[i], value)
			}
		}
		for i, group := range groups {
			found := slices.ContainsFunc(c.added, func(cell workbook.Cell) bool {
				return matches(cell, figures[i]) && c.isLive(cell) && c.isLabelled(cell.At, group, names)
			})
			if !found {
				return mistakef("no live figure of %s is labelled %v", figures[i], group)
			}
		}
		c.claimAll()
		return nil
	}}
}

func (c *comparison) isLabelled(at sheet.Cell, keys []sheet.Value, names func(workbook.Cell, sheet.Value) bool) bool {
	for _, key := range keys {
		found := slices.ContainsFunc(c.added, func(label workbook.Cell) bool {
			left := label.At.Row == at.Row && label.At.Col < at.Col
			above := label.At.Col == at.Col && label.At.Row < at.Row
			return label.At.Sheet == at.Sheet && (left || above) && names(label, key)
		})
		if !found {
			return false
		}
	}
	return true
}

func namesMonth(label workbook.Cell, key sheet.Value) bool {
	month, err := time.Parse("2006-01", key.Text())
	if err != nil {
		return false
	}
	text := strings.ToLower(label.Text() + " " + label.Typed())
	return strings.Contains(text, key.Text()) || strings.Contains(text, strings.ToLower(month.Format("Jan"))) ||
		label.Value() == sheet.Number(float64(month.Month()))
}

// Chart expects one new chart of one of these kinds. Its only series has the values that an array formula gives, in any order, and labels.
func Chart(formula string, kinds ...string) Check {
	return Check{find: func(c *comparison) error {
		rows, err := c.want.Spill(sheet.Cell{Sheet: c.want.id}, formula)
		if err != nil {
			return err
		}
		if len(c.charts) != 1 {
			return mistakef("there are %d new charts, not 1", len(c.charts))
		}
		drawn := c.charts[0]
		if len(drawn.Series) != 1 {
			return mistakef("the chart has %d series, not 1", len(drawn.Series))
		}
		series := drawn.Series[0]
		var got []sheet.Value
		for _, item := range c.got.Items(drawn.on, series.Values) {
			got = append(got, item.Value)
		}
		switch {
		case !slices.Contains(kinds, series.Kind):
			return mistakef("the chart's kind is %s, not %s", series.Kind, kinds[0])
		case !slices.EqualFunc(ascending(got), ascending(slices.Concat(rows...)), equal):
			return mistakef("the chart shows %s, which are not the values of %s", series.Values, formula)
		case series.Categories == "":
			return mistakef("the chart's points have no labels")
		}
		c.charts = nil
		c.claimAll()
		return nil
	}}
}

func ascending(values []sheet.Value) []sheet.Value {
	return slices.SortedFunc(slices.Values(values), func(a, b sheet.Value) int { return cmp.Compare(a.Number(), b.Number()) })
}
