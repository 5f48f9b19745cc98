package plan

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cellroom/agent/plan/internal/expr"
	"cellroom/agent/plan/internal/phrase"
	"cellroom/engine/sheet"
	"cellroom/engine/structure"
)

func dateNode(t time.Time) *expr.Node {
	return expr.Call("DATE", expr.Number(float64(t.Year())), expr.Number(float64(t.Month())), expr.Number(float64(t.Day())))
}

// dateIn reads a cell's number as a day, in the workbook's own calendar.
func (d *draft) dateIn(v sheet.Value) (time.Time, bool) {
	day, err := time.Parse(time.DateOnly, d.book.Show(v, dateFormat))
	return day, err == nil && v.Kind() == sheet.KindNumber
}

// spokenDates returns the request's dates that nothing else accounts for.
func (d *draft) spokenDates() []phrase.Date {
	return slices.DeleteFunc(d.request.Dates(), func(date phrase.Date) bool {
		isName := slices.ContainsFunc(d.mentions, func(m mention) bool { return !m.partial && !m.field.isPeriod && m.Overlaps(date.Span) })
		return isName || d.isExplained(date.Span)
	})
}

// mendDateTest compares a field with the date that the request gives, to the day that the request means.
func (d *draft) mendDateTest(f *field, test *expr.Node) (*expr.Node, error) {
	written := phrase.Read(literalText(test.Args[1])).Dates()
	for _, date := range d.request.Dates() {
		if len(written) > 0 && date.Covers(written[0]) {
			d.explain(date.Span)
			return d.dateTest(f, cmp.Or(d.request.Comparison(date.Span), test.Name), date)
		}
	}
	return nil, flawf("The request gives no date %s. Write dates as 2026-01-31.", literalText(test.Args[1]))
}

// dateCondition returns what the request's dates say of a field: in, before, after, or from one to another.
func (d *draft) dateCondition(f *field, dates []phrase.Date) (condition *expr.Node, err error) {
	operators, function := d.dateOperators(dates)
	last, isNegated := dates[len(dates)-1], false
	for i, date := range dates {
		if date.Year == 0 && last.Year != 0 {
			date.Year = last.Year
			if operators[i] == ">=" && date.Start().After(last.Start()) {
				date.Year-- // from November to February
			}
		}
		test, err := d.dateTest(f, operators[i], date)
		if err != nil {
			return nil, err
		}
		isListed := i > 0 && date.First-dates[i-1].Last <= 1
		isNegated = d.request.IsNegated(date.Span) || isNegated && isListed
		if operators[i] == "=" && isNegated {
			test, function = expr.Call("NOT", test), "AND"
		}
		d.explain(date.Span)
		condition = expr.Join(function, condition, test)
	}
	if d.says("not between") {
		return expr.Call("NOT", condition), nil
	}
	return condition, nil
}

// dateOperators returns how each date bounds the records, and whether AND or OR joins them.
func (d *draft) dateOperators(dates []phrase.Date) (operators []string, function string) {
	if len(dates) == 2 && d.isStretch(dates[0].Span, dates[1].Span) {
		return []string{">=", "<="}, "AND"
	}
	function = "OR"
	for _, date := range dates {
		operator := cmp.Or(d.timeComparison(date.Span), "=")
		if operator != "=" {
			function = "AND"
		}
		operators = append(operators, operator)
	}
	return operators, function
}

// timeComparison is Comparison for a date or a period: "due by March" is up to then, and a change "from April" lasts.
func (d *draft) timeComparison(s phrase.Span) string {
	switch {
	case d.request.Precedes(s, "by", "through"):
		return "<="
	case d.request.Precedes(s, "from", "starting", "starting in") && d.isModel() && d.plan.Action == "change_values":
		return ">="
	}
	return d.request.Comparison(s)
}

// isStretch reports whether two places in the request are the ends of one stretch of time.
func (d *draft) isStretch(from, to phrase.Span) bool {
	between := strings.TrimSpace(d.request.Text[d.request.Words[from.Last-1].End:d.request.Words[to.First].Start])
	return d.request.Precedes(from, "between") || d.request.Precedes(to, "to", "through", "until") || between == "-" || between == "–"
}

