package plan

import (
	"slices"

	"cellroom/agent/plan/internal/expr"
	"cellroom/agent/plan/internal/phrase"
	"cellroom/engine/sheet"
)

// tally is a measure worked out record by record. Every live formula is held to it.
type tally struct {
	measure
	chosen   []bool
	values   []sheet.Value
	divisors []sheet.Value // of a ratio
}

// tally refuses a measure over cells that hold errors, since to leave them out would give a wrong figure.
func (d *draft) tally(m measure) (t tally, err error) {
	t.measure = m
	if t.chosen, err = d.matching(m.where); err != nil || m.of == nil {
		return t, err
	}
	for _, f := range d.fieldsIn(m.of) {
		for i, v := range d.cellsOf(f) {
			if f.origin == own && t.chosen[i] && v.Kind() == sheet.KindError {
				return t, ask("%s has %s in %s, so the figure cannot be worked out. Mend that cell first.", f.Name, v, d.book.Address(d.records(f.Cells, i, i)))
			}
		}
	}
	of := m.of
	if m.kind == kindRatio {
		of = m.of.Args[0]
		if t.divisors, err = d.valuesOrBlanks(m.of.Args[1]); err != nil {
			return t, err
		}
	}
	if t.values, err = d.valuesOrBlanks(of); err != nil {
		return t, err
	}
	d.checkLeftOut(t)
	return t, nil
}

// cellsOf returns the values of a field that lies along the records.
func (d *draft) cellsOf(f *field) []sheet.Value {
	values := make([]sheet.Value, d.size())
	if f.origin != own && f.origin != aligned {
		return values
	}
	for c := range d.book.Cells(f.Cells) {
		values[c.At.Row-f.Cells.Top+c.At.Col-f.Cells.Left] = c.Value()
	}
	return values
}

// valuesOrBlanks is values, but a field's blank cell stays blank and does not count as 0, and so does a span between blank dates.
func (d *draft) valuesOrBlanks(n *expr.Node) ([]sheet.Value, error) {
	values, err := d.values(n)
	if err != nil {
		return nil, err
	}
	for _, f := range d.fieldsIn(n) {
		if f.origin != own && f.origin != aligned || n.Kind != expr.KindField && !f.isDate() {
			continue
		}
		for i, v := range d.cellsOf(f) {
			if v.IsBlank() || v.Kind() == sheet.KindText && (n.Kind != expr.KindField || values[i].Kind() == sheet.KindError) {
				values[i] = v
			}
		}
	}
	return values, nil
}

// checkLeftOut doubts a figure that some of its records cannot be worked out for.
func (d *draft) checkLeftOut(t tally) {
	failed := 0
	for i, v := range t.values {
		if t.chosen[i] && v.Kind() == sheet.KindError {
			failed++
		}
	}
	if failed > 0 {
		d.doubtForPerson("%s cannot be worked out for %s, which would be left out.", d.inWords(t.of), d.count(failed))
	}
}

// over returns the measure of the chosen records that are also among these, or of all of them for nil.
// It is blank where there is nothing to take an average or an extreme of.
func (t tally) over(among []int) sheet.Value {
	if among == nil {
		among = indexesOf(t.chosen)
	}
	among = slices.DeleteFunc(slices.Clone(among), func(i int) bool { return !t.chosen[i] })
	if t.kind == kindCount {
		return sheet.Number(float64(len(among)))
	}
	if t.kind == kindDistinct {
		return sheet.Number(float64(len(distinctAmong(t.values, among))))
	}
	numbers := numbersAmong(t.values, among)
	slices.Sort(numbers)
	n := len(numbers)
	switch {
	case t.kind == kindSum:
		return sheet.Number(sum(numbers))
	case n == 0:
		return sheet.Value{}
	case t.kind == kindAverage:
		return sheet.Number(sum(numbers) / float64(n))
	case t.kind == kindMin:
		return sheet.Number(numbers[0])
	case t.kind == kindMax:
		return sheet.Number(numbers[n-1])
	case t.kind == kindMedian:
		return sheet.Number((numbers[(n-1)/2] + numbers[n/2]) / 2)
	}
	divisor := sum(numbersAmong(t.divisors, among))
	if divisor == 0 {
		return sheet.Value{}
	}
	return sheet.Number(sum(numbers) / divisor)
}

func indexesOf(chosen []bool) (indexes []int) {
	for i, isChosen := range chosen {
		if isChosen {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func numbersAmong(values []sheet.Value, among []int) (numbers []float64) {
	for _, i := range among {
		if values[i].Kind() == sheet.KindNumber {
			numbers = append(numbers, values[i].Number())
		}
	}
	return numbers
}

// distinctAmong returns each value once, in any case and spacing, and no blank.
func distinctAmong(values []sheet.Value, among []int) (distinct []sheet.Value) {
	seen := map[string]bool{"": true}
	for _, i := range among {
		key := phrase.Fold(values[i].String())
		if !seen[key] {
			seen[key] = true
			distinct = append(distinct, values[i])
		}
	}
	return distinct
}

func sum(numbers []float64) (total float64) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// agrees reports whether a formula has given what was worked out. Where that is blank, it may give no number or 0.
func agrees(got, want sheet.Value) bool {
	if want.IsBlank() {
		return got == sheet.Text("") || got == sheet.Number(0)
	}
	return got == want || got.Kind() == sheet.KindNumber && want.Kind() == sheet.KindNumber && isClose(got.Number(), want.Number())
}
