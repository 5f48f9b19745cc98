package plan

import (
	"cmp"
	"slices"
	"strings"

	"cellroom/agent/plan/internal/expr"
	"cellroom/agent/plan/internal/phrase"
	"cellroom/engine/structure"
)

// The kinds of measure that the model may choose.
const (
	kindSum      = "sum"
	kindAverage  = "average"
	kindCount    = "count"
	kindDistinct = "distinct"
	kindMin      = "min"
	kindMax      = "max"
	kindMedian   = "median"
)

// kindRatio is one total divided by another, which is what the sum of a ratio means.
const kindRatio = "ratio"

var measureKinds = []string{kindSum, kindAverage, kindCount, kindDistinct, kindMin, kindMax, kindMedian}

// measure is one figure made from many records.
type measure struct {
	kind  string
	of    *expr.Node // nil for a count
	where *expr.Node // nil for all records
}

type measureSlots struct{ Measure, Of, Where string }

var kindOfFunction = map[string]string{
	"SUM": kindSum, "SUMPRODUCT": kindSum, "AVERAGE": kindAverage, "COUNT": kindCount, "COUNTA": kindCount, "MIN": kindMin, "MAX": kindMax, "MEDIAN": kindMedian,
}

var (
	highWords = []string{"highest", "largest", "biggest", "greatest", "most", "max", "maximum", "best", "top", "longest", "latest", "newest", "busiest", "dearest", "peak"}
	lowWords  = []string{"lowest", "smallest", "least", "fewest", "min", "minimum", "worst", "cheapest", "shortest", "earliest", "slowest", "quietest"}
)

// spokenEnd returns kindMax or kindMin if the request asks for one end of a ranking.
func (d *draft) spokenEnd() string {
	for i, word := range d.request.Words {
		isBound := i > 0 && d.request.Words[i-1].Text == "at" || i > 1 && d.request.Words[i-2].Text == "at" && word.Text == "top"
		switch {
		case isBound || !d.says(word.Text):
		case slices.Contains(lowWords, word.Text):
			return kindMin
		case slices.Contains(highWords, word.Text):
			return kindMax
		}
	}
	return ""
}

// spokenKind returns the kind of measure that the request names, or "".
func (d *draft) spokenKind() string {
	switch {
	case d.says("median"):
		return kindMedian
	case d.says("average") || d.says("mean") && !d.says("i mean"):
		return kindAverage
	case d.says("distinct", "unique", "different") && d.asksHowMany():
		return kindDistinct
	case d.asksHowMany() && d.countedField() == nil:
		return kindCount
	case d.says("total", "sum", "add up", "altogether") || d.countedField() != nil:
		return kindSum
	}
	return ""
}

func (d *draft) asksHowMany() bool {
	return d.says("how many", "number of", "count") || d.says("headcount") && !d.isModel()
}

// countedField returns the field of "how many units", which is to be added up and not counted.
func (d *draft) countedField() *field {
	for _, m := range d.mentions {
		isCounted := m.value == "" && m.field.isFigure() && (m.field.origin != constant || !m.partial) && slices.ContainsFunc(d.withModifier(m), func(s phrase.Span) bool {
			return d.request.Precedes(s, "how many", "number of", "how many total", "how many more", "how many fewer")
		})
		isMoney := currencySign.MatchString(m.field.NumberFormat) || moneyName.MatchString(m.field.Name) && !quantityName.MatchString(m.field.Name)
		isWhole := !strings.Contains(m.field.NumberFormat, ".") && !m.field.profileIn(d.book).hasFractions
		if isCounted && (isWhole || unitName.MatchString(m.field.Name)) && !isMoney && !d.says("count") {
			return m.field
		}
	}
	return nil
}

// withModifier returns where a mention stands, also with any label just before it: "hours", and "billable hours".
func (d *draft) withModifier(m mention) []phrase.Span {
	spans := []phrase.Span{m.Span}
	for _, other := range d.mentions {
		if other.Last == m.First && other.field.isLabel() {
			spans = append(spans, phrase.Span{First: other.First, Last: m.Last})
		}
	}
	return spans
}

// namedFigures returns the fields of figures that the request names in full, in its order.
func (d *draft) namedFigures() []*field {
	return d.named(func(f *field) bool { return f.isFigure() })
}

