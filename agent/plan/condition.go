package plan

import (
	"slices"
	"strings"

	"cellroom/agent/plan/internal/expr"
	"cellroom/agent/plan/internal/phrase"
)

// whereSlot leaves a condition to the model only if the request has something in it that code cannot read.
func (d *draft) whereSlot() slot {
	d.spokenPlaces()
	hasLooseValue := slices.ContainsFunc(d.mentions, func(m mention) bool {
		isFlag := m.value == "" && m.field.isLabel() && len(m.field.profileIn(d.book).values) <= 2 && !d.request.Precedes(m.Span, groupWords...)
		return isFlag || m.value != "" && !m.field.isPeriod && !d.isFirm(m)
	})
	hasLooseNot := d.says("not") && !slices.ContainsFunc(d.mentions, func(m mention) bool { return m.value != "" && d.isNegated(m) })
	needsDateField := len(d.spokenDates()) > 0 && d.dateField() == nil
	if d.hasFreeNumber() || hasLooseValue || needsDateField || len(d.unreadWords()) > 0 || d.says(conditionWords...) || hasLooseNot {
		return textSlot("where")
	}
	return choiceSlot("where", "")
}

var conditionWords = []string{
	"blank", "empty", "missing", "no", "without", "yet", "negative", "positive", "than", "above", "below", "over", "under", "exceed",
	"contain", "start", "end", "same", "equal", "before", "after", "where", "if", "with", "have", "has",
}

// condition reads and checks a slot that chooses records. Small models drop and invent filters, so whatever code can
// read in the request itself (values, dates and periods) it takes from there. It may return nil.
func (d *draft) condition(text string) (*expr.Node, error) {
	written, err := d.parse(text)
	if err != nil {
		return nil, err
	}
	var (
		tests []*expr.Node
		dated *field
	)
	for _, test := range written.Split("AND") {
		subject := d.subjectOf(test)
		switch {
		case subject != nil && subject.isPeriod || test.Kind == expr.KindField || test.Kind == expr.KindRaw:
		case subject != nil && subject == d.contrasted:
		case d.isModel() && test.IsComparison() && test.Args[0].Kind == expr.KindField && d.fieldsIn(test) == nil && d.namesPeriod():
		case subject != nil && subject.isDate() && d.spokenDates() != nil && !isBlankTest(test):
			dated = subject
		case d.isInvented(test):
			d.countsAll = true // the words that it was meant for may be about data that is missing
		default:
			tests = append(tests, test)
		}
	}
	where, err := d.mendTests(expr.Join("AND", tests...))
	if err != nil {
		return nil, err
	}
	if where != nil {
		where = d.checkNumbers(d.withSpokenSense(where))
	}
	when, err := d.when(dated)
	if err != nil {
		return nil, err
	}
	where = expr.Join("AND", d.withSpokenValues(where), when, d.spokenSign(where))
	return where, d.accept(where)
}

// namesPeriod reports whether code can tell the periods, whatever the model calls their field.
func (d *draft) namesPeriod() bool {
	periods, _ := d.afresh(nil).spokenPeriods()
	return periods != nil
}

// subjectOf returns the one field that a test is about, or nil.
func (d *draft) subjectOf(test *expr.Node) *field {
	fields := d.fieldsIn(test)
	if len(fields) != 1 {
		return nil
	}
	return fields[0]
}

func isBlankTest(test *expr.Node) bool {
	return test.IsBinary("=", "<>") && test.Args[1].Kind == expr.KindText && test.Args[1].Name == ""
}

// isInvented reports whether nothing in the request could stand for a test.
func (d *draft) isInvented(test *expr.Node) bool {
	if test.IsCall("OR") {
		return !slices.ContainsFunc(test.Args, func(arg *expr.Node) bool { return !d.isInvented(arg) })
	}
	if !test.IsComparison() {
		return false
	}
	literal, subject := test.Args[1], d.fieldOf(test.Args[0])
	isAddress := slices.ContainsFunc(d.addresses(), func(a address) bool { return strings.EqualFold(a.cells.Rect.String(), literal.Name) })
	switch {
	case literal.Kind == expr.KindField && d.fieldOf(literal) == nil:
		return !d.request.Has(literal.Name) || isAddress && d.isExplained(d.request.Find(literal.Name)[0])
	case !isLiteral(literal):
		return false
	case isAddress || subject != nil && subject.isDate() && !isBlankTest(test) && len(d.request.Dates()) == 0:
		return true
	case isBlankTest(test):
		return !d.request.Has("blank", "empty", "missing", "no", "not", "without", "with", "have", "has", "yet", "lack")
	case literal.IsNumber(0):
		return !d.request.Has("0", "zero", "negative", "positive", "no", "out of", "loss", "lost", "overdrawn") && len(d.unreadWords()) == 0
	case literal.Kind == expr.KindNumber:
		return false
	}
	if d.request.Has(literal.Name) || subject == nil {
		return false
	}
	_, isValue := subject.profileIn(d.book).values[phrase.Fold(literal.Name)]
	return !isValue || !d.isSpoken(subject, phrase.Fold(literal.Name)) && len(d.unreadWords()) == 0
}

