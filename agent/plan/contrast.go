package plan

import (
	"fmt"
	"slices"

	"cellroom/agent/plan/internal/expr"
	"cellroom/agent/plan/internal/phrase"
	"cellroom/engine/sheet"
)

// side is one of two sets of records that a request compares.
type side struct {
	name string
	test *expr.Node
}

func (d *draft) asksForShare() bool {
	return d.says("what percent", "percent of", "share", "proportion", "fraction") && !slices.ContainsFunc(d.request.Numbers(), func(n phrase.Number) bool { return n.IsPercent })
}

func (d *draft) asksForGrowth() bool {
	return d.says("growth", "percent", "what rate") || d.says("grow", "grew") && !d.says("how much")
}

// sides returns the two values, dates or periods that the request compares, with the one to start from first, or nil.
func (d *draft) sides() ([]side, error) {
	if !d.says("difference", "than", "versus", "vs", "compared", "growth", "grow", "grew", "change", "increase", "rise", "rose", "fall", "fell", "drop", "gap", "go up", "go down") {
		return nil, nil
	}
	sides, spans, err := d.sidesInTime()
	if err != nil {
		return nil, err
	}
	if len(sides) != 2 {
		sides, spans = d.sidesByValue()
	}
	if len(sides) != 2 {
		return nil, nil
	}
	for _, span := range spans {
		d.explain(span)
	}
	d.contrasted = d.fieldsIn(sides[0].test)[0]
	if !d.isStretch(spans[0], spans[1]) || !d.contrasted.isPeriod && !d.contrasted.isDate() {
		slices.Reverse(sides) // "A than B" starts from B
	}
	return sides, d.accept(sides[0].test)
}

func (d *draft) sidesInTime() (sides []side, spans []phrase.Span, err error) {
	if d.isModel() {
		periods, err := d.spokenPeriods()
		for _, period := range periods {
			sides = append(sides, side{d.request.Written(period.Span), d.testOf(d.fields[0], period.keys, false)})
			spans = append(spans, period.Span)
		}
		return sides, spans, err
	}
	dates, dated := d.spokenDates(), d.dateField()
	if len(dates) != 2 || dated == nil {
		return nil, nil, nil
	}
	for _, date := range dates {
		if date.Year == 0 {
			date.Year = dates[1].Year
		}
		test, err := d.dateTest(dated, "=", date)
		if err != nil {
			return nil, nil, err
		}
		sides, spans = append(sides, side{d.request.Written(date.Span), test}), append(spans, date.Span)
	}
	return sides, spans, nil
}

func (d *draft) sidesByValue() ([]side, []phrase.Span) {
	for _, f := range d.fields {
		spoken := slices.DeleteFunc(slices.Clone(d.mentions), func(m mention) bool { return m.field != f || m.value == "" || !d.isFirm(m) })
		if len(spoken) != 2 {
			continue
		}
		var sides []side
		for _, m := range spoken {
			sides = append(sides, side{f.profileIn(d.book).texts[m.value], d.testOf(f, []string{m.value}, false)})
		}
		return sides, []phrase.Span{spoken[0].Span, spoken[1].Span}
	}
	return nil, nil
}

// contrast gives the difference, or the growth, from one side to the other.
func (d *draft) contrast(m measure, sides []side) (figure, error) {
	var parts [2]figure
	for i, s := range sides {
		var err error
		if parts[i], err = d.plainFigure(measure{m.kind, m.of, expr.Join("AND", m.where, s.test)}); err != nil {
			return figure{}, err
		}
	}
	from, to := parts[0].value.Number(), parts[1].value.Number()
	f := figure{value: sheet.Number(to - from), numberFormat: parts[0].numberFormat}
	f.title = fmt.Sprintf("%s%s, %s less %s", d.title(m), d.whereInWords(m.where), sides[1].name, sides[0].name)
	f.basis = fmt.Sprintf(" (%s against %s)", d.show(parts[1].value, f.numberFormat), d.show(parts[0].value, f.numberFormat))
	f.formula = combined(parts[1], "-", parts[0])
	if !d.asksForGrowth() {
		return f, nil
	}
	if from <= 0 {
		return f, ask("%s is %s, so no growth can be measured from it.", parts[0].title, d.show(parts[0].value, f.numberFormat))
	}
	f.title = fmt.Sprintf("Growth in %s%s, from %s to %s", d.title(m), d.whereInWords(m.where), sides[0].name, sides[1].name)
	f.value, f.numberFormat = sheet.Number(to/from-1), percentFormat
	one := figure{formula: func(liveForm, place) *expr.Node { return expr.Number(1) }}
	f.formula = combined(figure{formula: combined(parts[1], "/", parts[0])}, "-", one)
	return f, nil
}

// share gives a measure as a part of the same measure over all records, or over those that stand before the verb:
// "what share of Oban's crates came from Ann".
func (d *draft) share(m measure) (figure, error) {
	verb := slices.IndexFunc(d.request.Words, func(w phrase.Word) bool {
		return slices.Contains([]string{"came", "come", "comes", "went", "go", "goes", "are", "were", "is", "was", "have", "has", "had"}, w.Text) && w.Start > len("what was")
	})
	tests := m.where.Split("AND")
	base := slices.DeleteFunc(slices.Clone(tests), func(test *expr.Node) bool {
		subject := d.subjectOf(test)
		isEarlyDate := subject != nil && subject.isDate() && slices.ContainsFunc(d.request.Dates(), func(date phrase.Date) bool { return date.First < verb })
		return !isEarlyDate && !slices.ContainsFunc(d.mentions, func(said mention) bool { return said.field == subject && said.value != "" && said.First < verb })
	})
	if len(base) == len(tests) {
		base = nil
	}
	part, err := d.plainFigure(m)
	if err != nil {
		return figure{}, err
	}
	whole, err := d.plainFigure(measure{m.kind, m.of, expr.Join("AND", base...)})
	if err != nil {
		return figure{}, err
	}
	if whole.value.Number() == 0 {
		return figure{}, ask("%s is 0, so nothing has a share of it.", whole.title)
	}
	return figure{
		title: part.title + ", as a share of all" + d.whereInWords(expr.Join("AND", base...)),
		value: sheet.Number(part.value.Number() / whole.value.Number()), numberFormat: percentFormat,
		basis:   fmt.Sprintf(" (%s of %s)", d.show(part.value, part.numberFormat), d.show(whole.value, part.numberFormat)),
		formula: combined(part, "/", whole),
	}, nil
}

func combined(a figure, operator string, b figure) func(liveForm, place) *expr.Node {
	return func(form liveForm, at place) *expr.Node {
		if a.formula == nil || b.formula == nil {
			return nil
		}
		left, right := a.formula(form, at), b.formula(form, at)
		if left == nil || right == nil {
			return nil
		}
		return expr.Binary(left, operator, right)
	}
}
