package plan

import (
	"slices"

	"cellroom/agent/plan/internal/expr"
	"cellroom/agent/plan/internal/phrase"
)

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
		case subject != nil && subject.isDate() && d.spokenDates() != nil && !isBlankTest(test):
			dated = subject
		case d.isInvented(test):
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
	where = expr.Join("AND", d.withSpokenValues(where), when)
	return where, d.accept(where)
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
	if !test.IsComparison() || !isLiteral(test.Args[1]) {
		return false
	}
	literal := test.Args[1]
	switch {
	case isBlankTest(test):
		return !d.request.Has("blank", "empty", "missing", "no", "not", "without", "with", "have", "has", "yet", "lack")
	case literal.IsNumber(0):
		return !d.request.Has("0", "zero", "negative", "positive", "no", "out of", "loss", "lost", "overdrawn") && len(d.unreadWords()) == 0
	case literal.Kind == expr.KindNumber:
		return false
	}
	f := d.fieldOf(test.Args[0])
	isSpoken := d.request.Has(literal.Name) || f != nil && d.isSpoken(f, phrase.Fold(literal.Name))
	return !isSpoken && len(d.unreadWords()) == 0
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
		return test
	})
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