// withSpokenSense turns round a threshold that the model wrote against the request's "over" or "under".
func (d *draft) withSpokenSense(where *expr.Node) *expr.Node {
	return where.Rewrite(func(test *expr.Node) *expr.Node {
		if !test.IsComparison() {
			return test
		}
		number, isSpoken := d.spokenNumber(test.Args[1])
		if isSpoken && d.request.Comparison(number.Span) != "" && !d.request.IsNegated(number.Span) {
			test.Name = d.request.Comparison(number.Span)
		}
		isBound := isSpoken && d.says("between") && d.request.Comparison(number.Span) == "" && !d.says("not between", "exclusive", "strictly")
		if isBound && test.IsBinary("<", ">") {
			test.Name += "=" // "between" takes in both ends, as in Excel
		}
		return test
	})
}

// spokenSign returns the test for "negative amounts", if the model has written none against 0.
func (d *draft) spokenSign(where *expr.Node) *expr.Node {
	for part := range where.All() {
		if part.IsNumber(0) {
			return nil
		}
	}
	for word, operator := range map[string]string{"negative": "<", "positive": ">"} {
		if d.says(word) && len(d.namedFigures()) == 1 && !d.says("negative and", "positive and", "not", "non") {
			return expr.Binary(expr.Field(d.namedFigures()[0].Name), operator, expr.Number(0))
		}
	}
	return nil
}

// when returns the request's condition on time. dated is the field that the model put it on, if any.
func (d *draft) when(dated *field) (*expr.Node, error) {
	if d.isModel() {
		return d.periodCondition()
	}
	dates := d.spokenDates()
	candidates := d.fieldsWhere(func(f *field) bool { return f.origin == own && f.isDate() })
	named := slices.DeleteFunc(slices.Clone(candidates), func(f *field) bool { return !d.isNamed(f) })
	switch {
	case len(dates) == 0 || len(candidates) == 0:
		return nil, nil
	case len(named) == 1:
		dated = named[0]
	case len(candidates) == 1:
		dated = candidates[0]
	case dated == nil:
		return nil, nil
	}
	return d.dateCondition(dated, dates)
}

// withSpokenValues makes the tests on each field agree with the values that the request names, and with its "not".
func (d *draft) withSpokenValues(where *expr.Node) *expr.Node {
	tests := where.Split("AND")
	for _, f := range d.fields {
		isOwnTest := func(test *expr.Node) bool { return d.subjectOf(test) == f && isValueTest(test) }
		isTangled := slices.ContainsFunc(tests, func(test *expr.Node) bool { return !isOwnTest(test) && slices.Contains(d.fieldsIn(test), f) })
		spoken := d.spokenValues(f, slices.DeleteFunc(slices.Clone(tests), func(test *expr.Node) bool { return !isOwnTest(test) }))
		if f.isPeriod || isTangled || spoken == nil {
			continue
		}
		var wanted, unwanted []string
		negated := false
		for i, m := range spoken {
			isListed := i > 0 && m.First-spoken[i-1].Last <= 1
			negated = m.negated || d.isNegated(m) || isListed && negated
			if negated {
				unwanted = append(unwanted, m.value)
			} else {
				wanted = append(wanted, m.value)
			}
		}
		tests = append(slices.DeleteFunc(tests, isOwnTest), d.testOf(f, slices.Compact(wanted), false), d.testOf(f, slices.Compact(unwanted), true))
		tests = slices.DeleteFunc(tests, func(test *expr.Node) bool { return test == nil })
	}
	return expr.Join("AND", tests...)
}

func isValueTest(test *expr.Node) bool {
	if test.IsCall("OR") {
		return !slices.ContainsFunc(test.Args, func(arg *expr.Node) bool { return !isValueTest(arg) })
	}
	return test.IsBinary("=", "<>") && test.Args[0].Kind == expr.KindField && !isBlankTest(test) && test.Args[1].Kind != expr.KindField
}

// spokenValues returns the mentions of a field's values that are meant as filters: those that the model's tests have,
// and those that can be nothing else.
func (d *draft) spokenValues(f *field, tests []*expr.Node) (spoken []mention) {
	for _, m := range d.mentions {
		if m.field != f || m.value == "" {
			continue
		}
		isTested := false
		for part := range expr.Join("AND", tests...).All() {
			isTested = isTested || part.Kind != expr.KindField && phrase.Fold(literalText(part)) == m.value
		}
		if isTested || d.isFirm(m) && !d.isExplained(m.Span) {
			spoken = append(spoken, m)
		}
	}
	return spoken
}

// isFirm reports whether a mention of a value could hardly be meant in another way.
func (d *draft) isFirm(m mention) bool {
	word := d.request.Words[m.First]
	isOrdinary := m.Len() == 1 && (word.IsDigits() || word.IsCommon() && !word.Stressed)
	isShared := slices.ContainsFunc(d.mentions, func(other mention) bool {
		return other.Overlaps(m.Span) && !other.partial && other.field != m.field && (other.value == "" || other.field.origin == own)
	})
	return !m.partial && !isOrdinary && !isShared
}

// isNegated reports whether a "not" bears on a mention, and not on another value before it.
func (d *draft) isNegated(m mention) bool {
	takenByOther := slices.ContainsFunc(d.mentions, func(other mention) bool {
		return other.value != "" && !other.partial && other.Last <= m.First && d.request.IsNegated(other.Span) && m.First-other.Last < 4
	})
	return d.request.IsNegated(m.Span) && !takenByOther
}
