package plan

import (
	"slices"

	"cellroom/agent/plan/internal/expr"
)

// liveForm writes a measure as one formula, or returns nil if it cannot. records are those that the measure takes in.
type liveForm func(d *draft, m measure, records []int, at place) *expr.Node

// liveForms are tried in order, from the one that an analyst would write to the one that copes with most.
// The first that agrees with the tally is used.
var liveForms = []liveForm{(*draft).liveOverPeriods, (*draft).liveByCriteria, (*draft).liveOverArrays}

var kindFunctions = map[string]string{kindSum: "SUM", kindAverage: "AVERAGE", kindMin: "MIN", kindMax: "MAX", kindMedian: "MEDIAN"}

// live is a form's formula for any kind of measure.
func (d *draft) live(form liveForm, m measure, records []int, at place) *expr.Node {
	if m.kind != kindRatio {
		return form(d, m, records, at.over(allRecords))
	}
	above := d.live(form, measure{kindSum, m.of.Args[0], m.where}, records, at)
	below := d.live(form, measure{kindSum, m.of.Args[1], m.where}, records, at)
	if above == nil || below == nil {
		return nil
	}
	return expr.Binary(above, "/", below)
}

// liveOverPeriods refers to a run of a model's periods, if the condition is about periods alone.
func (d *draft) liveOverPeriods(m measure, records []int, at place) *expr.Node {
	isOnValues := slices.ContainsFunc(d.fieldsIn(m.where), func(f *field) bool { return !f.isPeriod })
	if !d.isModel() || isOnValues || kindFunctions[m.kind] == "" || len(records) == 0 || records[len(records)-1]-records[0] != len(records)-1 {
		return nil
	}
	if len(records) == 1 {
		return d.render(m.of, place{sheet: at.sheet, record: records[0]})
	}
	f := d.fieldOf(m.of)
	if f == nil || f.origin == constant {
		return nil
	}
	return expr.Call(kindFunctions[m.kind], d.absolute(d.records(f.Cells, records[0], records[len(records)-1]), at))
}

// liveByCriteria writes SUM, SUMIFS and their kin.
func (d *draft) liveByCriteria(m measure, _ []int, at place) *expr.Node {
	var args []*expr.Node
	for _, test := range d.withRecordTest(m.where).Split("AND") {
		criterion := d.criterion(test, at)
		if criterion == nil {
			return nil
		}
		args = append(args, d.absolute(d.fieldOf(test.Args[0]).Cells, at), criterion)
	}
	f := d.fieldOf(m.of)
	switch {
	case m.kind == kindCount && args == nil:
		return expr.Call("COUNTA", d.absolute(d.fullestField().Cells, at))
	case m.kind == kindCount:
		return expr.Call("COUNTIFS", args...)
	case f == nil || f.origin != own || kindFunctions[m.kind] == "" || f.profileIn(d.book).textNumbers > 0:
		return nil
	case args == nil:
		return expr.Call(kindFunctions[m.kind], d.absolute(f.Cells, at))
	case m.kind == kindMedian:
		return nil
	}
	return expr.Call(kindFunctions[m.kind]+"IFS", slices.Insert(args, 0, d.absolute(f.Cells, at))...)
}

// criterion returns a test of one of the frame's own fields as COUNTIFS takes it, or nil.
func (d *draft) criterion(test *expr.Node, at place) *expr.Node {
	if !test.IsComparison() {
		return nil
	}
	f, limit := d.fieldOf(test.Args[0]), test.Args[1]
	varies := slices.ContainsFunc(d.fieldsIn(limit), func(other *field) bool { return other.origin != constant })
	switch {
	case f == nil || f.origin != own || varies:
		return nil
	case limit.Kind == expr.KindText && test.Name == "=" && limit.Name != "" && !slices.Contains([]byte("<>="), limit.Name[0]):
		return expr.Text(wildcards.Replace(limit.Name))
	case isLiteral(limit):
		return expr.Text(test.Name + wildcards.Replace(literalText(limit)))
	case test.Name == "=":
		return d.render(limit, at)
	}
	return expr.Binary(expr.Text(test.Name), "&", d.render(limit, at))
}

// liveOverArrays copes with formulas, joins, stray spaces and numbers kept as text.
func (d *draft) liveOverArrays(m measure, _ []int, at place) *expr.Node {
	var tests []*expr.Node
	for _, test := range d.withRecordTest(m.where).Split("AND") {
		tests = append(tests, d.render(test, at))
	}
	if m.kind == kindCount {
		if tests == nil {
			return nil
		}
		return expr.Call("SUMPRODUCT", chain("*", append(tests, expr.Number(1))))
	}
	if lagOf(m.of) > 0 {
		return nil
	}
	values := d.render(m.of, at)
	if m.kind == kindDistinct {
		f := d.fieldOf(m.of)
		if f != nil {
			values = d.tidy(f, values)
		}
		filled := chain("*", append(tests, expr.Binary(values, "<>", expr.Text(""))))
		return expr.Call("ROWS", expr.Call("UNIQUE", expr.Call("FILTER", values, filled)))
	}
	hasGaps := slices.ContainsFunc(d.fieldsIn(m.of), func(f *field) bool { return f.origin != constant && f.profileIn(d.book).others > 0 })
	if m.kind == kindSum && !hasGaps {
		return expr.Call("SUMPRODUCT", chain("*", append(tests, values)))
	}
	if hasGaps {
		tests = append(tests, expr.Call("ISNUMBER", values))
	}
	for _, f := range d.fieldsIn(m.of) {
		if hasGaps && f.isDate() && m.of.Kind != expr.KindField {
			tests = append(tests, expr.Call("ISNUMBER", d.reference(f, at)))
		}
	}
	if tests != nil {
		values = expr.Call("IF", chain("*", tests), values)
	}
	return expr.Call(kindFunctions[m.kind], values)
}

// withRecordTest adds to a condition a test that leaves a list's subtotals out, if some field is blank in just those rows.
func (d *draft) withRecordTest(where *expr.Node) *expr.Node {
	if len(d.subtotals()) == 0 {
		return where
	}
	isRecord := d.isRecord()
	for _, f := range d.ownFields() {
		marksRecords := true
		for i, v := range d.cellsOf(f) {
			marksRecords = marksRecords && v.IsBlank() != isRecord[i]
		}
		if marksRecords {
			return expr.Join("AND", where, expr.Binary(expr.Field(f.Name), "<>", expr.Text("")))
		}
	}
	return where
}

// fullestField returns the first of the frame's own fields that has the fewest blanks.
func (d *draft) fullestField() *field {
	return slices.MinFunc(d.ownFields(), func(a, b *field) int { return a.profileIn(d.book).blanks - b.profileIn(d.book).blanks })
}