func (d *draft) named(passes func(*field) bool) (fields []*field) {
	var last mention
	for _, m := range d.mentions {
		isRival := len(fields) > 0 && m.Span == last.Span
		if m.value == "" && !m.partial && passes(m.field) && !slices.Contains(fields, m.field) && !isRival {
			fields, last = append(fields, m.field), m
		}
	}
	return fields
}

// ofSlot holds the model to single fields, or to a formula that code knows, unless the request calls for another.
func (d *draft) ofSlot() slot {
	labels := slices.DeleteFunc(d.offered(), func(f *field) bool { return f.origin == constant || f.isFigure() && !d.isNamed(f) })
	if d.spokenKind() == kindDistinct && len(labels) > 0 {
		return fieldChoice(labels)
	}
	known := d.knownFormula()
	if known != nil {
		return choiceSlot("of", known.String())
	}
	mentioned := d.fieldsWhere(func(f *field) bool { return f.isFigure() && d.isNamed(f) })
	needsMore := len(d.unreadWords()) > 0 || d.says("value", "worth", "distinct", "different", "unique", "day", "date", "long", "when")
	isRatio := len(mentioned) > 1 && d.says("per", "percent", "share", "over", "by how much", "more", "less")
	if len(mentioned) == 0 || needsMore || isRatio || d.spellsOutFormula() {
		return textSlot("of")
	}
	if d.hasFreeNumber() { // the field that is named may be that of a condition
		mentioned = slices.DeleteFunc(d.offered(), func(f *field) bool { return !f.isFigure() })
	}
	return fieldChoice(mentioned)
}

func fieldChoice(fields []*field) slot {
	var choices []string
	for _, f := range fields {
		choices = append(choices, expr.Field(f.Name).String())
	}
	return choiceSlot("of", choices...)
}

// measure reads and checks the slots of a measure. The request's own word for its kind overrules the model's.
func (d *draft) measure(slots measureSlots) (measure, error) {
	m, err := d.measureOf(slots)
	if err != nil {
		return m, err
	}
	m.where, err = d.condition(slots.Where)
	d.choosesRecords = true
	d.countsAll = d.countsAll || m.kind == kindCount && m.where == nil
	return m, err
}

// measureOf is measure without the condition.
func (d *draft) measureOf(slots measureSlots) (measure, error) {
	m := measure{kind: slots.Measure}
	written, err := d.parse(slots.Of)
	if written != nil && kindOfFunction[written.Name] != "" && written.Kind == expr.KindCall && len(written.Args) == 1 {
		m.kind, written = kindOfFunction[written.Name], written.Args[0]
	}
	m.kind = d.checkKind(m.kind, written)
	if m.kind == kindCount {
		return m, d.checkCounted()
	}
	if err != nil {
		return m, err
	}
	written = d.withSpokenFigure(written, m.kind)
	if written == nil {
		return m, d.whichFigure()
	}
	m.of, err = d.formula(written.Rewrite(withoutSums).String())
	if err != nil {
		return m, err
	}
	if m.kind == kindSum && m.of.IsBinary("/") && isRatio(m.of) {
		m.kind = kindRatio
	}
	return m, d.checkMeasured(m)
}

// checkCounted refuses to count a model's periods in answer to "how many staff", which asks for a line.
func (d *draft) checkCounted() error {
	countsPeriods := d.request.Has("period", "year", "quarter", "month", "week", "time", "often")
	unread := d.unreadWords()
	if d.isModel() && !countsPeriods && len(unread) > 0 {
		return d.missing(d.request.Written(unread[0]))
	}
	return nil
}

// whichFigure returns the question for a request that names nothing to measure.
func (d *draft) whichFigure() *Question {
	cause := d.whyUnusable()
	if cause != nil {
		return cause
	}
	question := ask("Which figure is that about?")
	for _, f := range d.offered() {
		if f.isFigure() && f.origin == own && len(question.Choices) < maxChoices {
			question.Choices = append(question.Choices, d.choiceOfFigure(f))
		}
	}
	return question
}

func (d *draft) choiceOfFigure(f *field) Choice {
	return Choice{Label: f.Name, Plan: d.reworded(strings.TrimRight(d.request.Text, "?. ") + " (" + f.Name + ")")}
}

