package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"cellroom/agent/plan/internal/expr"
	"cellroom/agent/plan/internal/phrase"
	"cellroom/engine/sheet"
)

// grouping is a field to group records by and, for dates and periods, the stretch of time that makes a group.
type grouping struct {
	field *field
	unit  string // month, quarter, year or ""
}

func (g grouping) name() string { return cmp.Or(capitalised(g.unit), g.field.Name) }

// group is the records that share a value.
type group struct {
	label        sheet.Value
	numberFormat string
	start        time.Time // of a stretch of time
	records      []int
}

const blankLabel = "(blank)"

var groupWords = []string{"by", "per", "each", "every", "across", "which", "what"}

// spokenUnit returns the stretch of time that the request groups by, or "".
func (d *draft) spokenUnit() string {
	for i, word := range d.request.Words {
		span := phrase.Span{First: i, Last: i + 1}
		for _, unit := range []string{"month", "quarter", "year"} {
			isUnit := word.Text == unit+"ly" || word.Text == "annual" && unit == "year" ||
				word.Stem == unit && (d.request.Precedes(span, groupWords...) || d.request.Precedes(span, "and", "best", "worst", "busiest"))
			if isUnit && !d.isInName(span) {
				return unit
			}
		}
	}
	return ""
}

// dateField returns the field that the request's words on time are about, or nil if that is not clear.
func (d *draft) dateField() *field {
	if d.isModel() {
		return d.fields[0]
	}
	dated := d.fieldsWhere(func(f *field) bool { return f.origin == own && f.isDate() })
	named := slices.DeleteFunc(slices.Clone(dated), func(f *field) bool { return !d.isNamed(f) })
	switch {
	case len(dated) == 1:
		return dated[0]
	case len(named) == 1:
		return named[0]
	}
	return nil
}

// spokenGroups returns what the request says to group by: "by region and month", "for each rep".
func (d *draft) spokenGroups() (groups []grouping) {
	last := -2
	for _, m := range d.mentions {
		isListed := m.First == last+1 && d.request.Precedes(m.Span, "and")
		isGroup := d.request.Precedes(m.Span, groupWords[:5]...) || isListed
		hasValue := slices.ContainsFunc(d.mentions, func(other mention) bool { return other.field == m.field && other.value != "" && !other.partial })
		isTaken := slices.ContainsFunc(groups, func(g grouping) bool { return g.field == m.field }) || m.Last == last
		isPerRecord := d.request.Precedes(m.Span, "per") && d.says("average", "mean") && len(m.field.profileIn(d.book).values) == countOf(d.isRecord())
		if isGroup && !isPerRecord && m.value == "" && !m.partial && !m.field.isFigure() && m.field.origin != constant && !hasValue && !isTaken {
			groups, last = append(groups, grouping{field: m.field}), m.Last
		}
	}
	unit, dated := d.spokenUnit(), d.dateField()
	if unit != "" && dated != nil && !d.request.Has("average "+unit+"ly") {
		groups = slices.DeleteFunc(groups, func(g grouping) bool { return g.field == dated })
		groups = append(groups, grouping{dated, unit})
	}
	return groups
}

// groupings takes what to group by from the request where it can, and the rest from the model's slot.
func (d *draft) groupings(names []string) ([]grouping, error) {
	groups := d.spokenGroups()
	for _, name := range names {
		f := d.resolve(name)
		if f == nil {
			return nil, unknownField(name)
		}
		isTaken := slices.ContainsFunc(groups, func(g grouping) bool { return g.field == f })
		isSecond := d.says("and") && !f.isFigure() && slices.ContainsFunc(d.mentions, func(m mention) bool { return m.field == f && m.value == "" })
		if isTaken || len(groups) > 0 && !isSecond {
			continue
		}
		g := grouping{field: f}
		if f.isDate() {
			g.unit = d.spokenUnit()
		}
		groups = append(groups, g)
	}
	if len(groups) == 0 || len(groups) > 2 {
		return nil, flaw("A summary is by one field, or by two.")
	}
	if d.spokenUnit() != "" && !slices.ContainsFunc(groups, func(g grouping) bool { return g.unit != "" || g.field.isPeriod }) {
		d.doubt("The plan does not go by %s.", d.spokenUnit())
	}
	for _, g := range groups {
		if _, err := d.use(g.field.Name); err != nil {
			return nil, err
		}
	}
	return groups, nil
}