func (d *draft) dateTest(f *field, operator string, date phrase.Date) (*expr.Node, error) {
	if date.Year == 0 {
		var err error
		if date.Year, err = d.yearOf(f, date); err != nil {
			return nil, err
		}
	}
	subject := expr.Field(f.Name)
	from, until := dateNode(date.Start()), dateNode(date.End())
	switch operator {
	case "<", ">=":
		return expr.Binary(subject, operator, from), nil
	case ">":
		return expr.Binary(subject, ">=", until), nil
	case "<=":
		return expr.Binary(subject, "<", until), nil
	case "<>":
		return expr.Call("OR", expr.Binary(subject, "<", from), expr.Binary(subject, ">=", until)), nil
	}
	return expr.Call("AND", expr.Binary(subject, ">=", from), expr.Binary(subject, "<", until)), nil
}

// yearOf finds the year of a date that was given without one. It asks if the field has that date in several.
func (d *draft) yearOf(f *field, date phrase.Date) (int, error) {
	var years, covered []int
	for c := range d.book.Cells(f.Cells) {
		day, ok := d.dateIn(c.Value())
		if ok && !slices.Contains(years, day.Year()) {
			years = append(years, day.Year())
		}
		if ok && date.Covers(phrase.DateOf(day)) && !slices.Contains(covered, day.Year()) {
			covered = append(covered, day.Year())
		}
	}
	if covered != nil {
		years = covered
	}
	if len(years) == 1 {
		return years[0], nil
	}
	slices.Sort(years)
	written := d.request.Written(date.Span)
	question := ask("%s has dates in several years. Which %s do you mean?", f.Name, written)
	for _, year := range years[max(len(years)-maxChoices, 0):] {
		question.Choices = append(question.Choices, d.rewording(date.Span, written+" "+expr.Number(float64(year)).String()))
	}
	return 0, question
}

// spokenPeriod is a place where a request names one or more of a model's periods.
type spokenPeriod struct {
	phrase.Span
	keys []string
}

// periodKeys returns a model's periods, folded, from left to right.
func (d *draft) periodKeys() (keys []string) {
	for c := range d.book.Cells(d.fields[0].Cells) {
		keys = append(keys, phrase.Fold(c.Text()))
	}
	return keys
}

// spokenPeriods finds periods by their own names and as dates: 2026 is FY26, and all of that year's months.
func (d *draft) spokenPeriods() (spoken []spokenPeriod, err error) {
	for _, m := range d.mentions {
		if m.field.isPeriod && m.value != "" && !m.partial {
			spoken = append(spoken, spokenPeriod{m.Span, []string{m.value}})
		}
	}
	for _, date := range d.spokenDates() {
		if slices.ContainsFunc(spoken, func(s spokenPeriod) bool { return s.Overlaps(date.Span) }) {
			continue
		}
		keys := d.periodsIn(date)
		if keys == nil {
			return nil, d.unknownValue(d.fields[0], d.request.Written(date.Span))
		}
		spoken = append(spoken, spokenPeriod{date.Span, keys})
	}
	slices.SortFunc(spoken, func(a, b spokenPeriod) int { return a.First - b.First })
	return spoken, nil
}

func (d *draft) periodsIn(date phrase.Date) (keys []string) {
	for c := range d.book.Cells(d.fields[0].Cells) {
		dates := phrase.Read(c.Text()).Dates()
		day, isDay := d.dateIn(c.Value())
		if isDay && kindOfFormat(c.Style().NumberFormat) == structure.Date {
			dates = []phrase.Date{phrase.DateOf(day)}
		}
		if slices.ContainsFunc(dates, date.Covers) {
			keys = append(keys, phrase.Fold(c.Text()))
		}
	}
	return keys
}

// periodCondition returns the test for the periods that the request names, or nil.
func (d *draft) periodCondition() (*expr.Node, error) {
	spoken, err := d.spokenPeriods()
	if err != nil || spoken == nil || d.contrasted == d.fields[0] {
		return nil, err
	}
	all := d.periodKeys()
	var keys []string
	for _, s := range spoken {
		d.explain(s.Span)
		first, last := slices.Index(all, s.keys[0]), slices.Index(all, s.keys[len(s.keys)-1])
		bounded := map[string][]string{"<": all[:first], "<=": all[:last+1], ">": all[last+1:], ">=": all[first:], "": s.keys}
		keys = append(keys, bounded[d.timeComparison(s.Span)]...)
	}
	if len(spoken) == 2 && d.isStretch(spoken[0].Span, spoken[1].Span) {
		first, last := slices.Index(all, spoken[0].keys[0]), slices.Index(all, spoken[1].keys[len(spoken[1].keys)-1])
		keys = all[min(first, last) : max(first, last)+1]
	}
	if len(keys) == 0 {
		return nil, ask("%s has no such period.", d.table.Name)
	}
	return d.testOf(d.fields[0], keys, d.request.IsNegated(spoken[0].Span)), nil
}