// checkMeasured refuses a figure that the model chose by itself, and that no one would want for each group or added up.
func (d *draft) checkMeasured(m measure) error {
	fields := d.fieldsIn(m.of)
	isFixed := !slices.ContainsFunc(fields, func(f *field) bool { return f.origin != constant })
	if isFixed && (d.plan.Action != "figure" || fields == nil) {
		return flawf("%s is the same for every row.", d.inWords(m.of))
	}
	f := d.fieldOf(m.of)
	isTotal := m.kind == kindSum && d.request.Has("total", "sum", "add up", "altogether")
	if isTotal && f != nil && !slices.Contains(d.namedFigures(), f) && !d.pointsAtSelection() && d.isRate(m.of) {
		d.doubt("%s is a rate, which does not add up.", f.Name)
	}
	return nil
}

// withoutSums reads SUM([Profit])/SUM([Sales]) as a ratio, so that the condition bears on both.
func withoutSums(n *expr.Node) *expr.Node {
	if n.IsBinary("/", "-", "+") && n.Args[0].IsCall("SUM") && n.Args[1].IsCall("SUM") && len(n.Args[0].Args) == 1 && len(n.Args[1].Args) == 1 {
		return expr.Binary(n.Args[0].Args[0], n.Name, n.Args[1].Args[0])
	}
	return n
}

func (d *draft) checkKind(kind string, of *expr.Node) string {
	spoken, f := d.spokenKind(), d.fieldOf(of)
	isQuantity := f != nil && f.isFigure() && !f.profileIn(d.book).hasFractions && !d.isNamed(f) && quantityName.MatchString(f.Name)
	switch {
	case spoken == kindCount && kind == kindSum && isQuantity && !d.says("count"): // "how many were sold"
		return kindSum
	case spoken != "":
		return spoken
	case kind == kindAverage && d.says("typical", "usual", "usually", "typically", "per"):
		return kind
	case d.spokenEnd() != "" && !d.ranks:
		return d.spokenEnd()
	case kind == kindCount && (len(d.namedFigures()) == 0 || f == nil || !f.isFigure() || !d.isNamed(f)):
		return kind
	case (kind == kindMin || kind == kindMax) && f != nil && f.isDate():
		return kind
	}
	return kindSum
}

// withSpokenFigure takes the field from the request where that leaves no choice, or from the selection.
func (d *draft) withSpokenFigure(of *expr.Node, kind string) *expr.Node {
	selected := slices.DeleteFunc(d.selectedFields(), func(f *field) bool { return !f.isFigure() })
	named := d.namedFigures()
	switch {
	case kind == kindDistinct:
		return of
	case kind == kindSum && d.countedField() != nil:
		return expr.Field(d.countedField().Name)
	case len(named) == 0 && len(selected) == 1:
		return expr.Field(selected[0].Name)
	case of == nil && len(named) == 1:
		return expr.Field(named[0].Name)
	}
	return of
}

var kindWords = map[string]string{
	kindSum: "Total ", kindAverage: "Average ", kindDistinct: "Number of different ", kindMin: "Lowest ", kindMax: "Highest ", kindMedian: "Median ", kindRatio: "Overall ",
}

// title names a measure without its condition: Total Fee.
func (d *draft) title(m measure) string {
	if m.kind == kindCount {
		return "Count"
	}
	of := d.inWords(m.of)
	if strings.HasPrefix(strings.ToLower(of+" "), strings.ToLower(kindWords[m.kind])) {
		return of
	}
	return kindWords[m.kind] + of
}

func (d *draft) formatOfMeasure(m measure) string {
	switch {
	case m.kind == kindCount || m.kind == kindDistinct:
		return wholeFormat
	case isRatio(m.of) && d.speaksOfFraction():
		return percentFormat
	}
	inherited := d.formatOf(m.of)
	hidesFractions := (m.kind == kindAverage || m.kind == kindRatio) && plainFigures.MatchString(inherited)
	if hidesFractions || inherited == "@" {
		return decimalFormat
	}
	return cmp.Or(inherited, d.plainFormat(m.of))
}

func (d *draft) plainFormat(of *expr.Node) string {
	if slices.ContainsFunc(d.fieldsIn(of), func(f *field) bool { return f.profileIn(d.book).hasFractions }) {
		return decimalFormat
	}
	return wholeFormat
}

// checkAdditive doubts a sum of percentages or dates.
func (d *draft) checkAdditive(m measure, records int) {
	if m.kind != kindSum || records < 2 || d.says("total", "sum") {
		return
	}
	if kindOfFormat(d.formatOf(m.of)) != structure.Number {
		d.doubt("%s is not a figure that adds up.", d.inWords(m.of))
	}
}