// groupsOf returns the groups of the chosen records: texts as they first appear, numbers and times in order, blanks last.
func (d *draft) groupsOf(by grouping, chosen []bool) ([]*group, error) {
	values, err := d.valuesOrBlanks(expr.Field(by.field.Name))
	if err != nil {
		return nil, err
	}
	var groups []*group
	byKey := map[string]*group{}
	for _, i := range indexesOf(chosen) {
		g, err := d.groupOf(by, values[i], i)
		if err != nil {
			return nil, err
		}
		key := phrase.Fold(g.label.String())
		if byKey[key] == nil {
			byKey[key], groups = g, append(groups, g)
		}
		byKey[key].records = append(byKey[key].records, i)
	}
	if by.field.isPeriod {
		return groups, nil
	}
	slices.SortStableFunc(groups, func(a, b *group) int {
		isBlank := func(g *group) int { return strings.Count(g.label.Text(), blankLabel) }
		return cmp.Or(isBlank(a)-isBlank(b), a.start.Compare(b.start), cmp.Compare(a.label.Number(), b.label.Number()))
	})
	return groups, nil
}

func (d *draft) groupOf(by grouping, v sheet.Value, record int) (*group, error) {
	text := strings.Join(strings.Fields(v.String()), " ")
	cell := d.records(by.field.Cells, record, record)
	day, isDay := d.dateIn(v)
	if by.field.isPeriod && !strings.ContainsAny(by.field.NumberFormat, "dmy") {
		dates := phrase.Read(text).Dates()
		isDay = len(dates) == 1 && dates[0].Year > 0 && dates[0].Month+dates[0].Quarter > 0
		if isDay {
			day = dates[0].Start()
		}
	}
	switch {
	case v.Kind() == sheet.KindError:
		return nil, ask("%s gives %s for %s, so its group is not known. Mend that first.", by.field.Name, v, d.book.Address(d.records(d.body, record, record)))
	case text == "":
		return &group{label: sheet.Text(blankLabel)}, nil
	case by.unit != "" && !isDay && !by.field.isPeriod:
		return nil, ask("%s holds “%s”, which is not a date. Mend that first.", d.book.Address(cell), shorten(text, maxValueLength))
	case by.unit != "" && isDay:
		return stretchOf(by.unit, day, v), nil
	case v.Kind() == sheet.KindText:
		return &group{label: sheet.Text(text)}, nil
	}
	return &group{label: v, numberFormat: by.field.NumberFormat}, nil
}

// stretchOf returns the month, quarter or year of a day, whose number in the workbook is serial.
func stretchOf(unit string, day time.Time, serial sheet.Value) *group {
	quarter := (int(day.Month()) + 2) / 3
	switch {
	case unit == "year":
		return &group{label: sheet.Number(float64(day.Year())), numberFormat: "0", start: phrase.Date{Year: day.Year()}.Start()}
	case unit == "quarter":
		return &group{label: sheet.Text(fmt.Sprintf("%d Q%d", day.Year(), quarter)), start: phrase.Date{Year: day.Year(), Quarter: quarter}.Start()}
	case serial.Kind() != sheet.KindNumber:
		return &group{label: serial}
	}
	first := sheet.Number(float64(int(serial.Number()) - day.Day() + 1))
	return &group{label: first, numberFormat: "mmm yyyy", start: day.AddDate(0, 0, 1-day.Day())}
}

// groupTest returns the condition for a group whose label stands in a cell.
func (d *draft) groupTest(by grouping, g *group, cell *expr.Node) *expr.Node {
	subject := expr.Field(by.field.Name)
	between := func(from, until *expr.Node) *expr.Node {
		return expr.Call("AND", expr.Binary(subject, ">=", from), expr.Binary(subject, "<", until))
	}
	one := expr.Number(1)
	switch {
	case g.label == sheet.Text(blankLabel):
		return expr.Binary(subject, "=", expr.Text(""))
	case by.field.isPeriod && by.unit != "":
		periods := d.cellsOf(by.field)
		var tests []*expr.Node
		for _, i := range g.records {
			tests = append(tests, expr.Binary(subject, "=", literalOf(periods[i])))
		}
		return expr.Join("OR", tests...)
	case by.unit == "month":
		return between(cell, expr.Call("EDATE", cell, one))
	case by.unit == "quarter":
		return between(dateNode(g.start), dateNode(g.start.AddDate(0, 3, 0)))
	case by.unit == "year":
		return between(expr.Call("DATE", cell, one, one), expr.Call("DATE", expr.Binary(cell, "+", one), one, one))
	}
	return expr.Binary(subject, "=", cell)
}

func (d *draft) showLabel(g *group) string {
	if g.label.Kind() == sheet.KindNumber {
		return strings.TrimSpace(d.book.Show(g.label, g.numberFormat))
	}
	return shorten(g.label.String(), maxNameLength)
}
