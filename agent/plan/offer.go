package plan

import (
	"cmp"
	"slices"
	"strings"

	"cellroom/agent/prompt"
	"cellroom/engine/sheet"
	"cellroom/engine/structure"
)

// The bounds on what the model is shown of a table. None depends on its number of rows.
const (
	maxOfferedFields = 16
	maxOfferedValues = 3
	maxValueLength   = 24
)

// offered returns the fields that the model may choose from: the likeliest, in the table's order.
func (d *draft) offered() []*field {
	likelihood := map[*field]float64{}
	for _, f := range d.fields {
		switch {
		case f.origin == own:
			likelihood[f] = 0.3
		case f.origin == joined || f.origin == constant && f.Cells.Sheet == d.body.Sheet:
			likelihood[f] = 0.2
		}
		if f.isPeriod {
			likelihood[f] = 9
		}
	}
	for _, f := range d.selectedFields() {
		likelihood[f] += 2
	}
	for _, m := range d.mentions {
		if m.partial {
			likelihood[m.field] += 1 / float64(len(strings.Fields(m.field.Name)))
		} else {
			likelihood[m.field] += 3
		}
	}
	likely := d.fieldsWhere(func(f *field) bool { return likelihood[f] > 0 })
	slices.SortStableFunc(likely, func(a, b *field) int { return cmp.Compare(likelihood[b], likelihood[a]) })
	likely = likely[:min(len(likely), maxOfferedFields)]
	return d.fieldsWhere(func(f *field) bool { return slices.Contains(likely, f) })
}

func (d *draft) offeredOwn() []string {
	return namesOf(slices.DeleteFunc(d.offered(), func(f *field) bool { return f.origin != own }))
}

// brief returns what follows an action's prefix: the fields, and the request.
func (d *draft) brief() string {
	var described []string
	for _, f := range d.offered() {
		described = append(described, "["+f.Name+"]"+d.describe(f))
	}
	text := "Fields: " + strings.Join(described, ", ")
	for _, m := range letterMentions(d.request, d.frame) {
		text += "\nColumn " + d.request.Written(m.Span) + " is [" + m.field.Name + "]"
	}
	selected := d.selectedFields()
	if len(selected) > 0 && len(selected) <= maxOfferedFields {
		text += "\nSelected: [" + strings.Join(namesOf(selected), "], [") + "]"
	}
	return prompt.Fence(text) + "\nRequest: " + d.request.Text
}

func (d *draft) describe(f *field) string {
	switch {
	case f.origin == constant:
		return " is " + shorten(strings.TrimSpace(f.Example), maxValueLength)
	case f.isLabel():
		return " (" + strings.Join(d.someValues(f), ", ") + ")"
	case f.Kind == structure.Number:
		return ""
	}
	return " " + string(f.Kind)
}

// someValues returns the values that the request names, or else the first few.
func (d *draft) someValues(f *field) (values []string) {
	for _, m := range d.mentions {
		if m.field == f && m.value != "" {
			values = append(values, f.profileIn(d.book).texts[m.value])
		}
	}
	if values == nil {
		values = slices.Clone(f.Categories)
	}
	if values == nil {
		values = []string{f.Example}
	}
	values = slices.Compact(values)
	values = values[:min(len(values), maxOfferedValues)]
	for i, value := range values {
		values[i] = shorten(strings.Join(strings.Fields(value), " "), maxValueLength)
	}
	return values
}

// pointsAtSelection reports whether the request speaks of what is selected: "these", "this column".
func (d *draft) pointsAtSelection() bool {
	if d.plan.Selection.Sheet != d.body.Sheet {
		return false
	}
	if d.request.Has("selected", "selection", "this column", "that column", "this row", "this line", "this cell", "that cell") {
		return true
	}
	return d.plan.Selection.Size() > 1 && d.request.Has("this", "these", "those", "that", "it", "them", "here")
}

// selectedFields returns the fields that the request points at, unless that is all of them.
func (d *draft) selectedFields() []*field {
	if !d.pointsAtSelection() {
		return nil
	}
	selected := d.fieldsWhere(func(f *field) bool {
		hasHeading := f.Heading != sheet.Cell{}
		return f.origin == own && (d.plan.Selection.Meets(f.Cells) || hasHeading && d.plan.Selection.Meets(f.Heading.Range()))
	})
	if len(selected) == len(d.ownFields()) {
		return nil
	}
	return selected
}

// narrowToSelection leaves only the selected records, if the request speaks of them, and reports whether it did.
func (d *draft) narrowToSelection() bool {
	selection := d.plan.Selection
	speaksOfRecords := d.request.Has("these", "those", "selected", "selection", "this row") && !d.request.Has("column")
	if !speaksOfRecords || !d.pointsAtSelection() || !selection.Meets(d.body) {
		return false
	}
	d.narrow(selection)
	return true
}
