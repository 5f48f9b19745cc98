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
	maxOfferedFields = 14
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
	}
	for _, f := range d.selectedFields() {
		likelihood[f] += 2
	}
	for _, m := range d.mentions {
		switch {
		case !m.partial:
			likelihood[m.field] += 3
		case !d.request.Words[m.First].IsCommon():
			likelihood[m.field] += 1.5 / float64(len(strings.Fields(m.field.Name)))
		}
	}
	d.favourSection(likelihood)
	likely := d.fieldsWhere(func(f *field) bool { return likelihood[f] > 0 && !f.isPeriod })
	slices.SortStableFunc(likely, func(a, b *field) int { return cmp.Compare(likelihood[b], likelihood[a]) })
	likely = likely[:min(len(likely), maxOfferedFields)]
	return d.fieldsWhere(func(f *field) bool { return slices.Contains(likely, f) })
}

// favourSection makes likelier the lines that stand with the likeliest line of a long model, as revenue does with gross profit.
func (d *draft) favourSection(likelihood map[*field]float64) {
	if !d.isModel() || len(d.fields) <= maxOfferedFields {
		return
	}
	lines := d.ownFields()
	likeliest := slices.MaxFunc(lines, func(a, b *field) int { return cmp.Compare(likelihood[a], likelihood[b]) })
	for _, line := range lines {
		distance := max(d.place(line)-d.place(likeliest), d.place(likeliest)-d.place(line))
		if line.Section == likeliest.Section {
			likelihood[line] += 0.5 / float64(1+distance/maxOfferedFields)
		}
	}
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
